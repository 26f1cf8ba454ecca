#pragma once

#include "core/case.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

#include <memory>

namespace lanefuzz {

/// Registers the AMDGPU and NVPTX targets with LLVM. Cheap after the first call.
void initializeTargets();

/// An empty module with the target's triple and data layout.
std::unique_ptr<llvm::Module> createModule(const Target &target, llvm::LLVMContext &context);

/// The IR of a case, verified, with the triple and data layout that llc would give it. Throws
/// Error.
std::unique_ptr<llvm::Module> parseModule(const Case &program, llvm::LLVMContext &context);

/// Null in place of the error: an outside llc may take what the built-in LLVM cannot read.
std::unique_ptr<llvm::Module> tryParseModule(const Case &program, llvm::LLVMContext &context);

/// What the function is compiled for: its own attributes, and else the case's target.
Target targetOf(const llvm::Function &function, const Target &ofCase);

/// The module as a case's body, in syntax that llc 19 to 22 all parse where such a spelling exists.
/// It has no triple, data layout, source name, comments, or default attributes on intrinsics.
std::string printModule(const llvm::Module &module);

} // namespace lanefuzz
