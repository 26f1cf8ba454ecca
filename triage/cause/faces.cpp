#include "triage/cause.h"
#include "triage/cause/likeness.h"

namespace lanefuzz {
namespace {

using llvm::StringRef;

/// Whether both need one thing that the back end has no way to do, and that fails at any stage.
bool shareOneGap(const Finding &a, const Finding &b) {
  // A trap computes nothing, so a case that needs one needs the way that it splits its block.
  if (bothHave(a, b, "trap") && bothHave(a, b, "br") && !isLarge(a) && !isLarge(b))
    return true;
  // The structurizer takes no `callbr`, and the verifier's complaints are about what comes after
  // it.
  if (bothHave(a, b, "callbr") && a.verdict != Verdict::Verifier &&
      b.verdict != Verdict::Verifier && !isLarge(a) && !isLarge(b))
    return true;
  if (shareClue(a, b, "access") || (shareClue(a, b, "convention") && shareClue(a, b, "frame")) ||
      (bothSay(a, b, "(VGPR|vector register) to SGPR") && bothHave(a, b, "inreg") &&
       cluesOn(a, "frame") == cluesOn(b, "frame")))
    return true;
  // The printer overruns its buffer, and anything may come down later.
  auto needsNoOperation = [](const Finding &f) {
    return !isTelling(f) || (isSignal(f.symptom) && !failsInSelection(f));
  };
  if (bothHave(a, b, "initializer: packed elements") && needsNoOperation(a) && needsNoOperation(b))
    return true;
  if (isTelling(a) || isTelling(b))
    return false;
  // An access that cannot be made stops the selector, or comes out as one that does not exist.
  bool bothAreLoud = a.verdict != Verdict::WrongCode && b.verdict != Verdict::WrongCode;
  return shareClue(a, b, "convention") || (bothAreLoud && a.verdict != b.verdict &&
                                           shareClue(a, b, "packed") && a.traits == b.traits);
}

/// Whether one operation, or any, on one kind of type stops the selector in both, at whatever step.
bool failInOneLowering(const Finding &a, const Finding &b) {
  if (a.verdict != Verdict::Crash || b.verdict != Verdict::Crash)
    return false;
  if (!isTelling(a) && !isTelling(b))
    return bothHave(a, b, "odd length") &&
           (bothHave(a, b, "odd elements") || bothHave(a, b, "sub-byte elements"));
  // A type's extending loads and truncating stores are declared together.
  const Words resizing = {"fpext", "fptrunc"};
  Words first = Key(a.operations).operations, second = Key(b.operations).operations;
  if (std::ranges::includes(resizing, first) && std::ranges::includes(resizing, second))
    return a.traits == b.traits && !rareTraits(a.traits).empty();
  return first == second && overlap(rareTraits(a.traits), b.traits);
}

/// Whether both need a kind of value in one place, which takes a path of its own through the
/// selector.
bool sharePlace(const Finding &a, const Finding &b) {
  return overlap(passedTraits(a.traits), b.traits) ||
         (!isTelling(a) && !isTelling(b) && bothHave(a, b, "buffer pointer") &&
          a.traits == b.traits);
}

/// Whether a checker has one thing against both, be that their verdict or what led to it.
bool shareBreach(const Finding &a, const Finding &b) {
  auto breachOf = [](const Finding &finding) {
    return finding.verdict == Verdict::Checker ? Words{"breach: " + finding.symptom}
                                               : cluesOn(finding, "breach");
  };
  return overlap(breachOf(a), breachOf(b));
}

/// Whether the case that the verifier stopped goes on to fail as the other does.
bool goesOnToBe(const Finding &stopped, const Finding &other) {
  Words outcome = cluesOn(stopped, "unverified");
  if (outcome.empty() || !shareSelector(stopped, other))
    return false;
  auto [verdict, symptom] = StringRef(outcome[0]).split(": ").second.split(": ");
  if (verdict != name(other.verdict))
    return false;
  // Broken code of any kind ends in the same few ways, so the cases must be alike too.
  if (other.verdict == Verdict::WrongCode)
    return shareTellingOperation(stopped, other) &&
           Key(stopped.operations).operations == Key(other.operations).operations &&
           rareTraits(stopped.traits) == rareTraits(other.traits);
  return symptom == other.symptom &&
         ((isSignal(symptom) && symptom.contains(" at ")) || alike(stopped, other));
}

/// Whether the assembler says of a miscompiled case what it says of the other.
bool isRejectedLike(const Finding &miscompile, const Finding &other) {
  return other.verdict == Verdict::Assembler &&
         llvm::is_contained(miscompile.clues, "rejected: " + other.symptom);
}

/// A signal may stay by chance when the attribute that leads to it is taken out.
bool hasUnknownSettings(const Finding &finding) {
  return isSignal(finding.symptom) && cluesOn(finding, "setting").empty();
}

/// Code that one pass broke fails in whatever way the passes after it happen to.
bool areBrokenByOnePass(const Finding &a, const Finding &b) {
  if (culpritOf(a).empty() || culpritOf(a) != culpritOf(b))
    return false;
  // Stale live ranges bring down the pass itself, or are left for the verifier.
  if (bothSay(a, b, "No live (segment|subrange)| at Live(Range|Interval)"))
    return cluesOn(a, "setting") == cluesOn(b, "setting") || hasUnknownSettings(a) ||
           hasUnknownSettings(b);
  // MIR is always made of the same few opcodes, but few folds are for AGPRs.
  if (a.extension == "mir" || b.extension == "mir")
    return bothHave(a, b, "AGPR");
  bool bothFailInIt = a.verdict == b.verdict && a.brokenBy.empty() && b.brokenBy.empty();
  bool stray = isSignal(a.symptom) || isSignal(b.symptom);
  bool shareType = overlap(rareTraits(a.traits), b.traits);
  // Freed memory shows in whatever uses it next.
  if (!a.brokenBy.empty() && !b.brokenBy.empty() && stray &&
      (shareType || shareIntrinsicFamily(a, b)))
    return true;
  // Debug values trip a pass in places of their own.
  return !bothFailInIt && cluesOn(a, "debug") == cluesOn(b, "debug") && isTelling(a) &&
         isTelling(b) && overlap(Key(a.operations).operations, b.operations) &&
         (shareType || stray);
}

} // namespace

bool areFacesOfOneFault(const Finding &a, const Finding &b) {
  if (a.backend != b.backend || !a.plant.empty() || !b.plant.empty() || a.minor || b.minor ||
      (a.verdict == Verdict::WrongCode && b.verdict == Verdict::WrongCode) ||
      (a.verdict == Verdict::Checker && b.verdict == Verdict::Checker))
    return false;
  if (shareBreach(a, b) || isRejectedLike(a, b) || isRejectedLike(b, a))
    return true;
  // Selection breaks a checker's rules in many programs, whatever else is wrong with them.
  if (a.verdict == Verdict::Checker || b.verdict == Verdict::Checker)
    return !failsInSelection(a) && areBrokenByOnePass(a, b);
  if (goesOnToBe(a, b) || goesOnToBe(b, a) || (shareSelector(a, b) && shareOneGap(a, b)))
    return true;
  // An optional pass has one piece of code for a family of intrinsics.
  if (shareClue(a, b, "pass") && shareIntrinsicFamily(a, b))
    return true;
  // A kind of value that the selector cannot keep in some place fails in many ways.
  if (failsInSelection(a) || failsInSelection(b))
    return failsInSelection(a) && failsInSelection(b) && shareSelector(a, b) &&
           (sharePlace(a, b) || failInOneLowering(a, b));
  return areBrokenByOnePass(a, b);
}

} // namespace lanefuzz
