#pragma once

#include "store/finding.h"
#include "triage/essence.h"
#include "triage/reduce.h"

namespace lanefuzz {

/// Whether unrelated faults share this symptom, so that only their reduced cases tell them apart.
bool isGeneric(const Judgement &judgement);

/// The finding that a reduced case would be: its id, signature and all that grouping compares.
/// `pass` is the pass to blame, and `plant` the planted fault without which there is none.
Finding describeCause(const Judged &reduced, llvm::StringRef pass = "", llvm::StringRef plant = "");

/// Whether one patch would fix both, as far as their reduced cases show.
bool sameCause(const Finding &a, const Finding &b);

/// Whether a program has what the cause needs, so that its symptom may come from that cause.
bool mayHave(const Essence &program, const Finding &cause);

/// The program without what the cause needs. Nothing if that cannot be taken out.
std::optional<Case> without(const Case &program, const Finding &cause);

/// One line that tells this way of showing a cause from others: CPU, flags, operations and types.
std::string describeVariant(const Case &reduced);

/// Whether the symptom is a signal with no message.
bool isSignal(llvm::StringRef symptom);

} // namespace lanefuzz
