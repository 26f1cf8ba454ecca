#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <string>

namespace lanefuzz {

struct JunitCase {
  enum class Result { Passed, Failed, Broken, Skipped };
  std::string name;
  Result result = Result::Passed;
  std::string message;
  std::string details;
};

/// Writes one test suite as JUnit XML. Throws Error.
void writeJunit(const std::string &path, llvm::StringRef suite, llvm::ArrayRef<JunitCase> cases);

} // namespace lanefuzz
