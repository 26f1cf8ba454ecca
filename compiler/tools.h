#pragma once

#include "compiler/process.h"
#include "core/pipe.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace lanefuzz {

/// A program that runs, with no shell, beside this process, and dies with it or with this object.
/// `arguments[0]` is its path. Throws Error if it cannot be started.
class RunningTool {
public:
  /// With no `input`, it waits for `give`. `variable` is a NAME=value to add to its environment.
  RunningTool(llvm::ArrayRef<std::string> arguments, std::optional<llvm::StringRef> input,
              const char *variable = nullptr);
  ~RunningTool();

  /// Hands over all of its standard input. False, and nothing done, if a pipe cannot hold so much.
  bool give(llvm::StringRef input);

  Compilation wait(double cpuSeconds, uint64_t bytes = memoryCap);

private:
  MemoryFile out, log;
  std::optional<Pipe> lateInput;
  /// Left open in the child, so that its closing tells of the child's end.
  Pipe lifeline;
  pid_t child = 0;
};

/// Runs a program on `input`, and waits for it.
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
