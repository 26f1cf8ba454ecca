#include "oracles/signature.h"
#include "triage/blame.h"
#include "triage/essence.h"
#include "triage/pipeline.h"
#include "triage/reductions/reductions.h"
#include "triage/text.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

/// The pass's input in its `instance`th run, as a case that runs only that pass.
std::optional<Case> inputOf(const Case &program, const std::string &pass, size_t instance,
                            Checker &checker) {
  Case cut = program;
  for (const char *flag : {"filetype", "verify-machineinstrs", "stop-before", "stop-after"})
    cut.eraseFlag(flag);
  Case printing = cut;
  printing.setFlag("stop-before", pass + "," + std::to_string(instance));
  printing.setFlag("simplify-mir");
  Compilation printed = checker.compile(printing);
  if (!printed.succeeded())
    return std::nullopt;

  for (const char *flag : {"start-before", "start-after", "global-isel"})
    cut.eraseFlag(flag);
  cut.setFlag("run-pass", pass);
  cut.language = Language::MIR;
  // llc prints wave32's implicit operands, and fences' metadata, in forms that it cannot read.
  static const llvm::Regex narrowMask("(implicit(-def)?( dead| killed| undef)? \\$vcc)_lo");
  static const llvm::Regex relaxation(",? mmra [^ ,]+");
  cut.body = replaceAll(relaxation, "", replaceAll(narrowMask, "\\1", printed.output));
  return cut;
}

/// The opcodes that the case's pass leaves, in order.
std::vector<std::string> opcodesAfter(const Case &cut, Checker &checker) {
  Compilation compilation = checker.compile(cut);
  std::vector<std::string> opcodes;
  for (llvm::StringRef line :
       llvm::split(llvm::StringRef(compilation.output).split("\nbody:").second, '\n'))
    llvm::append_range(opcodes, essenceOf(line, Language::MIR).operations);
  return opcodes;
}

/// Nothing can run one pass's output, so only what surrounds the code may go.
Case tidyWithoutJudging(const Case &cut, Checker &checker) {
  std::vector<std::string> wanted = opcodesAfter(cut, checker);
  Search search(cut, [&](llvm::ArrayRef<Case> candidates) -> std::optional<size_t> {
    return opcodesAfter(candidates[0], checker) == wanted ? std::optional(0) : std::nullopt;
  });
  tidyMIR(search);
  return search.best();
}

bool changesCode(const Case &cut, Checker &checker) {
  Case untouched = cut;
  untouched.setFlag("run-pass", "none");
  return checker.compile(untouched).output != checker.compile(cut).output;
}

} // namespace

std::optional<Judged> cutToPass(const Judged &reduced, llvm::StringRef pass, Checker &checker) {
  Verdict verdict = reduced.judgement.verdict;
  if (pass.empty() || verdict == Verdict::Hang || reduced.program.flag("run-pass") ||
      matches("Instruction Selection|IRTranslator|Assembly Printer", pass))
    return std::nullopt;
  std::vector<PassRun> runs = tracePipeline(withRevealingFlags(reduced), checker);
  auto run = llvm::find_if(runs, [&](const PassRun &each) {
    return each.isMachinePass && (each.title == pass || each.argument == pass);
  });
  if (run == runs.end())
    return std::nullopt;

  // No pipeline runs a pass more often.
  constexpr size_t mostInstances = 4;
  for (size_t instance = 0; instance < mostInstances; ++instance) {
    std::optional<Case> cut = inputOf(reduced.program, run->argument, instance, checker);
    if (!cut)
      break;
    if (verdict == Verdict::WrongCode) {
      if (changesCode(*cut, checker) && !opcodesAfter(*cut, checker).empty())
        return Judged{tidyWithoutJudging(*cut, checker), reduced.judgement};
    } else if (Judgement judgement = checker.check(*cut);
               sameSymptom(judgement, reduced.judgement)) {
      // If the pass's input is broken already, the test would blame the wrong pass.
      Reduced small = reduce({*cut, judgement}, checker);
      if (isWellFormed(small.program, checker))
        return small;
      break;
    }
  }
  return std::nullopt;
}

} // namespace lanefuzz
