#include "oracles/execute.h"

#include "core/error.h"
#include "core/ir.h"
#include "emulators/compare.h"
#include "emulators/describe.h"
#include "emulators/inputs/trials.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

/// Emitted code that needs more is left unjudged, as it would take seconds to run.
constexpr uint64_t maxMachineSteps = 3'000'000;

void skip(Judgement &judgement, const llvm::Twine &reason) {
  std::string entry = ("execute: " + reason).str();
  if (!llvm::is_contained(judgement.skipped, entry))
    judgement.skipped.push_back(entry);
}

void reportMismatch(Judgement &judgement, Backend backend, const ir::Trials &trials,
                    const ir::Mismatch &mismatch) {
  constexpr const char *kinds[] = {"wrong value", "undefined value", "fault", "endless loop"};
  auto call = [&](unsigned lane) {
    return ir::describeCall(trials.trial, lane, trials.expectation.lanes[lane].wordsRead);
  };
  unsigned lanes = trials.trial.launch.lanes, lane = mismatch.lane.value_or(0);
  judgement.verdict = Verdict::WrongCode;
  judgement.signature = ("wrong-code: " + name(backend) + " " + kinds[mismatch.kind]).str();
  judgement.message = call(lane) + " in lane " + std::to_string(lane) + " of " +
                      std::to_string(lanes) + (mismatch.lane ? " " : ", or another lane, ") +
                      mismatch.text;
  for (unsigned each = 0; each < lanes; ++each)
    judgement.log += "lane " + std::to_string(each) + ": " + call(each) + "\n";
}

/// Adds one function's results to the judgement.
void executeFunction(const llvm::Function &function, const Target &target,
                     ir::Interpreter &interpreter, Machine &machine, bool quick,
                     Judgement &judgement) {
  ir::Trials trials(interpreter, function, target, machine.waveSize(), quick);
  bool ran = false;
  while (trials.next()) {
    Launch &launch = trials.trial.launch;
    bool cutShort = launch.stepLimit > maxMachineSteps;
    launch.stepLimit = std::min(launch.stepLimit, maxMachineSteps);
    Outcome outcome = machine.run(launch);
    if (outcome.status == Outcome::Status::Unmodelled) {
      if (judgement.verdict == Verdict::Ok) {
        judgement.verdict = Verdict::Inconclusive;
        judgement.signature = outcome.detail;
        judgement.message =
            ir::nameOf(function) + ": the emulator does not model " + outcome.detail;
      }
      return;
    }
    if (outcome.status == Outcome::Status::OutOfSteps && cutShort) {
      trials.obstacle = "it runs too long";
      continue;
    }
    std::optional<ir::Mismatch> mismatch =
        ir::judge(interpreter, trials.trial, trials.expectation, outcome);
    if (mismatch || outcome.status == Outcome::Status::Finished) {
      ran = true;
      judgement.executed += launch.lanes;
    }
    if (mismatch)
      return reportMismatch(judgement, target.backend, trials, *mismatch);
  }
  if (!ran)
    skip(judgement, ir::nameOf(function) + ": " +
                        (trials.obstacle.empty() ? "it computes with undef" : trials.obstacle));
}

} // namespace

std::string referenceIn(llvm::StringRef mir) {
  std::string reference;
  for (llvm::StringRef line : llvm::split(mir, '\n'))
    if (line.consume_front(referenceLead))
      reference += (line + "\n").str();
  return reference;
}

std::unique_ptr<llvm::Module> referenceModule(const Case &program, llvm::LLVMContext &context) {
  if (program.stopsEarly())
    throw Error("llc stops before it emits code");
  Case source = program;
  if (program.language == Language::MIR) {
    source.language = Language::IR;
    source.body = referenceIn(program.body);
    if (source.body.empty())
      throw Error("MIR without the IR that it came from");
  }
  std::unique_ptr<llvm::Module> module = parseModule(source, context);
  if (module->getDataLayout().getPointerSizeInBits() != 64)
    throw Error("32-bit PTX");
  return module;
}

Case withTargetOf(const llvm::Function &function, const Case &program) {
  Target target = targetOf(function, *program.target());
  Case flagsOnly{.flags = program.flags};
  flagsOnly.setFlag("mtriple", target.triple);
  flagsOnly.setFlag("mcpu", target.cpu);
  flagsOnly.setFlag("mattr", target.features);
  return flagsOnly;
}

std::unique_ptr<Machine> loadMachine(llvm::StringRef code, const Target &target) {
  return target.backend == Backend::NVPTX ? loadPtx(code, target) : loadAmdgpu(code, target);
}

Judgement execute(const Case &program, llvm::StringRef code, bool quick) {
  Judgement judgement;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
  try {
    module = referenceModule(program, context);
  } catch (const Error &error) {
    skip(judgement, error.what());
    return judgement;
  }
  if (llvm::none_of(*module, ir::isEntryPoint)) {
    skip(judgement, "no function can be called from outside");
    return judgement;
  }
  Target target = *program.target();
  std::optional<Target> loaded;
  std::unique_ptr<Machine> machine;
  std::optional<ir::Interpreter> interpreter;
  for (const llvm::Function &function : llvm::make_filter_range(*module, ir::isEntryPoint)) {
    if (Target own = targetOf(function, target); own != loaded) {
      machine = loadMachine(code, own);
      interpreter.emplace(*module, withTargetOf(function, program), machine->waveSize());
      loaded = own;
    }
    try {
      executeFunction(function, target, *interpreter, *machine, quick, judgement);
    } catch (const ir::Stop &stop) {
      skip(judgement, ir::nameOf(function) + ": " + stop.reason);
    }
    if (judgement.verdict == Verdict::WrongCode)
      break;
  }
  return judgement;
}

} // namespace lanefuzz
