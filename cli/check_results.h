#pragma once

#include "cli/junit.h"
#include "triage/standing.h"

#include <map>

namespace lanefuzz {

/// One line of results: a run of a file, or a file that could not be read.
struct CheckRow {
  std::string file;
  unsigned line = 0;
  std::vector<std::string> flags;
  Judgement judgement;
  /// Why it was not judged; empty if it was.
  std::string skipReason;
  Standing standing;
};

/// Prints `check`'s rows as they come, and sums them up.
class CheckResults {
public:
  explicit CheckResults(bool json) : json(json) {}

  void add(const CheckRow &row);

  /// Returns the exit status. Throws Error if nothing was judged.
  int finish(const std::string &junit);

private:
  bool json;
  std::vector<JunitCase> tests;
  std::map<std::string, size_t> counts;
  /// Findings that the baseline cannot judge, which are listed apart.
  std::vector<std::string> unjudged;
};

} // namespace lanefuzz
