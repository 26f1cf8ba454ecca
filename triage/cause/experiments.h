#pragma once

#include "triage/cause/words.h"
#include "triage/reduce.h"

namespace lanefuzz {

/// What compiling a reduced case in other ways shows, as clues:
/// - "breach: SIGNATURE": a checker objects before it fails;
/// - "cure: NAME": it is fine with another part of the back end in the place of this one;
/// - "setting: NAME": it is fine without this function attribute;
/// - "pass: NAME": it has a target intrinsic, and is fine without this optional pass;
/// - "unverified: VERDICT: SYMPTOM": how it fails when the verifier does not stop it;
/// - "back ends: both": the other back end fails on it in the same way.
Words cluesFromExperiments(const Judged &reduced, Checker &checker);

} // namespace lanefuzz
