#include "triage/blame.h"

#include "core/error.h"
#include "core/ir.h"
#include "oracles/execute.h"
#include "oracles/signature.h"
#include "store/quoting.h"
#include "triage/bisect.h"
#include "triage/cause.h"
#include "triage/pipeline.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

/// The first IR pass whose output computes what the case does not allow.
std::optional<Blame> compareAfterEachPass(const Case &program, llvm::ArrayRef<PassRun> runs) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> original = tryParseModule(program, context);
  if (!original)
    return std::nullopt;
  for (size_t next = 1; next < runs.size() && !runs[next].isMachinePass; ++next) {
    const PassRun &run = runs[next - 1];
    if (run.input == runs[next].input)
      continue;
    try {
      llvm::LLVMContext own;
      Case after{Language::IR, program.flags, runs[next].input};
      if (agrees(program, *original, *parseModule(after, own)) == Agreement::Differs)
        return Blame{run.argument, "The IR computes something else after it than before it.", "",
                     run.title};
    } catch (const Error &) {
      // A loop pass prints only its loop, and a newer llc may print what we cannot read.
      continue;
    }
  }
  return std::nullopt;
}

/// The first IR pass whose output llc cannot read back or verify. What it leaves behind, such as a
/// use of an erased value, brings down whichever pass looks at it next.
std::optional<Blame> firstToBreakIR(const Judged &reduced, Checker &checker) {
  if (reduced.program.language != Language::IR)
    return std::nullopt;
  std::vector<PassRun> runs = tracePipeline(reduced.program, checker);
  // The last is followed by the crash's own words, and a region pass prints only its region.
  if (!runs.empty())
    runs.pop_back();
  std::erase_if(runs, [](const PassRun &run) {
    return !llvm::StringRef(run.input).ltrim().starts_with("; ModuleID");
  });
  auto isBroken = [&](const PassRun &run) {
    Case printed{Language::IR, reduced.program.flags, run.input};
    printed.setFlag("stop-before", runs.front().argument);
    return checker.check(printed, narrowedTo({Verdict::Crash}, checker.settings())).verdict ==
           Verdict::Invalid;
  };
  if (runs.empty() || !isBroken(runs.back()) || isBroken(runs.front()))
    return std::nullopt;
  const PassRun &culprit =
      *std::prev(std::partition_point(runs.begin(), runs.end(), std::not_fn(isBroken)));
  if (culprit.title == reduced.judgement.pass)
    return std::nullopt;
  return Blame{reduced.judgement.pass,
               "llc stopped in it, but the IR is first broken after " + codeCell(culprit.argument) +
                   ".",
               "", culprit.title};
}

std::string mention(const Judgement &breach) {
  return " lanefuzz's own checkers also object, which may be the cause: " +
         codeCell(breach.signature) + ".";
}

Blame blameWrongCode(const Judged &reduced, Checker &checker) {
  std::vector<PassRun> runs = tracePipeline(reduced.program, checker);
  if (reduced.program.language == Language::IR)
    if (std::optional<Blame> found = compareAfterEachPass(reduced.program, runs))
      return *found;

  // Bisection would end on the later pass that turns the breach into a wrong result.
  if (std::optional<Judgement> breach = earlierBreach(reduced, checker)) {
    auto run = std::ranges::find(runs, breach->pass, &PassRun::title);
    if (run != runs.end() && needsPass(reduced, run->argument, checker))
      return {run->argument, "The code is right without it." + mention(*breach), "", run->title,
              run->isMachinePass};
  }

  std::string name = bisectPasses(reduced, checker);
  auto run = llvm::find_if(
      runs, [&](const PassRun &each) { return each.argument == name || each.title == name; });
  if (name.empty() || run == runs.end())
    return {"",
            "No IR pass was seen to change the result, and the code is wrong with every "
            "optional pass off. That leaves instruction selection and the passes that always run."};
  if (!run->isMachinePass)
    return {"", "The code is right until `-opt-bisect-limit` lets " + run->argument +
                    " run, but that pass was not seen to change the result. It may only open the "
                    "way for a fault in instruction selection or a pass that always runs."};
  if (matches("-isel$", run->argument))
    return {"", "The code is right until `-opt-bisect-limit` lets " + run->argument + " optimize."};
  return {run->argument, "The code is right until `-opt-bisect-limit` lets it run.", "", run->title,
          true};
}

} // namespace

Blame blame(const Judged &reduced, Checker &checker) {
  const Judgement &judgement = reduced.judgement;
  if (const std::string &plant = checker.settings().plant; !plant.empty()) {
    CheckSettings stock = narrowedTo(judgement, checker.settings());
    stock.plant.clear();
    if (!sameSymptom(checker.check(reduced.program, stock), judgement))
      return {judgement.pass, "The fault goes when the plant is taken out.", plant};
  }
  if (judgement.verdict == Verdict::WrongCode)
    return blameWrongCode(reduced, checker);
  if (judgement.pass.empty())
    return {};
  if (std::optional<Judgement> breach = earlierBreach(reduced, checker);
      breach && breach->pass != judgement.pass)
    return {judgement.pass, "The verifier first objects after it." + mention(*breach), "",
            breach->pass};
  if (mayFollowDamage(judgement))
    if (std::optional<Blame> found = firstToBreakIR(reduced, checker))
      return *found;
  bool seenAfter = judgement.verdict == Verdict::Verifier || judgement.verdict == Verdict::Checker;
  return {judgement.pass, seenAfter ? "The code is first broken after it." : "llc stopped in it."};
}

Blame blameAgain(const Judged &reduced, Verdict verdict, const std::string &pass,
                 Checker &checker) {
  if (verdict != Verdict::WrongCode || reduced.judgement.verdict != verdict)
    return blame(reduced, checker);
  if (pass.empty())
    return {};
  std::vector<PassRun> runs = tracePipeline(reduced.program, checker);
  auto run = std::ranges::find(runs, pass, &PassRun::argument);
  if (run == runs.end())
    return {pass};
  return {.pass = pass, .brokenBy = run->title, .isMachinePass = run->isMachinePass};
}

} // namespace lanefuzz
