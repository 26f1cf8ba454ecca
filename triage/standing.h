#pragma once

#include "triage/known_causes.h"

namespace lanefuzz {

/// Whether a finding is news.
struct Standing {
  Baseline baseline = Baseline::NotAsked;
  /// The known fault with the same cause, or empty.
  std::string known;
};

/// Compares a finding with the `baseline` llc, unless that is empty, and with the `known` faults,
/// unless they are null. Either takes a reduction.
Standing standingOf(const Judged &finding, const std::string &baseline, KnownCauses *known,
                    Checker &checker);

} // namespace lanefuzz
