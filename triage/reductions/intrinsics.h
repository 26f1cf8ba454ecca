#pragma once

#include <llvm/IR/Instructions.h>

namespace lanefuzz {

// What target intrinsics ask of their callers, beyond what the IR verifier checks.

/// Whether the operand goes into a scalar register, and so must be the same in all lanes.
bool mustBeUniform(const llvm::Use &operand);

/// Whether the function uses an intrinsic that only shaders or only kernels may use.
bool needsItsConvention(const llvm::Function &function);

/// Whether every CPU that has the intrinsic has it for these types too. Most target intrinsics
/// exist for fewer types than their signatures allow.
bool surelyExistsFor(const llvm::Function &intrinsic, llvm::ArrayRef<llvm::Type *> overloads);

/// Whether the call's constants may be lane masks, counts or sizes, which cannot be just any value.
bool constrainsConstants(const llvm::Instruction &instruction);

} // namespace lanefuzz
