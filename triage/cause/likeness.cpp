#include "triage/cause/likeness.h"

#include "oracles/signature.h"

namespace lanefuzz {
namespace {

using llvm::StringRef;

/// Without what only steers a branch.
Key keyBeyondBranches(Words operations) {
  if (llvm::is_contained(operations, "br"))
    std::erase_if(operations, [](StringRef each) { return each == "switch" || each == "icmp"; });
  return Key(operations);
}

/// The operations without the words that pick a sign, a rounding or a mode.
Words kindsOf(Words operations) {
  for (std::string &operation : operations)
    for (StringRef pattern : {"^[su]((mul|div)\\.fix)", "^((amdgcn|nvvm)\\.[^.]+\\.[^.]+)"})
      if (StringRef kind = firstMatch(pattern, operation); !kind.empty())
        operation = kind.str();
  return operations;
}

/// An intrinsic is in the family of its first word, unless it matches one of these.
constexpr std::pair<StringRef, StringRef> wideFamilies[] = {
    {"buffer", "buffer"},
    {"lane", "lane"},
    {"mfma", "mfma"},
    {"wmma", "wmma"},
    {"cvt", "^[a-z]+2[a-z]|^[^.]*x[24]\\.to\\."}};

Words intrinsicFamilies(const Finding &finding) {
  Words families;
  if (!isTelling(finding))
    return families;
  for (StringRef operation : Key(finding.operations).operations) {
    if (!operation.consume_front("amdgcn.") && !operation.consume_front("nvvm."))
      continue;
    const auto *wide =
        llvm::find_if(wideFamilies, [&](auto &each) { return matches(each.second, operation); });
    families.emplace_back(wide != std::end(wideFamilies) ? wide->first
                                                         : operation.split('.').first);
  }
  return families;
}

} // namespace

bool failsInSelection(const Finding &finding) {
  StringRef pass = culpritOf(finding);
  return pass.contains("Instruction Selection") || pass == "IRTranslator" ||
         (pass.empty() && finding.verdict == Verdict::WrongCode);
}

bool bothSay(const Finding &a, const Finding &b, StringRef pattern) {
  return matches(pattern, a.symptom) && matches(pattern, b.symptom);
}

bool shareTellingOperation(const Finding &a, const Finding &b) {
  return isTelling(a) && !isLarge(a) && !isLarge(b) &&
         overlap(Key(a.operations).operations, b.operations);
}

bool bothHave(const Finding &a, const Finding &b, StringRef word) {
  auto has = [&](const Finding &finding) {
    return llvm::is_contained(finding.operations, word) ||
           llvm::is_contained(finding.traits, word) || llvm::is_contained(finding.clues, word);
  };
  return has(a) && has(b);
}

Words cluesOn(const Finding &finding, StringRef topic) {
  Words clues = finding.clues;
  std::erase_if(clues, [&](StringRef clue) { return clue.split(':').first != topic; });
  return clues;
}

bool shareIntrinsicFamily(const Finding &a, const Finding &b) {
  Words first = intrinsicFamilies(a), second = intrinsicFamilies(b);
  return overlap(first, second) && (first == second || (!isLarge(a) && !isLarge(b)));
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
      a.verdict != Verdict::WrongCode &&
      ((overlap(first.operations, conversions) && overlap(second.operations, conversions)) ||
       shareIntrinsicFamily(a, b));
  if (first.weight == Weight::Telling || second.weight == Weight::Telling)
    return (oneLowering || overlap(kindsOf(first.operations), kindsOf(second.operations))) &&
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

} // namespace lanefuzz
