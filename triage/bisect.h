#pragma once

#include "triage/reduce.h"

namespace lanefuzz {

/// The first optional pass with which the case gets its verdict, as `-opt-bisect-limit` names it.
/// Empty if it gets that with none.
std::string bisectPasses(const Judged &reduced, Checker &checker);

/// Whether the fault is gone. Code that was wrong must still have been run.
bool showsCure(const Judgement &before, const Judgement &now);

/// Whether the changed case is judged as `reduced` was, and found to be fine.
bool isCured(const Case &changed, const Judged &reduced, Checker &checker);

/// Whether the case is fine with this one optional pass off.
bool needsPass(const Judged &reduced, llvm::StringRef pass, Checker &checker);

/// What a checker has against a case with a worse verdict. Breaches in instruction selection do
/// not count, since many programs that run well have them.
std::optional<Judgement> earlierBreach(const Judged &reduced, Checker &checker);

} // namespace lanefuzz
