#include "triage/known_causes.h"

#include "store/quoting.h"
#include "triage/blame.h"
#include "triage/cause.h"

namespace lanefuzz {

void KnownCauses::replay(Entry &entry) {
  const KnownFault &fault = entry.fault;
  CheckSettings settings = checker.settings();
  settings.plant.clear();
  settings.confirm = false;
  // A reduced case that outlasts a short limit is still a hang.
  settings.timeout = narrowedTo({Verdict::Hang}, settings).timeout;
  Judged judged{fault.program, checker.check(fault.program, settings)};
  entry.replayed = true;
  if (!isFinding(judged.judgement.verdict))
    return;
  std::string pass;
  if (judged.judgement.verdict == Verdict::WrongCode)
    pass = fault.verdict == Verdict::WrongCode ? fault.pass : blame(judged, checker).pass;
  entry.cause = describeCause(judged, pass);
  noteEmittedCode(*entry.cause, fault.program, checker);
}

std::string KnownCauses::find(const Finding &finding) {
  if (!finding.plant.empty())
    return "";
  if (!entries) {
    std::vector<KnownFault> faults = readKnownFaults(folder);
    entries.emplace();
    for (KnownFault &fault : faults)
      entries->push_back({std::move(fault)});
  }
  std::string symptom = commentText(finding.symptom);
  // Most often the symptom is still the recorded one, and one replay settles it.
  for (bool sameWords : {true, false}) {
    for (Entry &entry : *entries) {
      const KnownFault &fault = entry.fault;
      bool cannotHaveChanged = checker.settings().llc.empty() && fault.llvm == finding.llvm &&
                               !finding.llvm.ends_with("git") && fault.verdict != finding.verdict;
      if ((fault.symptom == symptom) != sameWords || cannotHaveChanged ||
          fault.program.target().value_or(Target()).backend != finding.backend)
        continue;
      if (!entry.replayed)
        replay(entry);
      if (entry.cause && sameCause(*entry.cause, finding))
        return fault.name;
    }
  }
  return "";
}

} // namespace lanefuzz
