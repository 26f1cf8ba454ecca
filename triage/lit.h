#pragma once

#include "triage/reduce.h"

namespace lanefuzz {

/// A test for `llvm/test/CodeGen/<target>/`.
struct LitTest {
  std::string text;
  /// Whether it is meant to fail until the fault is fixed. If not, it holds today's output.
  bool failsUntilFixed = false;
  /// Why lit could not run it, or how it went against what is meant. Empty if all is well.
  std::string trouble;
};

/// Writes the test, and runs it under lit with the checker's llc. The case need not be a finding.
/// A planted fault's test holds what the llc without the plant emits.
LitTest makeLitTest(const Judged &judged, Checker &checker, llvm::StringRef plant = "");

/// The shell command that shows the fault with stock tools, for the case in the file `input`.
std::string reproducingCommand(const Judged &judged, llvm::StringRef input, Checker &checker);

/// Runs a test under the lit beside `settings.llc`, with that llc and its tools. Nothing if a tool
/// is missing.
std::optional<Compilation> runLit(llvm::StringRef text, Language language,
                                  const CheckSettings &settings);

} // namespace lanefuzz
