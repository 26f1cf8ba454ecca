#pragma once

#include "store/history_coverage.h"

#include <llvm/Support/raw_ostream.h>

namespace lanefuzz {

/// A class, or the classes of one pass: `Foo`, `FooImpl`, `FooLegacy` and `FooPass`.
struct CoverageGroup {
  std::string backend, name;
  BlockCount blocks;
  /// Those with the most blocks missed come first.
  std::vector<std::pair<std::string, BlockCount>> functions;
};

/// Those with the most blocks missed come first.
std::vector<CoverageGroup> groupCoverage(const FunctionCoverage &coverage);

/// Each back end's groups, each with its functions.
void printCoverage(const FunctionCoverage &coverage, llvm::raw_ostream &out);

} // namespace lanefuzz
