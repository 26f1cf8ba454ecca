#pragma once

#include "store/pending.h"
#include "triage/intake/ledger.h"
#include "triage/intake/turns.h"
#include "triage/investigator.h"

namespace lanefuzz {

/// The cases that wait on disk: which are let in, which need no triage after all, and their order.
class Backlog {
public:
  Backlog(const Campaign &campaign, Ledger &ledger, Investigator &investigator, const Turns &turns,
          bool exhaustive)
      : campaign(campaign), pending(campaign), ledger(ledger), investigator(investigator),
        turns(turns), exhaustive(exhaustive) {}

  static bool isFull(const Symptom &symptom);
  /// Whether one more case with the symptom is only a hit.
  bool isSettled(const Symptom &symptom) const;

  /// False if enough with its symptom are waiting.
  bool keep(Symptom &symptom, const Case &program, const Judgement &judgement);

  /// Catches up with other processes' findings and cases, and gives all the cases.
  std::vector<PendingCase> refresh();
  Seconds sinceRefresh() const { return Clock::now() - refreshed; }

  /// Those that this process may take, the most promising first.
  std::vector<PendingCase> candidates(bool hangsWait);
  /// Turns the cases that need no triage into hits, and gives back the rest.
  std::vector<PendingCase> countSettled(std::vector<PendingCase> cases);

  /// A file that holds no case must not stop the campaign.
  std::optional<Case> readOrDrop(const PendingCase &taken) const;

private:
  Campaign campaign;
  PendingCases pending;
  Ledger &ledger;
  Investigator &investigator;
  const Turns &turns;
  bool exhaustive;
  Clock::time_point refreshed;
};

} // namespace lanefuzz
