#include "oracles/signature.h"
#include "triage/cause.h"
#include "triage/cause/likeness.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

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
    "No live (segment|subrange)|Live (segment|range)",
    "Illegal (virtual|physical) register for|incorrect register class",
    "Bundled(Pred|Succ)|Missing [A-Za-z]+ flag at BUNDLE",
    "undefined physical register|defs don't dominate",
    "constant bus|uses literal",
    "constant bus|uses more than one literal"};

/// Whether the verifier's two complaints after one pass are about one mistake.
bool breakKindredRules(const Finding &a, const Finding &b) {
  if (stemOf(a) != stemOf(b) &&
      llvm::none_of(kindredMessages, [&](StringRef pattern) { return bothSay(a, b, pattern); }))
    return false;
  // An attribute picks other code within the pass, and each special register is looked after apart.
  return (a.extension == "ll" && shareTellingOperation(a, b)) ||
         (cluesOn(a, "setting") == cluesOn(b, "setting") &&
          cluesOn(a, "register") == cluesOn(b, "register"));
}

bool shareSpecialRegister(const Finding &a, const Finding &b) {
  return shareClue(a, b, "register") && !bothHave(a, b, "register: physical") &&
         !bothHave(a, b, "register: virtual");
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
  // share. A stack that was overwritten names no function.
  if (!failsInSelection(a) && !failsInSelection(b) && shareTargetIntrinsic(a, b) &&
      (a.pass == b.pass || frameOf(a) == frameOf(b) || frameOf(a).empty() || frameOf(b).empty()))
    return true;
  Words rare = rareTraits(a.traits);
  if (!overlap(rare, b.traits) || isLarge(a) || isLarge(b))
    return false;
  // A type that the selector was not written for brings it down wherever that is first looked at.
  if (failsInSelection(a) && failsInSelection(b) && rare == rareTraits(b.traits))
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
    const Words widths = {"odd width", "wide integer"};
    return overlap(rare, b.traits) || (overlap(widths, rare) && overlap(widths, b.traits));
  }
  // One TableGen class declares a form of operands for many opcodes.
  if (bothSay(a, b, " at [A-Z0-9]+_ii after"))
    return true;
  if (rare != rareTraits(b.traits))
    return false;
  if (a.pass == b.pass && !rare.empty() && !(isTelling(a) && isTelling(b)) &&
      shareSpecialRegister(a, b))
    return true;
  if (key.weight == Weight::Telling)
    return key.operations == Key(b.operations).operations &&
           cluesOn(a, "access") == cluesOn(b, "access");
  return a.verdict == Verdict::Verifier && !rare.empty() && alike(a, b);
}

/// Whether two small cases each need a telling operation, or an unusual type, but not the same.
bool differPlainly(const Finding &a, const Finding &b) {
  if (isLarge(a) || isLarge(b) || a.extension != "ll" || b.extension != "ll")
    return false;
  Words rareA = rareTraits(a.traits), rareB = rareTraits(b.traits);
  return (isTelling(a) && isTelling(b) && !shareTellingOperation(a, b)) ||
         (!rareA.empty() && !rareB.empty() && !overlap(rareA, rareB)) ||
         cluesOn(a, "loop").empty() != cluesOn(b, "loop").empty();
}

/// Whether findings for two back ends are in code that these share.
bool areInSharedCode(const Finding &a, const Finding &b) {
  if (a.verdict == Verdict::WrongCode)
    return !a.pass.empty() && a.pass == b.pass && alike(a, b);
  return (!cluesOn(a, "back ends").empty() || !cluesOn(b, "back ends").empty()) &&
         a.symptom == b.symptom && a.operations == b.operations && alike(a, b) &&
         cluesOn(a, "conversion") == cluesOn(b, "conversion");
}

bool areOneHang(const Finding &a, const Finding &b) {
  if (a.pass != b.pass)
    return false;
  Words rare = rareTraits(a.traits);
  // Other passes have few loops, so it takes a plain difference to tell two apart.
  if (!failsInSelection(a))
    return alike(a, b) || (!a.pass.empty() && !differPlainly(a, b));
  // Combines that undo each other on a type do so under any operation.
  return alike(a, b) || shareClue(a, b, "vector") ||
         (!isTelling(a) && !isTelling(b) && !rare.empty() && rare == rareTraits(b.traits));
}

} // namespace

bool sameCause(const Finding &a, const Finding &b) {
  if (a.plant != b.plant || a.verdict != b.verdict || a.minor != b.minor ||
      (a.backend != b.backend && (!a.plant.empty() || !areInSharedCode(a, b))))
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

bool outranks(const Finding &a, const Finding &b) {
  return a.verdict != b.verdict &&
         (a.verdict == Verdict::WrongCode || b.verdict == Verdict::Checker);
}

bool isAnotherFaceOf(const Finding &later, const Finding &earlier) {
  return !outranks(later, earlier) && !earlier.isSetAside() && earlier.fixedIn.empty() &&
         areFacesOfOneFault(later, earlier);
}

bool mayBeRelated(const Finding &later, const Finding &earlier) {
  if (outranks(later, earlier) || later.minor != earlier.minor)
    return false;
  return later.verdict == Verdict::WrongCode || sameCause(later, earlier) ||
         areFacesOfOneFault(later, earlier) ||
         (!failsInSelection(later) && !later.pass.empty() && later.pass == earlier.pass) ||
         shareTellingOperation(later, earlier) || shareIntrinsicFamily(later, earlier) ||
         ((!later.brokenBy.empty() || later.extension == "mir") &&
          overlap(rareTraits(later.traits), earlier.traits));
}

bool isRepeatOf(const Finding &later, const Finding &earlier) {
  // A case that would not shrink has a bit of everything.
  if (earlier.verdict == Verdict::WrongCode && earlier.plant.empty() && isLarge(earlier) &&
      !isLarge(later))
    return false;
  // What a baseline or a fix does for one back end says nothing of the other.
  if (earlier.backend != later.backend && (earlier.isSetAside() || !earlier.fixedIn.empty()))
    return false;
  return sameCause(earlier, later);
}

} // namespace lanefuzz
