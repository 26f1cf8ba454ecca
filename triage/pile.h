#pragma once

#include "triage/intake.h"

namespace lanefuzz {

/// Triages a large pile of pending cases with a process for each of the checker's jobs, since most
/// of one case's steps follow one another. A small pile is left pending, and so is a case that a
/// process died on.
void triageSideBySide(const Campaign &campaign, const Checker &checker,
                      const IntakeSettings &settings);

} // namespace lanefuzz
