#pragma once

#include "fuzzers/programs/writer.h"

namespace lanefuzz::programs {

/// A pointer into the address space, for a call that is compiled and not run. Null if the function
/// can gain no more parameters.
Value *nvptxPointer(Writer &w, unsigned space);

/// The handle of a `texture` or a `surface`. Null if the function can have none.
Value *imageHandle(Writer &w, llvm::StringRef kind);

/// Declares a finished kernel's texture and surface parameters as such, as OpenCL does.
void annotateImageParameters(Program &program);

/// Adds `key` = `value` for the global to `!nvvm.annotations`.
void annotate(llvm::GlobalValue &global, llvm::StringRef key, unsigned value = 1);

} // namespace lanefuzz::programs
