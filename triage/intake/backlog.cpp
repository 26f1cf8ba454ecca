#include "triage/intake/backlog.h"

#include "core/error.h"

namespace lanefuzz {
namespace {

/// How many cases of one symptom may wait in a campaign.
constexpr size_t mostWaiting = 3;
/// How many more cases of a specific symptom a pile reduces for its list of variants.
constexpr unsigned variantsInPile = 12;
/// A case that this many processes died on is left alone.
constexpr unsigned mostTries = 5;

} // namespace

bool Backlog::isFull(const Symptom &symptom) { return symptom.waiting >= mostWaiting; }

bool Backlog::isSettled(const Symptom &symptom) const {
  return !symptom.generic && !symptom.causes.empty() &&
         (!exhaustive || symptom.repeats >= variantsInPile);
}

bool Backlog::keep(Symptom &symptom, const Case &program, const Judgement &judgement) {
  if (!exhaustive && isFull(symptom))
    return false;
  pending.add(Ledger::keyOf(judgement, program), program);
  ++symptom.waiting;
  return true;
}

std::vector<PendingCase> Backlog::refresh() {
  refreshed = Clock::now();
  investigator.refresh();
  ledger.linkNew(investigator.findings());
  std::vector<PendingCase> cases = pending.list();
  for (auto &[hash, symptom] : ledger.symptoms)
    symptom.waiting = 0;
  // Cases that were given up, and a few slow ones, wait on top, so that they keep no others out.
  llvm::StringMap<size_t> slow;
  for (const PendingCase &each : cases)
    if (each.tries < mostTries &&
        (!turns.isSlow(each.fileName) || ++slow[each.symptom] > mostWaiting))
      ++ledger.symptoms[each.symptom].waiting;
  return cases;
}

std::vector<PendingCase> Backlog::candidates(bool hangsWait) {
  std::vector<PendingCase> cases = refresh();
  llvm::StringSet<> inHand;
  for (const PendingCase &each : cases)
    if (each.claimed && ledger.symptoms[each.symptom].causes.empty())
      inHand.insert(each.symptom);
  llvm::erase_if(cases, [&](const PendingCase &each) {
    return each.claimed || each.tries >= mostTries ||
           (hangsWait && ledger.symptoms[each.symptom].ownAccount == Work::Hang) ||
           inHand.contains(each.symptom);
  });
  auto rank = [&](const PendingCase &each) {
    const Symptom &symptom = ledger.symptoms[each.symptom];
    // Time would make the order of a pile differ from run to run.
    return std::tuple(turns.spentOn(each.fileName), !symptom.isUnseen(), symptom.minor,
                      symptom.ownAccount.has_value(), exhaustive ? Seconds() : symptom.wasted,
                      each.bytes, llvm::StringRef(each.fileName));
  };
  llvm::sort(cases, [&](const PendingCase &a, const PendingCase &b) { return rank(a) < rank(b); });
  return cases;
}

std::vector<PendingCase> Backlog::countSettled(std::vector<PendingCase> cases) {
  llvm::erase_if(cases, [&](PendingCase each) {
    Symptom &symptom = ledger.symptoms[each.symptom];
    // Another process, or an earlier run, may have found it to be another face of a finding.
    // A symptom that outlives the fix for that finding was another fault after all.
    if (symptom.causes.empty() && !symptom.generic)
      if (auto cause = investigator.findings().find(campaign.causeOf(each.symptom));
          cause != investigator.findings().end() && cause->second.fixedIn.empty())
        ledger.link(symptom, cause->second);
    if (isSettled(symptom) && pending.claim(each)) {
      ledger.count(*symptom.causes.front());
      pending.remove(each);
    }
    return isSettled(symptom);
  });
  return cases;
}

std::optional<Case> Backlog::readOrDrop(const PendingCase &taken) const {
  try {
    return pending.read(taken);
  } catch (const Error &) {
    return std::nullopt;
  }
}

} // namespace lanefuzz
