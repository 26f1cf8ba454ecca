#pragma once

#include "store/finding.h"
#include "triage/blame.h"
#include "triage/essence.h"

namespace lanefuzz {

/// Raise it when a finding's operations, traits or clues change, so that campaigns examine theirs
/// again.
constexpr int64_t currentRules = 2;

/// Whether unrelated faults share this symptom, so that only their reduced cases tell them apart.
bool isGeneric(const Judgement &judgement);

/// The finding that a reduced case would be: its id, signature and what its text shows.
/// `pass` is the pass to blame, and `plant` the planted fault without which there is none.
Finding describeCause(const Judged &reduced, llvm::StringRef pass = "", llvm::StringRef plant = "");

/// The same with all that more compiles can tell. Whatever is grouped goes through this.
Finding examineCause(const Judged &reduced, const Blame &blamed, Checker &checker);

/// Whether one patch would fix both, as far as their reduced cases show.
bool sameCause(const Finding &a, const Finding &b);

/// Whether `later` has the cause of `earlier`, and is not just swallowed by it.
bool isRepeatOf(const Finding &later, const Finding &earlier);

/// Whether `earlier`, as `describeCause` gives it, has enough in common with `later` that it may
/// turn out to be its cause once it is examined.
bool mayBeRelated(const Finding &later, const Finding &earlier);

/// Whether `a` must not be hidden behind `b`: wrong code outranks every other verdict, and every
/// other verdict a checker's.
bool outranks(const Finding &a, const Finding &b);

/// Whether `later` is the fault of `earlier` under an unrelated symptom, or another verdict that
/// does not outrank it.
bool isAnotherFaceOf(const Finding &later, const Finding &earlier);

/// Takes from a finding's traits those that say a type is passed, if it fails as well when it is
/// not. Reducing turns operands into arguments, so many a case passes what it only needs to have.
void dropNeedlessPassing(Finding &finding, const Judged &reduced, Checker &checker);

/// Whether a program has what the cause needs, so that its symptom may come from that cause.
bool mayHave(const Essence &program, const Finding &cause);

/// `mayHave` cannot see such a loop, but `without` gives nothing for a program that has none.
bool needsIrreducibleLoop(const Finding &cause);

/// Whether most programs have what the cause needs, and most faults would go if that were taken
/// out.
bool isBroad(const Finding &cause);

/// The program without what the cause needs. Nothing if that cannot be taken out.
std::optional<Case> without(const Case &program, const Finding &cause);

/// The program without the operations and kinds of type that `needs` lacks, unless they use what
/// it has. Nothing if none can be taken out.
std::optional<Case> withOnly(const Case &program, const Essence &needs);

/// One line that tells this way of showing a cause from others: CPU, flags, operations and types.
std::string describeVariant(const Case &reduced);

/// Whether the symptom is a signal with no message.
bool isSignal(llvm::StringRef symptom);

/// Whether llc came down on damage that an earlier pass may have done to the IR or the heap.
bool mayFollowDamage(const Judgement &judgement);

} // namespace lanefuzz
