#pragma once

#include "core/clock.h"

#include <algorithm>
#include <array>

namespace lanefuzz {

/// Kinds of triage that may turn out to find nothing new.
enum class Work {
  /// Taking old causes out of a case, to see whether its fault goes with them.
  Screening,
  /// Reducing a case that no old cause accounts for.
  Unexplained,
  /// Reducing one that an old cause seems to account for.
  Audit,
  /// Any of those for MIR, and for a hang, where one case may take ten seconds.
  MachineCode,
  Hang,
  /// Reducing another case of a symptom that names its cause.
  Variant
};

/// How much of a campaign's time each kind of work may waste. Each has an account of its own, so
/// that one slow case cannot hold up the others. Work that finds a new cause is free.
class WasteBudget {
public:
  bool allows(Work work, Seconds campaignAge) const {
    const Terms &own = terms[static_cast<size_t>(work)];
    double age = campaignAge.count();
    double room = std::max(leastShare * age, wholeShare * age - unavoidable.count());
    return wasted[static_cast<size_t>(work)].count() <=
           own.part * room + own.advance * age / (age + halfAdvanceAge);
  }

  void charge(Work work, Seconds time) { wasted[static_cast<size_t>(work)] += time; }

  /// Time that old causes took outside triage leaves that much less for all the accounts.
  void chargeAll(Seconds time) { unavoidable += time; }

private:
  struct Terms {
    double part;
    /// Seconds on top of that part, since early in a campaign most doubts are worth following.
    double advance;
  };

  /// Of the campaign's time: what old causes may take in all, and what triage gets regardless.
  static constexpr double wholeShare = 0.08, leastShare = 0.02;
  static constexpr double halfAdvanceAge = 20;
  /// In the order of `Work`.
  static constexpr Terms terms[] = {{0.34, 6}, {0.3, 12}, {0.16, 6},
                                    {0.1, 0},  {0.06, 0}, {0.04, 0}};

  Seconds unavoidable{};
  std::array<Seconds, std::size(terms)> wasted{};
};

} // namespace lanefuzz
