#pragma once

#include "compiler/compilation.h"
#include "core/case.h"

namespace lanefuzz {

/// Does what llc does with the case's flags, in this process, with llc's output byte for byte.
/// A fatal error comes back as `Ending::Aborted`, but a signal or a hang takes the process, and
/// some flags stick (see `flagsReset`): outside tests, call it only in a worker.
Compilation compileBuiltin(const Case &program, const Probes &probes = {});

/// Whether the process is as good as new after compiling with the case's flags.
bool flagsReset(const Case &program);

/// Whether the built-in LLVM knows all the case's flags. It lacks a few of llc's own, such as
/// `-passes`.
bool builtinTakes(const Case &program);

/// Whether the built-in LLVM has a pass that `-run-pass` calls so.
bool isPassName(llvm::StringRef name);

} // namespace lanefuzz
