#pragma once

#include "core/case.h"

#include <llvm/Target/TargetMachine.h>

namespace lanefuzz {

/// The options that llc declares itself, as `applyFlags` last set them.
struct LlcOptions {
  std::vector<std::string> runPasses;
  bool verifyIR = true;
};

/// Resets LLVM's global options and sets the case's. Nothing, after a message on standard error,
/// if llc would reject them.
std::optional<LlcOptions> applyFlags(const Case &program);

/// A target machine as llc makes it for the flags last applied. Null, after a message on standard
/// error, if there is no such target.
std::shared_ptr<llvm::TargetMachine> targetMachineFor(const Case &program,
                                                      llvm::StringRef tripleInModule);

} // namespace lanefuzz
