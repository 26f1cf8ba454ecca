#include "triage/intake/ledger.h"

#include "store/pending.h"

namespace lanefuzz {
namespace {

// One message, such as "Cannot select: bswap", has a cause of its own in each back end. MIR takes
// far longer to reduce, so it must not take the places of IR with the same symptom.
std::string keyOf(const Judgement &judgement, Backend backend, Language language) {
  return name(backend).str() + " " + judgement.signature + (judgement.minor ? " (minor)" : "") +
         (language == Language::MIR && isGeneric(judgement) ? " (MIR)" : "");
}

} // namespace

std::string Ledger::keyOf(const Judgement &judgement, const Case &program) {
  return lanefuzz::keyOf(judgement, program.backend(), program.language);
}

Symptom &Ledger::symptomOf(const Judgement &judgement, const Case &program) {
  return symptomOf(judgement, program.backend(), program.language);
}

Symptom &Ledger::symptomOf(const Judgement &judgement, Backend backend, Language language) {
  Symptom &symptom = symptoms[PendingCases::hashOf(lanefuzz::keyOf(judgement, backend, language))];
  symptom.generic = isGeneric(judgement);
  symptom.minor = judgement.minor;
  if (judgement.verdict == Verdict::Verifier && !symptom.family) {
    auto [message, place] = llvm::StringRef(judgement.signature).rsplit(" at ");
    symptom.family = &families[(name(backend) + message + place.split(" after ").second).str()];
  }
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
  for (const auto &[id, finding] : findings) {
    if (!linked.insert(id).second)
      continue;
    Symptom &symptom =
        symptomOf({finding.verdict, finding.symptom, "", "", finding.minor}, finding.backend,
                  finding.extension == "mir" ? Language::MIR : Language::IR);
    link(symptom, finding);
    if (symptom.family) {
      ++symptom.family->causes;
      symptom.family->usualCause = &finding;
    }
  }
}

} // namespace lanefuzz
