#pragma once

#include "store/campaign.h"

namespace lanefuzz {

struct BlockCount {
  uint64_t reached = 0, total = 0;

  BlockCount &operator+=(const BlockCount &other) {
    reached += other.reached;
    total += other.total;
    return *this;
  }
  bool operator==(const BlockCount &) const = default;
};

/// The blocks of each back-end function that a campaign has reached.
struct FunctionCoverage {
  /// By qualified name. Overloads and lambdas count toward one name.
  using Functions = std::map<std::string, BlockCount>;

  /// The version of the built-in LLVM, which is the one measured.
  std::string llvm;
  /// When it was measured, in seconds since 1970.
  double time = 0;
  /// By the back end's name. The function with no name holds the blocks that are not listed.
  std::map<std::string, Functions> backends;
};

/// Merges this with the files in `coverage/` of the same LLVM, and replaces them by one new file.
/// A function keeps the best count of any run. No file is ever changed, and none is removed before
/// its counts are in another, so writers need no lock.
void saveCoverage(const Campaign &campaign, FunctionCoverage coverage);

/// That of the LLVM measured last; with no back ends if the campaign never fuzzed.
FunctionCoverage loadCoverage(const Campaign &campaign);

} // namespace lanefuzz
