#include "triage/intake/suspects.h"

#include "triage/bisect.h"

#include <cmath>

namespace lanefuzz {
namespace {

constexpr size_t mostForms = 6;
/// How much likelier a new cause is to hide behind ingredients that most programs have.
constexpr double broadPromise = 6;

} // namespace

const Finding *Suspects::Suspect::formIn(const Essence &essence) const {
  auto found = llvm::find_if(forms, [&](const Finding &form) { return mayHave(essence, form); });
  return found == forms.end() ? nullptr : &*found;
}

Suspects::Suspect &Suspects::suspectFor(const Finding &cause) {
  auto found = std::ranges::find(suspects, &cause, &Suspect::cause);
  return found != suspects.end() ? *found : suspects.emplace_back(&cause);
}

void Suspects::add(const Finding &cause, const Finding &form) {
  Suspect &suspect = suspectFor(cause);
  if (suspect.forms.size() < mostForms && !suspect.formIn({form.operations, form.traits}))
    suspect.forms.push_back(form);
}

const Finding *Suspects::guess(const Case &program) const {
  Essence essence = essenceOf(program);
  auto found = llvm::find_if(suspects, [&](const Suspect &each) { return each.formIn(essence); });
  return found == suspects.end() ? nullptr : found->cause;
}

const Finding *Suspects::screen(Judged &finding, Checker &checker) {
  if (finding.program.language != Language::IR)
    return guess(finding.program);
  llvm::sort(suspects, [](const Suspect &a, const Suspect &b) {
    auto rank = [](const Suspect &each) {
      return std::tuple(isBroad(*each.cause), (each.tried + 2.0) / (each.explained + 1),
                        llvm::StringRef(each.cause->id));
    };
    return rank(a) < rank(b);
  });
  CheckSettings narrow = narrowedTo(finding.judgement, checker.settings());
  Essence essence = essenceOf(finding.program);
  const Finding *slippery = nullptr;
  for (Suspect &suspect : suspects) {
    const Finding *form = suspect.formIn(essence);
    if (!form)
      continue;
    ++suspect.tried;
    std::optional<Case> rest = without(finding.program, *form);
    if (!rest && needsIrreducibleLoop(*form))
      continue;
    Judgement judgement = rest ? checker.check(*rest, narrow) : Judgement{Verdict::Invalid};
    if (showsCure(finding.judgement, judgement)) {
      ++suspect.explained;
      return suspect.cause;
    }
    if (sameSymptom(judgement, finding.judgement)) {
      finding.program = std::move(*rest);
      essence = essenceOf(finding.program);
    }
    if (!slippery && suspect.isSlippery() && suspect.formIn(essence))
      slippery = suspect.cause;
  }
  return slippery;
}

void Suspects::noteEscape(const Finding &cause) { ++suspectFor(cause).escaped; }

void Suspects::doubt(const Finding &cause, Case program) {
  Suspect &suspect = suspectFor(cause);
  // The smallest would be cheaper, but would never be a case of a cause that needs a large one.
  suspect.doubtful = std::move(program);
  ++suspect.doubted;
}

std::optional<Suspects::Audit> Suspects::bestAudit() const {
  std::optional<Audit> best;
  for (const Suspect &each : suspects) {
    if (!each.doubtful)
      continue;
    // A frequent new cause swells the count of the one that it is taken for.
    double promise = (isBroad(*each.cause) || each.isSlippery() ? broadPromise : 1) *
                     std::sqrt(each.doubted) / (each.audited + 1);
    if (!best || promise > best->promise)
      best = {each.cause, promise};
  }
  return best;
}

Case Suspects::takeDoubt(const Finding &cause) {
  Suspect &suspect = suspectFor(cause);
  ++suspect.audited;
  return *std::exchange(suspect.doubtful, std::nullopt);
}

} // namespace lanefuzz
