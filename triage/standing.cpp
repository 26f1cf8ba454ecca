#include "triage/standing.h"

#include "compiler/tools.h"
#include "triage/baseline.h"
#include "triage/blame.h"
#include "triage/cause.h"

namespace lanefuzz {

Standing standingOf(const Judged &finding, const std::string &baseline, KnownCauses *known,
                    Checker &checker) {
  Standing standing;
  if (baseline.empty() && !known)
    return standing;
  // The whole case may trip the baseline on something else, or hide an old fault from it.
  Judged reduced = reduce(finding, checker);
  if (!baseline.empty())
    standing.baseline =
        compareWithBaseline(reduced.judgement, checkWith(baseline, reduced, checker));
  if (known) {
    Finding cause = examineCause(reduced, blame(reduced, checker), checker);
    cause.llvm = llvmVersion(checker.settings().llc);
    standing.known = known->find(cause);
  }
  return standing;
}

} // namespace lanefuzz
