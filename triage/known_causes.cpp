#include "triage/known_causes.h"

#include "store/quoting.h"
#include "triage/blame.h"
#include "triage/cause.h"

namespace lanefuzz {

void KnownCauses::readFolder() {
  std::vector<KnownFault> faults = readKnownFaults(folder);
  entries.emplace();
  for (KnownFault &fault : faults) {
    Finding recorded = describeCause(
        {fault.program, {fault.verdict.value_or(Verdict::Crash), fault.symptom, "", fault.pass}});
    entries->push_back({std::move(fault), std::move(recorded)});
  }
}

bool KnownCauses::explains(Entry &entry, const Finding &finding) {
  const KnownFault &fault = entry.fault;
  if (!entry.judgement) {
    CheckSettings settings = checker.settings();
    settings.plant.clear();
    settings.confirm = false;
    // A reduced case that outlasts a short limit is still a hang.
    settings.timeout = narrowedTo({Verdict::Hang}, settings).timeout;
    entry.judgement = checker.check(fault.program, settings);
  }
  Judged judged{fault.program, *entry.judgement};
  Verdict verdict = judged.judgement.verdict;
  if (!isFinding(verdict))
    return false;
  if (!entry.cause) {
    Finding seen = describeCause(judged);
    if (!isGeneric(judged.judgement) && seen.symptom == finding.symptom &&
        isRepeatOf(finding, seen))
      return true;
    if (!mayBeRelated(finding, seen))
      return false;
    Blame blamed = blameAgain(judged, fault.verdict.value_or(Verdict::Ok), fault.pass, checker);
    entry.cause = examineCause(judged, blamed, checker);
  }
  return isRepeatOf(finding, *entry.cause) || isAnotherFaceOf(finding, *entry.cause);
}

std::string KnownCauses::find(const Finding &finding) {
  if (!finding.plant.empty())
    return "";
  if (!entries)
    readFolder();
  std::string signature = commentText(finding.signature), symptom = commentText(finding.symptom);
  // Most often the words are still the recorded ones, and one replay settles it.
  auto turnOf = [&](const KnownFault &fault) {
    return fault.signature == signature ? 0 : fault.symptom == symptom ? 1 : 2;
  };
  for (int turn : {0, 1, 2}) {
    for (Entry &entry : *entries) {
      const KnownFault &fault = entry.fault;
      bool cannotHaveChanged = checker.settings().llc.empty() && fault.verdict &&
                               fault.llvm == finding.llvm && !finding.llvm.ends_with("git");
      bool mayBeInSharedCode = finding.verdict == Verdict::WrongCode
                                   ? !finding.pass.empty() && fault.pass == finding.pass
                                   : fault.symptom.empty() || fault.symptom == symptom;
      if (turnOf(fault) != turn ||
          (entry.recorded.backend != finding.backend && !mayBeInSharedCode) ||
          (cannotHaveChanged && fault.verdict != finding.verdict &&
           !mayBeRelated(finding, entry.recorded)))
        continue;
      if (explains(entry, finding))
        return fault.name;
    }
  }
  return "";
}

} // namespace lanefuzz
