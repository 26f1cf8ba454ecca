#pragma once

#include "triage/intake/budget.h"
#include "triage/intake/family.h"
#include "triage/intake/suspects.h"

#include <deque>

namespace lanefuzz {

/// What one process knows of the cases with one symptom.
struct Symptom {
  /// A symptom that led nowhere this often no longer counts as unseen.
  static constexpr unsigned mostMisses = 3;

  /// The findings that cases with it came down to.
  std::vector<const Finding *> causes;
  bool generic = false, minor = false;
  Family *family = nullptr;
  /// The account that pays for all work on it, if it has one of its own.
  std::optional<Work> ownAccount;
  /// Hits that came before there was a finding to count them for.
  uint64_t earlyHits = 0;
  size_t waiting = 0;
  unsigned repeats = 0, misses = 0, screened = 0;
  Seconds wasted{};
  /// If it is generic: its causes, and cases that were counted for one on a guess.
  Suspects suspects;
  std::deque<std::pair<Judged, const Finding *>> unscreened;
  /// If not, a case to list as a variant in case there is time for it.
  std::optional<Case> sample;

  /// The cause that a case with it most likely has, or null. It compiles nothing.
  const Finding *guess(const Case &program, Seconds campaignAge) const {
    if (generic)
      return suspects.guess(program);
    if (!causes.empty())
      return causes.front();
    return family ? family->guess(campaignAge) : nullptr;
  }

  Work accountFor(Work work) const { return ownAccount.value_or(generic ? work : Work::Variant); }
  bool isUnseen() const { return causes.empty() && misses < mostMisses; }
  /// Only some cases of a stray read crash stock llc, so one more is tried now and then.
  bool isWorthAnotherTry(Seconds campaignAge) const {
    constexpr Seconds perTry{300};
    return causes.empty() && misses + 1 <= mostMisses + campaignAge / perTry;
  }
};

} // namespace lanefuzz
