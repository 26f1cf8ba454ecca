#include "oracles/signature.h"
#include "triage/cause.h"
#include "triage/cause/likeness.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

/// Whether it fails where IR becomes machine code, which is also where wrong code with no pass is.
bool failsInSelection(const Finding &finding) {
  StringRef pass = finding.pass;
  return pass.contains("Instruction Selection") || pass == "IRTranslator" ||
         (pass.empty() && finding.verdict == Verdict::WrongCode);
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

/// An assembler's complaint without the instruction, modifier or type that it quotes.
std::string unquotedStemOf(const Finding &finding) {
  std::string words;
  for (StringRef rest = stemOf(finding); !rest.empty();
       rest = rest.split('\'').second.split('\'').second)
    words += rest.split('\'').first;
  return words;
}

/// An assembler's complaint without signs, and with a return value as one more parameter.
std::string plainComplaint(std::string symptom) {
  std::erase(symptom, '-');
  static const llvm::Regex returnValue("retval");
  return returnValue.sub("param", symptom);
}

/// Verifier messages that are one mistake of a pass, met at another kind of operand.
constexpr StringRef kindredMessages[] = {
    "No live (segment|subrange)|Live (segment|range)|Defining instruction does not modify",
    "Illegal (virtual|physical) register for|incorrect register class",
    "Bundled(Pred|Succ)|Missing [A-Za-z]+ flag at BUNDLE",
    "undefined physical register|defs don't dominate",
    "constant bus|uses (more than one )?literal"};

bool bothSay(const Finding &a, const Finding &b, StringRef pattern) {
  return matches(pattern, a.symptom) && matches(pattern, b.symptom);
}

bool breakKindredRules(const Finding &a, const Finding &b) {
  return stemOf(a) == stemOf(b) ||
         llvm::any_of(kindredMessages, [&](StringRef pattern) { return bothSay(a, b, pattern); });
}

/// Whether an assembler's two complaints are about the code for one intrinsic, or are one complaint
/// about a family.
bool rejectOneLowering(const Finding &a, const Finding &b) {
  if (plainComplaint(a.symptom) == plainComplaint(b.symptom))
    return true;
  return shareIntrinsicFamily(a, b) &&
         (unquotedStemOf(a) == unquotedStemOf(b) ||
          Key(a.operations).operations == Key(b.operations).operations);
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

/// The function that a signal came in, or empty.
StringRef frameOf(const Finding &finding) {
  return StringRef(finding.symptom).rsplit(" at ").second;
}

bool shareTargetIntrinsic(const Finding &a, const Finding &b) {
  return isTelling(a) && llvm::any_of(Key(a.operations).operations, [&](StringRef operation) {
           return matches("^(amdgcn|nvvm)\\.", operation) &&
                  llvm::is_contained(b.operations, operation);
         });
}

bool areOneStrayAccess(const Finding &a, const Finding &b) {
  // What the stray access meets decides on the signal.
  auto place = [](StringRef symptom) { return symptom.split(' ').second; };
  if (place(a.symptom).contains(" at ") && place(a.symptom) == place(b.symptom))
    return true;
  // MIR is always made of the same few opcodes.
  if (a.extension != "ll" || b.extension != "ll")
    return false;
  // Past selection, few passes treat an intrinsic apart, each in one piece of code that others
  // share.
  if (!failsInSelection(a) && !failsInSelection(b) && shareTargetIntrinsic(a, b) &&
      ((!a.pass.empty() && a.pass == b.pass) || (!frameOf(a).empty() && frameOf(a) == frameOf(b))))
    return true;
  Words rare = rareTraits(a.traits);
  if (!overlap(rare, b.traits))
    return false;
  // A type that the selector was not written for brings it down wherever that is first looked at.
  if (failsInSelection(a) && failsInSelection(b) && rare == rareTraits(b.traits))
    return true;
  // Freed or overwritten memory brings down whichever pass touches it next.
  if (bothHave(a, b, "byval") || bothHave(a, b, "byref") || bothHave(a, b, "sret"))
    return true;
  // Instruction selection is too large for the pass alone to say much.
  bool onePlace = a.pass == b.pass && (!failsInSelection(a) || shareClue(a, b, "vector"));
  return isTelling(a) && isTelling(b) &&
         (onePlace || overlap(Key(a.operations).operations, b.operations));
}

/// Whether two symptoms that differ are one fault, seen at another opcode or pass.
bool differOnlyInPlace(const Finding &a, const Finding &b) {
  // A module with no function crashes in the same place, but outside any pass.
  if (a.verdict == Verdict::Crash && a.pass.empty() != b.pass.empty() && !frameOf(a).empty() &&
      frameOf(a) == frameOf(b))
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
  if (a.verdict == Verdict::Assembler && rejectOneLowering(a, b))
    return true;
  // The allocator gives up in several ways.
  if (bothSay(a, b, "ran out of registers|register allocation failed"))
    return true;
  // Instruction selection has a pattern for each opcode, and other passes have one piece of code.
  if (a.verdict == Verdict::Verifier && !a.pass.empty() && a.pass == b.pass &&
      !StringRef(a.pass).starts_with("Instruction") && breakKindredRules(a, b))
    return true;
  if (stemOf(a) != stemOf(b))
    return false;
  // A convention's frame is wrong for whichever instruction uses it first.
  if (a.verdict == Verdict::Verifier && shareClue(a, b, "convention"))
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

bool areOneHang(const Finding &a, const Finding &b) {
  if (a.pass != b.pass)
    return false;
  // Combines that undo each other on a type do so under any operation. Other passes have few loops.
  if (!failsInSelection(a))
    return !a.pass.empty() || alike(a, b);
  Words rare = rareTraits(a.traits);
  return alike(a, b) || shareClue(a, b, "vector") ||
         (!isTelling(a) && !isTelling(b) && !rare.empty() && rare == rareTraits(b.traits));
}

/// Whether both need one thing that the back end has no way to do, and that fails at any stage.
bool shareOneGap(const Finding &a, const Finding &b) {
  // A trap computes nothing, so a case that needs one needs the way that it splits its block.
  if (bothHave(a, b, "trap") && bothHave(a, b, "br") && !isLarge(a) && !isLarge(b))
    return true;
  if (shareClue(a, b, "atomic") || (shareClue(a, b, "convention") && shareClue(a, b, "frame")) ||
      (bothSay(a, b, "(VGPR|vector register) to SGPR") && bothHave(a, b, "inreg") &&
       cluesOn(a, "frame") == cluesOn(b, "frame")))
    return true;
  return !isTelling(a) && !isTelling(b) &&
         (bothHave(a, b, "initializer: packed elements") || shareClue(a, b, "convention"));
}

/// Whether one operation, or any, on one kind of type stops the selector in both, at whatever step.
bool failInOneLowering(const Finding &a, const Finding &b) {
  if (a.verdict != Verdict::Crash || b.verdict != Verdict::Crash)
    return false;
  if (!isTelling(a) && !isTelling(b))
    return bothHave(a, b, "odd length") &&
           (bothHave(a, b, "odd elements") || bothHave(a, b, "sub-byte elements"));
  return Key(a.operations).operations == Key(b.operations).operations &&
         overlap(rareTraits(a.traits), b.traits);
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
    return areOneHang(a, b);
  if (a.symptom != b.symptom)
    return differOnlyInPlace(a, b);
  return !isGeneric({a.verdict, a.symptom, "", "", a.minor}) || alike(a, b);
}

bool onlySeemsToHold(const Finding &earlier, const Finding &later) {
  return earlier.verdict == Verdict::WrongCode && earlier.plant.empty() && isLarge(earlier) &&
         !isLarge(later);
}

bool isAnotherFaceOf(const Finding &later, const Finding &earlier) {
  if (later.backend != earlier.backend || !later.plant.empty() || !earlier.plant.empty() ||
      later.minor || earlier.minor || later.verdict == Verdict::WrongCode ||
      earlier.verdict == Verdict::Checker || earlier.isSetAside() || !earlier.fixedIn.empty())
    return false;
  if (shareSelector(later, earlier) && shareOneGap(later, earlier))
    return true;
  // A kind of value that the selector cannot keep in some place fails in many ways.
  if (failsInSelection(later) || failsInSelection(earlier))
    return failsInSelection(later) && failsInSelection(earlier) && shareSelector(later, earlier) &&
           (overlap(placesOf(later), placesOf(earlier)) || failInOneLowering(later, earlier));

  // Code that one pass broke fails in whatever way the passes after it happen to.
  auto culprit = [](const Finding &f) { return f.brokenBy.empty() ? f.pass : f.brokenBy; };
  bool bothFailInIt =
      later.verdict == earlier.verdict && later.brokenBy.empty() && earlier.brokenBy.empty();
  if (culprit(later).empty() || culprit(later) != culprit(earlier))
    return false;
  // Stale live ranges bring down the pass itself, or are left for the verifier.
  if (bothSay(later, earlier, "No live (segment|subrange)| at Live(Range|Interval)"))
    return true;
  return !bothFailInIt && isTelling(later) && isTelling(earlier) &&
         overlap(Key(later.operations).operations, earlier.operations) &&
         (overlap(rareTraits(later.traits), earlier.traits) ||
          (later.extension == "ll" && (isSignal(later.symptom) || isSignal(earlier.symptom))));
}

} // namespace lanefuzz
