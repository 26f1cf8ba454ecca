#include "triage/bisect.h"

#include "oracles/signature.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

/// The optional passes, in the order that `-opt-bisect-limit` counts them.
std::vector<std::string> optionalPasses(Case program, const CheckSettings &settings,
                                        Checker &checker) {
  program.setFlag("opt-bisect-limit", "1000000");
  Compilation compilation = checker.compile(program, settings);
  std::vector<std::string> names;
  for (llvm::StringRef line : llvm::split(compilation.log, '\n'))
    if (line.consume_front("BISECT: running pass ("))
      names.push_back(line.split(") ").second.rsplit(" on ").first.str());
  return names;
}

} // namespace

std::string bisectPasses(const Judged &reduced, Checker &checker) {
  CheckSettings settings = narrowedTo(reduced.judgement, checker.settings());
  std::vector<std::string> names = optionalPasses(reduced.program, settings, checker);
  auto fails = [&](size_t limit) {
    Case program = reduced.program;
    program.setFlag("opt-bisect-limit", std::to_string(limit));
    return checker.check(program, settings).verdict == reduced.judgement.verdict;
  };
  if (names.empty() || fails(0))
    return "";
  size_t right = 0, wrong = names.size();
  while (wrong - right > 1) {
    size_t middle = (right + wrong) / 2;
    (fails(middle) ? wrong : right) = middle;
  }
  return names[wrong - 1];
}

bool showsCure(const Judgement &before, const Judgement &now) {
  return now.verdict == Verdict::Ok && (before.verdict != Verdict::WrongCode || now.executed > 0);
}

bool isCured(const Case &changed, const Judged &reduced, Checker &checker) {
  return showsCure(reduced.judgement,
                   checker.check(changed, narrowedTo(reduced.judgement, checker.settings())));
}

bool needsPass(const Judged &reduced, llvm::StringRef pass, Checker &checker) {
  Case changed = reduced.program;
  changed.setFlag("opt-disable", pass);
  return !pass.empty() && isCured(changed, reduced, checker);
}

std::optional<Judgement> earlierBreach(const Judged &reduced, Checker &checker) {
  Verdict verdict = reduced.judgement.verdict;
  // The checkers report when the compile is over.
  if (verdict == Verdict::Crash || verdict == Verdict::Hang || verdict == Verdict::Checker ||
      !checker.settings().oracles.checkers || !checker.settings().llc.empty())
    return std::nullopt;
  Judgement breach =
      checker.check(reduced.program, narrowedTo({Verdict::Checker}, checker.settings()));
  if (breach.verdict != Verdict::Checker || breach.minor || breach.pass.empty() ||
      matches("Instruction ?Select", breach.pass))
    return std::nullopt;
  return breach;
}

} // namespace lanefuzz
