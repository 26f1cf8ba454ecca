#pragma once

#include "compiler/compilation.h"
#include "core/target.h"

namespace lanefuzz {

/// Does what `llvm-mc -filetype=obj` does, in this process.
Compilation assembleBuiltin(llvm::StringRef assembly, const Target &target);

/// llvm-mc's arguments for the target.
std::vector<std::string> assemblerFlags(const Target &target);

} // namespace lanefuzz
