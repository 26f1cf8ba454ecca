#pragma once

#include "compiler/compilation.h"
#include "compiler/process.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace lanefuzz {

/// Runs LLVM code as if it were a tool of its own: `work` fills in the output and says whether it
/// succeeded, and standard error becomes the log. A fatal error comes back as `Ending::Aborted`,
/// and leaks what `work` held.
Compilation runGuarded(llvm::function_ref<bool(Compilation &)> work);

/// Makes this process a worker: its standard error is `log` from now on, and on a signal it writes
/// the running pass and the stack there, as llc would, before it dies.
void reportCrashesTo(const MemoryFile &log);

/// What the handler of a signal does, for a handler that finds the signal is not its own.
[[noreturn]] void reportCrashAndDie(int signal);

/// Names the frames in a log that this program wrote.
std::string symbolize(llvm::StringRef log);

} // namespace lanefuzz
