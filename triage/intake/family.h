#pragma once

#include "core/clock.h"
#include "store/finding.h"

namespace lanefuzz {

/// The symptoms that are one verifier message after one pass. A pass that breaks live ranges is
/// caught at whichever opcode comes next, so one cause can give new symptoms without end.
struct Family {
  /// The findings that have one of them.
  unsigned causes = 0;
  /// Time on new symptoms that came down to an old cause, or may yet.
  Seconds wasted{};
  /// The cause that one of them had last.
  const Finding *usualCause = nullptr;

  /// The cause to put a new symptom down to, while there is no time to look into it.
  const Finding *guess(Seconds campaignAge) const {
    constexpr Seconds perCause{2};
    constexpr double shareOfAge = 0.001;
    return wasted > perCause * (1 + causes) + campaignAge * shareOfAge ? usualCause : nullptr;
  }
};

} // namespace lanefuzz
