#include "triage/cause.h"

#include "core/files.h"
#include "store/quoting.h"
#include "triage/cause/clues.h"
#include "triage/cause/experiments.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

/// Parts of symptoms that many places in LLVM end in.
constexpr StringRef sharedEndings[] = {"unsupported library call", "Do not know how to",
                                       "no libcall available", "illegal VGPR to SGPR copy"};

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

} // namespace

bool isSignal(StringRef symptom) { return symptom.starts_with("SIG"); }

bool mayFollowDamage(const Judgement &judgement) {
  return judgement.verdict == Verdict::Crash &&
         (isSignal(judgement.signature) || judgement.signature.starts_with("Broken "));
}

bool isGeneric(const Judgement &judgement) {
  return !judgement.minor &&
         (judgement.verdict == Verdict::WrongCode || judgement.verdict == Verdict::Hang ||
          llvm::any_of(sharedEndings, [&](StringRef ending) {
            return StringRef(judgement.signature).contains(ending);
          }));
}

Finding describeCause(const Judged &reduced, StringRef pass, StringRef plant) {
  const Judgement &judgement = reduced.judgement;
  Essence essence = essenceOf(reduced.program);
  Target target = reduced.program.target().value_or(Target());
  Finding finding{.verdict = judgement.verdict,
                  .signature = judgement.signature,
                  .symptom = judgement.signature,
                  .message = judgement.message,
                  .backend = target.backend,
                  .target = target.cpu,
                  .pass = pass.empty() ? judgement.pass : pass.str(),
                  .operations = essence.operations,
                  .traits = essence.traits,
                  .clues = cluesIn(reduced),
                  .rules = currentRules,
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

Finding examineCause(const Judged &reduced, const Blame &blamed, Checker &checker) {
  Finding finding = describeCause(reduced, blamed.pass, blamed.plant);
  finding.brokenBy = blamed.brokenBy;
  if (!finding.plant.empty())
    return finding;
  if (blamed.isMachinePass)
    finding.clues.emplace_back("blamed: machine pass");
  dropNeedlessPassing(finding, reduced, checker);
  if (finding.verdict == Verdict::WrongCode && reduced.program.language == Language::IR)
    llvm::append_range(finding.clues, cluesInAssembly(checker.compile(reduced.program).output));
  llvm::append_range(finding.clues, cluesFromExperiments(reduced, checker));
  llvm::sort(finding.clues);
  return finding;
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
