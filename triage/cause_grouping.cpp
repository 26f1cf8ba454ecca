#include "triage/cause.h"
#include "triage/cause_words.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace lanefuzz {
namespace {

using llvm::StringRef;

bool isTelling(const Finding &finding) { return Key(finding.operations).weight == Weight::Telling; }

bool shareSelector(const Finding &a, const Finding &b) {
  return usesGlobalISel(a.traits) == usesGlobalISel(b.traits);
}

/// Whether it fails where IR becomes machine code, which is also where wrong code with no pass is.
bool failsInSelection(const Finding &finding) {
  StringRef pass = finding.pass;
  return pass.contains("Instruction Selection") || pass == "IRTranslator" ||
         (pass.empty() && finding.verdict == Verdict::WrongCode);
}

/// Without what only steers a branch.
Key keyBeyondBranches(Words operations) {
  if (llvm::is_contained(operations, "br"))
    std::erase_if(operations, [](StringRef each) { return each == "switch" || each == "icmp"; });
  return Key(operations);
}

/// The families of its target intrinsics, such as "buffer", "image" and "sust", if it has no other
/// telling operation. One piece of code lowers a family.
Words intrinsicFamilies(const Finding &finding) {
  std::set<std::string> families;
  for (StringRef operation : Key(finding.operations).operations) {
    if (!operation.consume_front("amdgcn.") && !operation.consume_front("nvvm."))
      return {};
    auto isFamily = [&](StringRef word) { return operation.contains(word); };
    constexpr StringRef wide[] = {"buffer", "lane"};
    const StringRef *family = llvm::find_if(wide, isFamily);
    families.emplace(family != std::end(wide) ? *family : operation.split('.').first);
  }
  return isTelling(finding) ? Words(families.begin(), families.end()) : Words();
}

bool shareIntrinsicFamily(const Finding &a, const Finding &b) {
  return !intrinsicFamilies(a).empty() && intrinsicFamilies(a) == intrinsicFamilies(b);
}

bool alike(const Finding &a, const Finding &b) {
  Key first = keyBeyondBranches(a.operations), second = keyBeyondBranches(b.operations);
  Words rareA = rareTraits(a.traits), rareB = rareTraits(b.traits);
  // `inreg` makes a value uniform, as a constant or a kernel's argument does in another case.
  if (first.operations == second.operations) {
    std::erase(rareA, "inreg");
    std::erase(rareB, "inreg");
    if (rareA == rareB && a.operations == b.operations && !a.operations.empty() &&
        nested(a.traits, b.traits))
      return true;
  }
  // One setting says how wide a conversion may be, in both directions.
  const Words conversions = {"fptosi/fptoui", "lrint", "lround", "sitofp/uitofp"};
  bool oneLowering =
      a.verdict == Verdict::Crash &&
      ((overlap(first.operations, conversions) && overlap(second.operations, conversions)) ||
       shareIntrinsicFamily(a, b));
  if (first.weight == Weight::Telling || second.weight == Weight::Telling)
    return (oneLowering || overlap(first.operations, second.operations)) &&
           (nested(rareA, rareB) || overlap(rareA, rareB));
  if (overlap(passedTraits(rareA), passedTraits(rareB)))
    return true;
  // With nothing telling in it, a case is about its types; failing that, its common operations.
  if (!rareA.empty() || !rareB.empty())
    return !rareA.empty() && !rareB.empty() && nested(rareA, rareB) &&
           llvm::is_contained(rareA, "global") == llvm::is_contained(rareB, "global") &&
           (first.weight != second.weight || first.weight == Weight::Glue ||
            overlap(first.operations, second.operations));
  if (first.weight != second.weight)
    return false;
  if (first.weight == Weight::Common)
    return nested(first.operations, second.operations);
  return nested(a.traits, b.traits) &&
         (nested(first.operations, second.operations) || a.verdict != Verdict::WrongCode) &&
         (a.traits == b.traits || overlap(a.operations, b.operations));
}

/// A specific symptom without the opcode and pass that it names.
StringRef stemOf(const Finding &finding) {
  StringRef symptom = finding.symptom;
  if (finding.verdict == Verdict::Verifier)
    return symptom.split(" after ").first.split(" at ").first;
  if (finding.verdict == Verdict::Assembler)
    return symptom.rsplit(" in ").first.split(" for instruction").first;
  return finding.verdict == Verdict::Crash ? symptom.split(": ").first : symptom;
}

/// The widths and other numbers that a checker's symptom names, sorted.
Words numbersIn(StringRef symptom) {
  Words numbers;
  for (StringRef word : llvm::split(symptom, ' '))
    if (!word.empty() && llvm::isDigit(word[0]))
      numbers.push_back(word.str());
  llvm::sort(numbers);
  return numbers;
}

bool breakOneRule(const Finding &a, const Finding &b) {
  StringRef first = a.symptom, second = b.symptom;
  Words numbers = numbersIn(first);
  if (first.split(':').first != second.split(':').first || numbers.empty() ||
      numbers != numbersIn(second))
    return false;
  if (a.minor)
    return first.split(" after ").first == second.split(" after ").first;
  // Two widths that a selector mixes stay mixed, and show in every kind of copy that a later pass
  // makes. Any other rule is broken by the pass itself, in whatever instruction.
  return a.pass == b.pass || (numbers.size() == 2 && shareSelector(a, b));
}

bool areOneStrayAccess(const Finding &a, const Finding &b) {
  // MIR is always made of the same few opcodes.
  if (a.extension != "ll" || b.extension != "ll")
    return false;
  Words rare = rareTraits(a.traits);
  if (!overlap(rare, b.traits))
    return false;
  // A type that the selector was not written for brings it down wherever that is first looked at.
  if (failsInSelection(a) && failsInSelection(b) && rare == rareTraits(b.traits))
    return true;
  // Freed or overwritten memory brings down whichever pass touches it next.
  if (rare == rareTraits(b.traits) && overlap(rare, {"byref", "byval", "sret"}))
    return true;
  return isTelling(a) && isTelling(b) &&
         (a.pass == b.pass || overlap(Key(a.operations).operations, b.operations));
}

/// Whether two symptoms that differ are one fault, seen at another opcode or pass.
bool differOnlyInPlace(const Finding &a, const Finding &b) {
  // A module with no function crashes in the same place, but outside any pass.
  StringRef frame = StringRef(a.symptom).rsplit(" at ").second;
  if (a.verdict == Verdict::Crash && a.pass.empty() != b.pass.empty() && !frame.empty() &&
      frame == StringRef(b.symptom).rsplit(" at ").second)
    return true;
  if (isSignal(a.symptom) && isSignal(b.symptom))
    return areOneStrayAccess(a, b);
  if (a.verdict == Verdict::Checker)
    return breakOneRule(a, b);
  // A type that a legalizer cannot handle fails as a result here and as an operand there.
  auto isLegalizer = [](StringRef symptom) { return symptom.contains("Do not know how to "); };
  if (isLegalizer(a.symptom) && isLegalizer(b.symptom))
    return shareIntrinsicFamily(a, b) || (!rareTraits(a.traits).empty() && a.traits == b.traits &&
                                          (!isTelling(a) || !isTelling(b) || alike(a, b)));
  if (stemOf(a) != stemOf(b))
    return false;
  // Instruction selection has a pattern for each opcode, and other passes have one piece of code.
  if (a.verdict == Verdict::Verifier && !a.pass.empty() && a.pass == b.pass &&
      !StringRef(a.pass).starts_with("Instruction"))
    return true;
  if (a.pass == b.pass && shareIntrinsicFamily(a, b))
    return true;
  Key key(a.operations);
  Words rare = rareTraits(a.traits);
  // A type that is spelled wrongly is so in every kind of statement.
  if (a.verdict == Verdict::Assembler) {
    std::erase(rare, "global");
    return overlap(rare, b.traits);
  }
  if (rare != rareTraits(b.traits))
    return false;
  if (key.weight == Weight::Telling)
    return key.operations == Key(b.operations).operations;
  return a.verdict == Verdict::Verifier && !rare.empty() && alike(a, b);
}

bool mayShareCulprit(const Finding &a, const Finding &b) {
  if (!a.pass.empty() && !b.pass.empty())
    return a.pass == b.pass;
  // A pass can be pinned down in one case and not in another.
  return shareSelector(a, b) && (a.pass == b.pass || isTelling(a) || isTelling(b));
}

bool areOneMiscompile(const Finding &a, const Finding &b) {
  auto count = [&](StringRef words) {
    return StringRef(a.message).contains(words) + StringRef(b.message).contains(words);
  };
  // A broken calling convention names its cause better than the case's operations do.
  if (count("is outside its parameter") == 2)
    return true;
  if (int clobbering = count("clobbers callee-saved"))
    return clobbering == 2 && (a.target == b.target || (mayShareCulprit(a, b) && alike(a, b)));
  // What a loop computes on its way does not tell why it never ends.
  bool bothLoop = count("is still running") == 2 && !isTelling(a) && !isTelling(b);
  // One miscompile gives a wrong value here and a wrong store there.
  return mayShareCulprit(a, b) && (bothLoop || alike(a, b));
}

/// The traits that say where a value is, which takes a path of its own through the selector.
Words placesOf(const Finding &finding) {
  Words places = passedTraits(finding.traits);
  if (!isTelling(finding) && llvm::is_contained(finding.traits, "buffer pointer"))
    places.emplace_back("buffer pointer");
  return places;
}

} // namespace

