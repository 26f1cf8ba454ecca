#include "oracles/execute.h"
#include "oracles/signature.h"
#include "triage/cause/likeness.h"

namespace lanefuzz {
namespace {

using llvm::StringRef;

bool blamesMachinePass(const Finding &finding) {
  return llvm::is_contained(finding.clues, "blamed: machine pass");
}

bool mayShareCulprit(const Finding &a, const Finding &b) {
  if (!a.pass.empty() && !b.pass.empty())
    return a.pass == b.pass;
  // The selector's code was right in one, and wrong in the other.
  if (blamesMachinePass(a) || blamesMachinePass(b))
    return false;
  // An IR pass can be pinned down in one case and not in another.
  return shareSelector(a, b) && (a.pass == b.pass || isTelling(a) || isTelling(b));
}

/// Whether they have an operation in common that does more than carry a value.
bool shareWork(const Finding &a, const Finding &b) {
  return llvm::any_of(a.operations, [&](StringRef operation) {
    return weightOf(operation) != Weight::Glue && llvm::is_contained(b.operations, operation);
  });
}

/// Whether the code for one has an idiom of which the other is no case, whatever their operations.
bool differInIdiom(const Finding &a, const Finding &b) {
  Words first = cluesOn(a, "idiom"), second = cluesOn(b, "idiom");
  Key keyA(a.operations), keyB(b.operations);
  if (!shareClue(a, b, "code") || overlap(first, second) || keyA.weight != keyB.weight ||
      keyA.weight == Weight::Glue || keyA.operations == keyB.operations)
    return false;
  // Packing and dividing use idioms along the way.
  if (bothHave(a, b, "vector") || bothHave(a, b, "br"))
    return false;
  if (!first.empty() && !second.empty() && keyA.weight == Weight::Common)
    return true;
  // An idiom stands for several operations, and a fault in just one of them, or in one that needs
  // yet others, is another fault.
  auto goesBeyond = [](const Words &idiom, const Words &other) {
    return idiom.size() > other.size() + std::ranges::includes(idiom, other);
  };
  return (!first.empty() && goesBeyond(keyA.operations, keyB.operations)) ||
         (!second.empty() && goesBeyond(keyB.operations, keyA.operations));
}

/// Whether just one touches memory, so that a pointer in the other only takes up registers.
bool differInAccess(const Finding &a, const Finding &b) {
  auto accesses = [](const Finding &finding) {
    return isTelling(finding) || overlap(finding.operations, {"load", "store", "getelementptr"});
  };
  return bothHave(a, b, "buffer pointer") && accesses(a) != accesses(b);
}

/// Whether one is about control flow and the other not, and all that they share is a uniform value.
bool shareOnlyUniformity(const Finding &a, const Finding &b) {
  auto branches = [](const Finding &finding) {
    return llvm::is_contained(finding.operations, "br");
  };
  const Words uniform = {"inreg"};
  return branches(a) != branches(b) && !shareWork(a, b) &&
         (rareTraits(a.traits) == uniform || rareTraits(b.traits) == uniform);
}

/// Whether just one needs a loop, and they have only common operations, as any loop's counter is.
bool differInLooping(const Finding &a, const Finding &b) {
  auto isStraight = [](const Finding &finding) {
    return finding.extension == "ll" && !llvm::is_contained(finding.operations, "br");
  };
  return !isTelling(a) && !isTelling(b) &&
         ((!cluesOn(a, "loop").empty() && isStraight(b)) ||
          (!cluesOn(b, "loop").empty() && isStraight(a)));
}

/// Whether just one needs a kind of vector to be passed, which takes a path of its own.
bool differInPassing(const Finding &a, const Finding &b) {
  return !isTelling(a) && !isTelling(b) &&
         passedTraits(a.traits).empty() != passedTraits(b.traits).empty();
}

/// Whether just one feeds an unsigned division from a sign extension. The other's operands are
/// small, and its own only look so.
bool differInSign(const Finding &a, const Finding &b) {
  const Words extending = {"ashr", "sext"};
  return bothHave(a, b, "udiv/urem") &&
         overlap(a.operations, extending) != overlap(b.operations, extending);
}

/// Whether `other` has the value that `plain` only adds to, and hands it to something rarer.
bool usesSameValue(const Finding &plain, const Finding &other) {
  Words value = plain.operations;
  // Most cases have these, whatever their value is.
  std::erase_if(value, [](StringRef each) {
    return matches("^(f?add|load|store|getelementptr|addrspacecast|br|phi|call)$", each);
  });
  auto isInOther = [&](StringRef each) { return llvm::is_contained(other.operations, each); };
  auto isWorkInOther = [&](StringRef each) {
    return weightOf(each) != Weight::Glue && isInOther(each);
  };
  return !isTelling(plain) && !value.empty() &&
         (llvm::all_of(value, isInOther) || llvm::any_of(value, isWorkInOther));
}

/// Whether one pass is to blame for both, for work that it does alike on any type.
bool areOneRewrite(const Finding &a, const Finding &b) {
  if (a.pass.empty() || a.pass != b.pass)
    return false;
  if (shareClue(a, b, "breach") || shareClue(a, b, "rejected") || bothHave(a, b, "AGPR"))
    return true;
  if (a.extension != "ll" || b.extension != "ll")
    return false;
  // A machine pass has many folds, and may only have opened the way for a later one.
  if (blamesMachinePass(a))
    return a.traits == b.traits &&
           (isTelling(a) || isTelling(b) ? usesSameValue(a, b) || usesSameValue(b, a)
                                         : shareWork(a, b));
  return bothHave(a, b, "br") || shareIntrinsicFamily(a, b) || (!isTelling(a) && !isTelling(b));
}

/// Whether both need one shape of control flow, so that what they compute only makes it show.
bool shareControlFlow(const Finding &a, const Finding &b) {
  if ((!a.pass.empty() && !b.pass.empty()) || isLarge(a) || isLarge(b))
    return false;
  // At -O0 both selectors leave a loop's masks to the same passes.
  if (bothHave(a, b, "cure: level") && !isTelling(a) && !isTelling(b) && shareClue(a, b, "loop") &&
      cluesOn(a, "loop") == cluesOn(b, "loop") && cluesOn(a, "edges") == cluesOn(b, "edges"))
    return true;
  if (!shareSelector(a, b))
    return false;
  if (llvm::is_contained(a.operations, "callbr") || llvm::is_contained(b.operations, "callbr"))
    return bothHave(a, b, "callbr");
  // Code that takes a branch's two edges for one has a fault of its own.
  if (bothHave(a, b, "loop: irreducible"))
    return cluesOn(a, "edges") == cluesOn(b, "edges");
  if (!bothHave(a, b, "phi") || cluesOn(a, "loop") != cluesOn(b, "loop"))
    return false;
  return bothHave(a, b, "switch") || (a.pass == b.pass && usesGlobalISel(a.traits));
}

/// Whether both need a value in one place or form that the selector gets wrong under any operation.
bool shareBrokenPlace(const Finding &a, const Finding &b) {
  if (!shareSelector(a, b) || a.pass != b.pass || isLarge(a) || isLarge(b))
    return false;
  if (shareClue(a, b, "stack") || shareClue(a, b, "access") || shareClue(a, b, "breach") ||
      (shareClue(a, b, "mode") && shareWork(a, b)))
    return true;
  // GlobalISel takes vectors apart into register halves in one place.
  if (usesGlobalISel(a.traits) && bothHave(a, b, "vector") &&
      bothHave(a, b, "cure: register halves"))
    return true;
  // What a case computes only sets the pressure under which the allocator goes wrong.
  if (bothHave(a, b, "cure: allocator"))
    return true;
  // A case keeps such a trait only if it is right when the vector is not passed.
  if (overlap(passedTraits(a.traits), b.traits))
    return true;
  // One that has nothing else shows that the place is enough.
  if (isTelling(a) && isTelling(b))
    return false;
  return shareClue(a, b, "packed") ||
         (!isTelling(a) && !isTelling(b) && bothHave(a, b, "buffer pointer") &&
          bothHave(a, b, "aggregate"));
}

/// Whether the selector makes one idiom of operations that both have.
bool shareIdiom(const Finding &a, const Finding &b) {
  return shareSelector(a, b) && a.pass == b.pass && !isTelling(a) && !isTelling(b) &&
         shareClue(a, b, "idiom") && shareWork(a, b);
}

} // namespace

bool areOneMiscompile(const Finding &a, const Finding &b) {
  auto count = [&](StringRef words) {
    return StringRef(a.message).contains(words) + StringRef(b.message).contains(words);
  };
  // A broken calling convention names its cause better than the case's operations do.
  auto missesParameter = [](const Finding &finding) {
    return StringRef(finding.message).contains("is outside its parameter") ||
           (finding.pass.empty() && !isTelling(finding) && !passedTraits(finding.traits).empty());
  };
  if (count("is outside its parameter") && missesParameter(a) && missesParameter(b))
    return true;
  if (int clobbering = clobbersSavedRegister(a.message) + clobbersSavedRegister(b.message))
    return clobbering == 2 && (a.target == b.target || (mayShareCulprit(a, b) && alike(a, b)));
  // A checker has seen what goes wrong in one, and it does not in the other.
  if (cluesOn(a, "breach").empty() != cluesOn(b, "breach").empty() && !bothHave(a, b, "AGPR"))
    return false;
  // Initializers are printed by kind, whatever their types and whatever reads them.
  Words printedA = cluesOn(a, "initializer"), printedB = cluesOn(b, "initializer");
  if (!printedA.empty() && !printedB.empty() && a.pass == b.pass && shareSelector(a, b) &&
      !(isTelling(a) && isTelling(b)))
    return printedA == printedB;
  if (areOneRewrite(a, b) || shareControlFlow(a, b) || shareBrokenPlace(a, b) || shareIdiom(a, b))
    return true;
  // What a loop computes on its way does not tell why it never ends.
  bool bothLoop = count("is still running") == 2 && !isTelling(a) && !isTelling(b);
  // One miscompile gives a wrong value here and a wrong store there.
  return mayShareCulprit(a, b) &&
         (bothLoop || (alike(a, b) && !differInIdiom(a, b) && !differInLooping(a, b) &&
                       !shareOnlyUniformity(a, b) && !differInAccess(a, b) &&
                       !differInPassing(a, b) && !differInSign(a, b)));
}

} // namespace lanefuzz
