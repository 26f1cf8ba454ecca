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
    double age = campaignAge.count();
    double room = wholeShare * age - unavoidable.count();
    // A new symptom is never put off, so it can overdraw an account. The others make up for that.
    double overdrawn = 0;
    for (size_t account = 0; account < wasted.size(); ++account)
      overdrawn += std::max(0.0, -balance(account, room, age));
    return balance(static_cast<size_t>(work), room - overdrawn, age) >= 0;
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

  double balance(size_t account, double room, double age) const {
    const Terms &own = terms[account];
    return own.part * std::max(room, leastShare * age) +
           own.advance * age / (age + halfAdvanceAge) - wasted[account].count();
  }

  /// Of the campaign's time: what old causes may take in all, and what triage gets regardless.
  static constexpr double wholeShare = 0.08, leastShare = 0.015;
  static constexpr double halfAdvanceAge = 20;
  /// In the order of `Work`.
  static constexpr Terms terms[] = {{0.34, 6}, {0.3, 12}, {0.16, 6},
                                    {0.1, 0},  {0.06, 0}, {0.04, 0}};

  Seconds unavoidable{};
  std::array<Seconds, std::size(terms)> wasted{};
};

} // namespace lanefuzz
