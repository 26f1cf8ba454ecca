#pragma once

#include "triage/intake/budget.h"

#include <llvm/ADT/StringMap.h>

namespace lanefuzz {

/// Keeps one slow reduction from holding a job. A pending case, named by its file, is reduced for
/// a turn and then rests. Each turn starts the search over from the best case, so they grow.
class Turns {
public:
  Seconds lengthFor(llvm::StringRef file, Seconds campaignAge) const {
    return std::max(shortest, campaignAge * shareOfAge) + spentOn(file);
  }
  Seconds spentOn(llvm::StringRef file) const { return slow.lookup(keyOf(file)).spent; }
  bool isSlow(llvm::StringRef file) const { return slow.contains(keyOf(file)); }
  bool isResting(llvm::StringRef file) const {
    return Clock::now() < slow.lookup(keyOf(file)).restsUntil;
  }

  void interrupt(llvm::StringRef file, Seconds taken) {
    SlowCase &each = slow[keyOf(file)];
    each.spent += taken;
    each.restsUntil =
        Clock::now() + std::chrono::duration_cast<Clock::duration>(taken * restFactor);
  }

  /// Forgets the case, and gives the time of its interrupted turns.
  Seconds end(llvm::StringRef file) {
    Seconds spent = spentOn(file);
    slow.erase(keyOf(file));
    return spent;
  }

private:
  struct SlowCase {
    Seconds spent{};
    Clock::time_point restsUntil;
  };

  static constexpr Seconds shortest{3};
  static constexpr double shareOfAge = 0.01, restFactor = 4;

  /// The rest of the name changes with each claim.
  static llvm::StringRef keyOf(llvm::StringRef file) { return file.split('.').first; }

  llvm::StringMap<SlowCase> slow;
};

} // namespace lanefuzz