bool sameCause(const Finding &a, const Finding &b) {
  if (a.backend != b.backend || a.plant != b.plant || a.verdict != b.verdict || a.minor != b.minor)
    return false;
  if (!a.plant.empty())
    return true;
  if (a.verdict == Verdict::WrongCode)
    return areOneMiscompile(a, b);
  if (a.verdict == Verdict::Hang)
    return a.pass == b.pass && alike(a, b);
  if (a.symptom != b.symptom)
    return differOnlyInPlace(a, b);
  return !isGeneric({a.verdict, a.symptom, "", "", a.minor}) || alike(a, b);
}

bool onlySeemsToHold(const Finding &earlier, const Finding &later) {
  constexpr size_t mostInSmallCase = 3;
  auto isLarge = [](const Finding &finding) {
    return isTelling(finding) && Key(finding.operations).operations.size() > mostInSmallCase;
  };
  return earlier.verdict == Verdict::WrongCode && earlier.plant.empty() && isLarge(earlier) &&
         !isLarge(later);
}

bool isAnotherFaceOf(const Finding &later, const Finding &earlier) {
  if (later.backend != earlier.backend || !later.plant.empty() || !earlier.plant.empty() ||
      later.minor || earlier.minor || later.verdict == Verdict::WrongCode ||
      earlier.verdict == Verdict::Checker || earlier.isSetAside() || !earlier.fixedIn.empty())
    return false;
  // A kind of value that the selector cannot keep in some place fails in many ways.
  if (failsInSelection(later) || failsInSelection(earlier))
    return failsInSelection(later) && failsInSelection(earlier) && shareSelector(later, earlier) &&
           overlap(placesOf(later), placesOf(earlier));

  // Code that one pass broke fails in whatever way the passes after it happen to.
  auto culprit = [](const Finding &f) { return f.brokenBy.empty() ? f.pass : f.brokenBy; };
  bool bothFailInIt =
      later.verdict == earlier.verdict && later.brokenBy.empty() && earlier.brokenBy.empty();
  return !culprit(later).empty() && culprit(later) == culprit(earlier) && !bothFailInIt &&
         isTelling(later) && isTelling(earlier) &&
         overlap(Key(later.operations).operations, earlier.operations) &&
         overlap(rareTraits(later.traits), earlier.traits);
}

} // namespace lanefuzz
