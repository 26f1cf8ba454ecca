#include "triage/baseline.h"

namespace lanefuzz {

Judgement checkWith(const std::string &llc, const Judged &finding, Checker &checker) {
  CheckSettings settings = checker.settings();
  settings.llc = llc;
  settings.plant.clear();
  settings.confirm = finding.judgement.verdict != Verdict::Hang;
  return checker.check(finding.program, settings);
}

Baseline compareWithBaseline(const Judgement &finding, const Judgement &baseline) {
  if (isFinding(baseline.verdict))
    return Baseline::Shared;
  if (baseline.verdict == Verdict::Unsupported || baseline.verdict == Verdict::Invalid)
    return Baseline::Unjudged;
  // Silence means nothing from an oracle that did not run.
  auto skipped = [&](llvm::StringRef oracle) {
    return llvm::any_of(baseline.skipped, [&](llvm::StringRef s) { return s.starts_with(oracle); });
  };
  bool unheard = (finding.verdict == Verdict::Checker && skipped("checkers")) ||
                 (finding.verdict == Verdict::Assembler && skipped("assembler")) ||
                 (finding.verdict == Verdict::WrongCode &&
                  (baseline.executed == 0 || baseline.verdict == Verdict::Inconclusive));
  return unheard ? Baseline::Unjudged : Baseline::Regression;
}

} // namespace lanefuzz
