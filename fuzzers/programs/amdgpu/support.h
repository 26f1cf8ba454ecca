#pragma once

#include "fuzzers/programs/operations.h"

// Operations and finishing steps that only AMDGPU has.
namespace lanefuzz::programs {

/// Whether the GPU has texture units, exports and graphics calling conventions.
bool hasGraphics(const Gpu &gpu);

/// An integer with a bit for each lane of the wave.
Type *laneMaskType(Writer &w);

/// Declares `llvm.amdgcn.<name>` with these overloaded types.
llvm::Function *amdgcn(Writer &w, const llvm::Twine &name, llvm::ArrayRef<Type *> overloads = {});

/// The element itself for a count of 1, else a vector.
Type *several(Type *element, unsigned count);

/// A buffer or image descriptor. One that differs between lanes costs a loop.
Value *descriptor(Writer &w, Type *type);

/// Offers a load's result, or only some elements of it, to later operations. If it comes with a
/// status word, that too.
void offerLoaded(Writer &w, Value *loaded);

// shaders.cpp
/// Makes a shader that may share its wave with another stage start by picking its own lanes.
void chooseLanes(Writer &w);
/// Makes the shader end by jumping to the next one of a chain, if its convention allows that.
void chainToNextShader(Writer &w);

// attributes.cpp
/// Launch bounds, scheduling and register options, and what the attributor would have inferred.
void addAmdgpuAttributes(Program &program, llvm::AttrBuilder &common);
/// What a graphics driver or OpenCL's front end says about a module.
void addAmdgpuMetadata(Program &program);

} // namespace lanefuzz::programs
