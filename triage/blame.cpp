#include "triage/blame.h"

#include "core/error.h"
#include "core/ir.h"
#include "oracles/execute.h"
#include "oracles/signature.h"
#include "store/quoting.h"
#include "triage/pipeline.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

/// The first IR pass whose output computes what the case does not allow.
std::optional<Blame> compareAfterEachPass(const Case &program, llvm::ArrayRef<PassRun> runs) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> original;
  try {
    original = parseModule(program, context);
  } catch (const Error &) {
    return std::nullopt;
  }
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

/// The optional passes, in the order that `-opt-bisect-limit` counts them.
std::vector<std::string> optionalPasses(Case program, Checker &checker) {
  program.setFlag("opt-bisect-limit", "1000000");
  Compilation compilation = checker.compile(program);
  std::vector<std::string> names;
  for (llvm::StringRef line : llvm::split(compilation.log, '\n'))
    if (line.consume_front("BISECT: running pass ("))
      names.push_back(line.split(") ").second.rsplit(" on ").first.str());
  return names;
}

/// The first optional pass with which the code is wrong; empty if it is wrong with none.
std::string bisect(const Judged &reduced, Checker &checker) {
  std::vector<std::string> names = optionalPasses(reduced.program, checker);
  CheckSettings settings = narrowedTo(reduced.judgement, checker.settings());
  auto isWrong = [&](size_t limit) {
    Case program = reduced.program;
    program.setFlag("opt-bisect-limit", std::to_string(limit));
    return checker.check(program, settings).verdict == Verdict::WrongCode;
  };
  if (names.empty() || isWrong(0))
    return "";
  size_t right = 0, wrong = names.size();
  while (wrong - right > 1) {
    size_t middle = (right + wrong) / 2;
    (isWrong(middle) ? wrong : right) = middle;
  }
  return names[wrong - 1];
}

Blame blameWrongCode(const Judged &reduced, Checker &checker) {
  std::vector<PassRun> runs = tracePipeline(reduced.program, checker);
  if (reduced.program.language == Language::IR)
    if (std::optional<Blame> found = compareAfterEachPass(reduced.program, runs))
      return *found;

  std::string name = bisect(reduced, checker);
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
  return {run->argument, "The code is right until `-opt-bisect-limit` lets it run.", "",
          run->title};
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
  if (judgement.verdict == Verdict::Verifier && checker.settings().oracles.checkers) {
    Judgement earlier =
        checker.check(reduced.program, narrowedTo({Verdict::Checker}, checker.settings()));
    if (earlier.verdict == Verdict::Checker && earlier.pass != judgement.pass)
      return {judgement.pass,
              "The verifier first objects after it. lanefuzz's own checkers also "
              "object, which may be the cause: " +
                  codeCell(earlier.signature) + ".",
              "", earlier.pass};
  }
  bool seenAfter = judgement.verdict == Verdict::Verifier || judgement.verdict == Verdict::Checker;
  return {judgement.pass, seenAfter ? "The code is first broken after it." : "llc stopped in it."};
}

} // namespace lanefuzz
