#include "triage/intake/ledger.h"

#include "store/pending.h"

namespace lanefuzz {

// MIR takes far longer to reduce, so it must not take the places of IR with the same symptom.
std::string Ledger::keyOf(const Judgement &judgement, Language language) {
  return judgement.signature + (judgement.minor ? " (minor)" : "") +
         (language == Language::MIR && isGeneric(judgement) ? " (MIR)" : "");
}

Symptom &Ledger::symptomOf(const Judgement &judgement, Language language) {
  Symptom &symptom = symptoms[PendingCases::hashOf(keyOf(judgement, language))];
  symptom.generic = isGeneric(judgement);
  symptom.minor = judgement.minor;
  if (judgement.verdict == Verdict::Hang)
    symptom.ownAccount = Work::Hang;
  else if (symptom.generic && language == Language::MIR)
    symptom.ownAccount = Work::MachineCode;
  return symptom;
}

void Ledger::count(const Finding &finding, uint64_t more) {
  hits[finding.id] += more;
  hitsChanged = true;
}

void Ledger::uncount(const Finding &finding) {
  --hits[finding.id];
  hitsChanged = true;
}

void Ledger::writeHits() {
  if (std::exchange(hitsChanged, false))
    campaign.writeHits(writer, hits);
}

void Ledger::link(Symptom &symptom, const Finding &cause) {
  if (!llvm::is_contained(symptom.causes, &cause))
    symptom.causes.push_back(&cause);
  if (symptom.generic)
    symptom.suspects.add(cause, cause);
  if (symptom.earlyHits)
    count(cause, std::exchange(symptom.earlyHits, 0));
}

void Ledger::linkNew(const std::map<std::string, Finding> &findings) {
  for (const auto &[id, finding] : findings)
    if (linked.insert(id).second)
      link(symptomOf({finding.verdict, finding.symptom, "", "", finding.minor},
                     finding.extension == "mir" ? Language::MIR : Language::IR),
           finding);
}

} // namespace lanefuzz
