#include "triage/cause.h"

#include "core/files.h"
#include "store/quoting.h"
#include "triage/reductions/reductions.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;
using Words = std::vector<std::string>;

/// Parts of symptoms that many places in LLVM end in.
constexpr StringRef sharedEndings[] = {"unsupported library call", "Do not know how to",
                                       "no libcall available", "illegal VGPR to SGPR copy"};

bool isGeneric(Verdict verdict, StringRef symptom, bool minor) {
  return !minor && (verdict == Verdict::WrongCode || verdict == Verdict::Hang ||
                    llvm::any_of(sharedEndings, [&](StringRef e) { return symptom.contains(e); }));
}

/// The operations that say most about a cause.
struct Key {
  Weight weight = Weight::Glue;
  Words operations;

  explicit Key(const Words &all) {
    for (const std::string &operation : all)
      weight = std::max(weight, weightOf(operation));
    llvm::copy_if(all, std::back_inserter(operations),
                  [&](StringRef operation) { return weightOf(operation) == weight; });
  }
};

bool overlap(const Words &a, const Words &b) { return std::ranges::find_first_of(a, b) != a.end(); }

bool nested(const Words &a, const Words &b) {
  return std::ranges::includes(a, b) || std::ranges::includes(b, a);
}

/// Without the traits that come along with many others.
Words rareTraits(Words traits) {
  std::erase(traits, "vector");
  std::erase(traits, "aggregate");
  std::erase(traits, "GlobalISel");
  return traits;
}

Words passedTraits(Words traits) {
  std::erase_if(traits, [](StringRef trait) { return !trait.ends_with(" passed"); });
  return traits;
}

bool alike(const Finding &a, const Finding &b) {
  Key first(a.operations), second(b.operations);
  Words rareA = rareTraits(a.traits), rareB = rareTraits(b.traits);
  // One setting says how wide a conversion may be, in both directions.
  const Words conversions = {"fptosi/fptoui", "sitofp/uitofp"};
  bool bothConvert = a.verdict == Verdict::Crash && overlap(first.operations, conversions) &&
                     overlap(second.operations, conversions);
  if (first.weight == Weight::Telling || second.weight == Weight::Telling)
    return (bothConvert || overlap(first.operations, second.operations)) &&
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
  return a.traits == b.traits ||
         (nested(a.traits, b.traits) && overlap(a.operations, b.operations));
}

/// A specific symptom without the opcode and pass that it names.
StringRef stemOf(const Finding &finding) {
  StringRef symptom = finding.symptom;
  if (finding.verdict == Verdict::Verifier)
    return symptom.split(" after ").first.split(" at ").first;
  if (finding.verdict == Verdict::Assembler)
    return symptom.rsplit(" in ").first;
  return finding.verdict == Verdict::Crash ? symptom.split(": ").first : symptom;
}

/// The widths and other numbers that a checker's symptom names, sorted.
Words numbersIn(StringRef symptom) {
  Words numbers;
  for (StringRef word : llvm::split(symptom, ' '))
    if (!word.empty() && llvm::all_of(word, llvm::isDigit))
      numbers.push_back(word.str());
  llvm::sort(numbers);
  return numbers;
}

/// Whether two specific symptoms that differ are one fault, seen at another opcode or pass.
bool differOnlyInPlace(const Finding &a, const Finding &b) {
  // A module with no function crashes in the same place, but outside any pass.
  StringRef frame = StringRef(a.symptom).rsplit(" at ").second;
  if (a.verdict == Verdict::Crash && a.pass.empty() != b.pass.empty() && !frame.empty() &&
      frame == StringRef(b.symptom).rsplit(" at ").second)
    return true;
  // Freed or overwritten memory brings down whichever pass touches it next.
  if (isSignal(a.symptom) && isSignal(b.symptom))
    return Key(a.operations).weight == Weight::Telling &&
           (a.pass == b.pass || overlap(Key(a.operations).operations, b.operations)) &&
           overlap(rareTraits(a.traits), b.traits);
  // A pass that mixes two widths does so in every kind of copy.
  if (a.verdict == Verdict::Checker)
    return a.pass == b.pass && !numbersIn(a.symptom).empty() &&
           numbersIn(a.symptom) == numbersIn(b.symptom) &&
           StringRef(a.symptom).split(':').first == StringRef(b.symptom).split(':').first;
  // A type that a legalizer cannot handle fails as a result here and as an operand there.
  auto verb = [](StringRef symptom) {
    return symptom.split("Do not know how to ").second.split(' ').first;
  };
  if (!verb(a.symptom).empty() && verb(a.symptom) == verb(b.symptom))
    return !rareTraits(a.traits).empty() && a.traits == b.traits;
  if (stemOf(a) != stemOf(b))
    return false;
  // Instruction selection has a pattern for each opcode, and other passes have one piece of code.
  if (a.verdict == Verdict::Verifier && !a.pass.empty() && a.pass == b.pass &&
      !StringRef(a.pass).starts_with("Instruction"))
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

/// A broken calling convention names its cause better than the case's operations do.
bool breakOneConvention(const Finding &a, const Finding &b) {
  auto both = [&](StringRef words) {
    return StringRef(a.message).contains(words) && StringRef(b.message).contains(words);
  };
  return both("is outside its parameter") ||
         (both("clobbers callee-saved") && a.target == b.target);
}

bool mayShareCulprit(const Finding &a, const Finding &b) {
  if (!a.pass.empty() && !b.pass.empty())
    return a.pass == b.pass;
  // A pass can be pinned down in one case and not in another.
  auto selector = [](const Finding &f) { return llvm::is_contained(f.traits, "GlobalISel"); };
  return selector(a) == selector(b) &&
         (a.pass == b.pass || Key(a.operations).weight == Weight::Telling);
}

std::string slugOf(StringRef text) {
  constexpr size_t longest = 56;
  std::string slug;
  for (char c : text) {
    if (llvm::isAlnum(c))
      slug += llvm::toLower(c);
    else if (!slug.empty() && slug.back() != '-')
      slug += '-';
  }
  if (slug.size() > longest)
    slug.resize(std::min(longest, slug.rfind('-', longest)));
  return StringRef(slug).rtrim('-').str();
}

/// What marks the instructions that the cause needs: operations, or else traits.
Essence marksOf(const Finding &cause) {
  Key key(cause.operations);
  Words rare = rareTraits(cause.traits);
  if (key.weight == Weight::Telling || rare.empty())
    return {.operations = key.operations};
  Words passed = passedTraits(rare);
  return {.traits = passed.empty() ? rare : passed};
}

} // namespace

