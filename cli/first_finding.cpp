#include "cli/first_finding.h"

#include "core/case_file.h"
#include "core/error.h"

namespace lanefuzz {

Judged firstFinding(const std::string &file, llvm::ArrayRef<std::string> llcFlags,
                    Checker &checker) {
  std::vector<Run> runs;
  try {
    runs = readRuns(file, llcFlags);
  } catch (const Error &error) {
    throw Error(file + ": " + error.what());
  }
  std::optional<Judged> first;
  for (const Run &run : runs) {
    if (!run.skipReason.empty())
      continue;
    Judged judged{run.program, checker.check(run.program)};
    if (isFinding(judged.judgement.verdict))
      return judged;
    if (!first)
      first = std::move(judged);
  }
  if (!first)
    throw Error(file + ": " + runs.front().skipReason);
  return *first;
}

} // namespace lanefuzz
