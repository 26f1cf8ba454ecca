#pragma once

#include "compiler/compilation.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace lanefuzz {

/// Bytes of memory that one compile may use.
constexpr uint64_t memoryCap = uint64_t{2} << 30;

/// Runs a program, with no shell, on `input` as standard input, and waits for it. `arguments[0]` is
/// its path. It dies with this process. Throws Error if it cannot be started.
Compilation runTool(llvm::ArrayRef<std::string> arguments, llvm::StringRef input = "",
                    double cpuSeconds = 60);

/// A program's path, from a path or a name on PATH. Throws Error.
std::string findProgram(llvm::StringRef nameOrPath);

/// The LLVM tool (`llvm-mc`, `lit`, `llc`, ...) that belongs with `llc`, or with the built-in LLVM
/// if `llc` is empty. Empty if there is none.
std::string toolBeside(llvm::StringRef llc, llvm::StringRef name);

/// Such as "22.1.8", for `llc` or, if that is empty, the built-in LLVM. Throws Error.
std::string llvmVersion(llvm::StringRef llc);

/// ptxas from PATH, a CUDA installation or where `scripts/run` puts it. Empty if there is none.
std::string findPtxas();

} // namespace lanefuzz