bool isSignal(StringRef symptom) { return symptom.starts_with("SIG"); }

bool isGeneric(const Judgement &judgement) {
  return isGeneric(judgement.verdict, judgement.signature, judgement.minor);
}

Finding describeCause(const Judged &reduced, StringRef pass, StringRef plant) {
  const Judgement &judgement = reduced.judgement;
  Essence essence = essenceOf(reduced.program.body, reduced.program.language);
  Target target = reduced.program.target().value_or(Target());
  if (reduced.program.enables("global-isel"))
    essence.traits.insert(essence.traits.begin(), "GlobalISel");
  Finding finding{.verdict = judgement.verdict,
                  .signature = judgement.signature,
                  .symptom = judgement.signature,
                  .message = judgement.message,
                  .backend = target.backend,
                  .target = target.cpu,
                  .pass = pass.empty() ? judgement.pass : pass.str(),
                  .operations = essence.operations,
                  .traits = essence.traits,
                  .minor = judgement.minor,
                  .plant = plant.str(),
                  .extension = reduced.program.extension().str()};

  Words marks;
  if (isGeneric(judgement) && plant.empty()) {
    marks = Key(essence.operations).operations;
    for (const std::string &trait : essence.traits)
      if (!llvm::is_contained(essence.traits, trait + " passed"))
        marks.push_back(trait);
    // A case that would not shrink holds too much to name.
    constexpr size_t mostMarks = 8;
    if (marks.size() > mostMarks) {
      marks.resize(mostMarks - 1);
      marks.emplace_back("...");
    }
    if (!marks.empty())
      finding.signature += " [" + llvm::join(marks, ", ") + "]";
    if (judgement.verdict == Verdict::WrongCode && !finding.pass.empty())
      finding.signature += " in " + finding.pass;
  }
  if (!plant.empty())
    finding.signature += " (planted " + finding.plant + ")";

  // Most symptoms begin with the verdict or the back end, which the id has already.
  StringRef words = finding.symptom;
  for (StringRef lead : {name(finding.verdict), name(finding.backend), StringRef("LLVM ERROR"),
                         StringRef("Bad machine code")})
    if (words.consume_front(lead))
      words = words.ltrim(": ");
  std::string lead =
      (name(finding.backend) + " " + name(finding.verdict) + " " + plant + " ").str();
  finding.id = slugOf(lead + llvm::join(marks, " ") + " " + words.str()) + "-" +
               contentHash(lead + finding.signature + (finding.minor ? "m" : "")).substr(0, 6);
  return finding;
}

bool sameCause(const Finding &a, const Finding &b) {
  if (a.backend != b.backend || a.plant != b.plant || a.verdict != b.verdict || a.minor != b.minor)
    return false;
  if (!a.plant.empty())
    return true;
  // One miscompile gives a wrong value here and a wrong store there.
  if (a.verdict == Verdict::WrongCode)
    return breakOneConvention(a, b) || (mayShareCulprit(a, b) && alike(a, b));
  if (a.verdict == Verdict::Hang)
    return a.pass == b.pass && alike(a, b);
  if (a.symptom != b.symptom)
    return differOnlyInPlace(a, b);
  return !isGeneric(a.verdict, a.symptom, a.minor) || alike(a, b);
}

bool mayHave(const Essence &program, const Finding &cause) {
  Essence marks = marksOf(cause);

  return std::ranges::includes(program.operations, marks.operations) &&
         std::ranges::includes(program.traits, marks.traits);
}

std::optional<Case> without(const Case &program, const Finding &cause) {
  Essence marks = marksOf(cause);
  auto isMarked = [&](const auto &printable) {
    // A type is read as a signature, and an instruction as a line of a body.
    std::string text = std::is_same_v<decltype(printable), const llvm::Type &> ? "define " : " ";
    llvm::raw_string_ostream(text) << printable;
    Essence essence = essenceOf(text);
    return overlap(essence.operations, marks.operations) || overlap(essence.traits, marks.traits);
  };
  return dropMarked(program, isMarked, isMarked);
}

std::string describeVariant(const Case &reduced) {
  Essence essence = essenceOf(reduced.body, reduced.language);
  Words flags = reduced.flags;
  std::erase_if(flags, [](StringRef flag) { return flagName(flag) == "mtriple"; });
  std::string text = llvm::join(flags, " ") + ": " + llvm::join(essence.operations, ", ");
  if (!essence.types.empty())
    text += (essence.operations.empty() ? "" : " on ") + llvm::join(essence.types, ", ");
  return commentText(text);
}

} // namespace lanefuzz
