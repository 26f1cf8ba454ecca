#pragma once

#include "oracles/check.h"

#include <functional>

namespace lanefuzz {

/// A case and what `check` says of it.
struct Judged {
  Case program;
  Judgement judgement;
};

struct ReduceOptions {
  /// Asked between compiles.
  std::function<bool()> stop;
  /// Told each case that is better than the last. For a hang, only the result is.
  std::function<void(const Case &)> improved;
  /// Whether a hang may take minutes to reduce. If not, it gets about the time limit, or four
  /// times that while it is long.
  bool patient = false;
};

struct Reduced : Judged {
  /// False if it was stopped, and the case is only the best so far.
  bool finished = true;
  unsigned attempts = 0;
  /// For a hang, the cases on the way, from the original to the result.
  std::vector<Case> trail;
  /// Whether it is a signal that stock llc does not get, on this case or on the original.
  bool sparesStockLlc = false;
};

/// The smallest and plainest case with the same symptom; the same for any number of jobs.
/// A crash that depends on the heap may end on another signal.
/// A hang is reduced against a fraction of the time limit: give the result to `settleHang`.
Reduced reduce(const Judged &finding, Checker &checker, const ReduceOptions &options = {});

/// Goes back along the trail to a case that takes several times the limit, or else the original.
/// Each case that does so costs that long, so unless `patient` it takes the first that it finds.
/// It does nothing for other verdicts.
void settleHang(Reduced &reduced, Checker &checker, bool patient = false);

/// Whether two judgements show the same thing.
bool sameSymptom(const Judgement &a, const Judgement &b);

/// Whether the verifier and the checkers accept an MIR case before any pass has run on it.
bool isWellFormed(Case mir, Checker &checker);

/// Settings that can still show the symptom, at the least cost.
CheckSettings narrowedTo(const Judgement &judgement, CheckSettings settings);

/// The case with the flags that stock llc needs to show the fault.
Case withRevealingFlags(const Judged &finding);

} // namespace lanefuzz
