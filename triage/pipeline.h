#pragma once

#include "oracles/check.h"

namespace lanefuzz {

/// One run of a pass, and the code that it was given.
struct PassRun {
  /// As llc prints it, and as `-run-pass` takes it.
  std::string title, argument;
  bool isMachinePass = false;
  /// For an IR pass, the whole module.
  std::string input;
};

/// The runs in what llc prints under `-print-before-all`, in order.
std::vector<PassRun> parsePipeline(llvm::StringRef log);

/// The passes that llc runs on a small case, up to the one that it dies in.
std::vector<PassRun> tracePipeline(const Case &program, Checker &checker);

} // namespace lanefuzz
