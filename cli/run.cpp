#include "cli/compile_options.h"
#include "core/case_file.h"
#include "core/error.h"
#include "core/ir.h"
#include "emulators/compare.h"
#include "emulators/describe.h"
#include "emulators/inputs/given.h"
#include "emulators/inputs/trials.h"
#include "emulators/ptx/gpu.h"
#include "oracles/execute.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

constexpr unsigned maxWordsShown = 32;

/// The two sides, and a GPU if there is one.
struct Bench {
  Target target;
  std::unique_ptr<Machine> emulator, gpu;
  ir::Interpreter interpreter;
};

std::string describeStop(const ir::Stop &stop) {
  constexpr const char *kinds[] = {"undefined behaviour", "not determined", "not determined",
                                   "stopped", "not modelled"};
  return std::string(kinds[stop.kind]) + ": " + stop.reason;
}

std::string describeResult(const llvm::Function &function, llvm::ArrayRef<ir::Datum> returned) {
  if (function.getReturnType()->isVoidTy())
    return "finishes";
  return returned.empty()
             ? "stopped with the other lanes"
             : ir::describe(returned, function.getReturnType(), function.getDataLayout());
}

std::string describeResult(const llvm::Function &function, const Outcome &outcome, unsigned lane) {
  switch (outcome.status) {
  case Outcome::Status::Finished:
    return describeResult(
        function,
        llvm::map_to_vector(lane < outcome.returned.size() ? outcome.returned[lane] : Scalars(),
                            ir::asDatum));
  case Outcome::Status::Faulted:
    return "faults: " + outcome.detail;
  case Outcome::Status::OutOfSteps:
    return "does not finish";
  case Outcome::Status::Unmodelled:
    return "not modelled: " + outcome.detail;
  }
  llvm_unreachable("every status is handled");
}

/// The words that either side changed in a buffer, and those of a variable that the IR wrote.
void showMemory(const ir::Trial &trial, const ir::Expectation &expectation, const Outcome &outcome,
                const char *side) {
  unsigned shown = 0;
  for (const ir::Observable &memory : ir::observables(trial, expectation, outcome)) {
    const ir::Object &object = *memory.object;
    if (object.input.empty() && !object.written)
      continue;
    ir::Observable first = memory;
    first.bytes = object.input;
    for (uint64_t offset = 0; offset < memory.bytes.size(); offset += 4) {
      std::string expected = ir::hexadecimal(memory.expectedWord(*expectation.heap, offset));
      std::string actual = ir::hexadecimal(memory.actualWord(offset));
      if (!object.input.empty() && expected == actual &&
          actual == ir::hexadecimal(first.actualWord(offset)) &&
          !llvm::StringRef(actual).contains('?'))
        continue;
      if (shown++ >= maxWordsShown)
        continue;
      llvm::outs() << "  " << memory.place(offset);
      if (object.owner != ir::everyLane)
        llvm::outs() << " of lane " << object.owner;
      llvm::outs() << ": IR " << expected << ", " << side << " " << actual << "\n";
    }
  }
  if (shown > maxWordsShown)
    llvm::outs() << "  and " << shown - maxWordsShown << " more words\n";
}

/// Prints what each side does with a trial. Returns whether one of them is wrong.
bool show(Bench &bench, const ir::Trial &trial) {
  const llvm::Function &function = *trial.launch.function;
  ir::Expectation expectation = bench.interpreter.run(trial);
  std::vector<std::pair<const char *, Outcome>> sides;
  sides.emplace_back("code", bench.emulator->run(trial.launch));
  if (bench.gpu)
    sides.emplace_back("GPU", bench.gpu->run(trial.launch));

  for (auto [lane, result] : llvm::enumerate(expectation.lanes)) {
    llvm::outs() << "lane " << lane << ": " << ir::describeCall(trial, lane, result.wordsRead)
                 << "\n  IR:   "
                 << (result.stop ? describeStop(*result.stop)
                                 : describeResult(function, result.returned))
                 << "\n";
    for (const auto &[side, outcome] : sides)
      llvm::outs() << "  " << llvm::left_justify(std::string(side) + ":", 6)
                   << describeResult(function, outcome, lane) << "\n";
  }
  if (const ir::Stop *stop = expectation.stop()) {
    llvm::outs() << "not compared: " << stop->reason << "\n";
    return false;
  }
  bool wrong = false;
  for (const auto &[side, outcome] : sides) {
    if (outcome.status == Outcome::Status::Unmodelled ||
        (outcome.status == Outcome::Status::OutOfSteps &&
         trial.launch.stepLimit < ir::stepLimitFor(expectation))) {
      llvm::outs() << "inconclusive: " << side << " " << describeResult(function, outcome, 0)
                   << "\n";
      continue;
    }
    if (outcome.status == Outcome::Status::Finished)
      showMemory(trial, expectation, outcome, side);
    std::optional<ir::Mismatch> mismatch =
        ir::judge(bench.interpreter, trial, expectation, outcome);
    if (mismatch)
      llvm::outs() << "wrong-code: " << side
                   << (mismatch->lane ? " in lane " + std::to_string(*mismatch->lane) : "") << " "
                   << mismatch->text << "\n";
    else
      llvm::outs() << "ok: the IR allows what the " << side << " does\n";
    wrong |= mismatch.has_value();
    expectation = bench.interpreter.run(trial);
  }
  return wrong;
}

/// The first made-up trial that goes wrong, or else the first of all.
ir::Trial tellingTrial(Bench &bench, const llvm::Function &function) {
  ir::Trials trials(bench.interpreter, function, bench.target, bench.emulator->waveSize(), false);
  std::optional<ir::Trial> first;
  while (trials.next()) {
    Outcome outcome = bench.emulator->run(trials.trial.launch);
    if (outcome.status == Outcome::Status::Unmodelled ||
        ir::judge(bench.interpreter, trials.trial, trials.expectation, outcome))
      return std::move(trials.trial);
    if (!first)
      first = std::move(trials.trial);
  }
  if (!first)
    ir::stop(ir::Stop::Unsupported, trials.obstacle);
  return std::move(*first);
}

std::vector<const llvm::Function *> chooseFunctions(const llvm::Module &module,
                                                    llvm::StringRef name, bool onlyOne) {
  name.consume_front("@");
  std::vector<const llvm::Function *> chosen;
  std::vector<llvm::StringRef> names;
  for (const llvm::Function &function : llvm::make_filter_range(module, ir::isEntryPoint)) {
    names.push_back(function.getName());
    if (name.empty() || function.getName() == name)
      chosen.push_back(&function);
  }
  if (names.empty())
    throw Error("no function can be called from outside");
  if (chosen.empty() || (onlyOne && chosen.size() > 1))
    throw Error("give --function one of: " + llvm::join(names, ", "));
  return chosen;
}

int run(Arguments &arguments) {
  std::string path, functionName;
  std::vector<std::string> words;
  unsigned lanes = 0;
  bool onGpu = false;
  arguments.required("file", path, "The case");
  arguments.optional("--function", functionName, "The function to run; by default, each in turn");
  arguments.repeated("--args", words,
                     "One value for each scalar argument, then again for each further lane; "
                     "for a pointer, its first 32-bit words as 1:2:3, or _. By default, made up",
                     /*commas=*/true);
  arguments.optional("--lanes", lanes, "Repeat the arguments to fill this many lanes");
  arguments.optional("--gpu", onGpu, "Also run a kernel's PTX on an NVIDIA GPU");
  CompileOptions options(arguments);
  arguments.parse();

  Case program = readCase(path, options.llcFlags);
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = referenceModule(program, context);
  Target target = *program.target();
  if (onGpu && target.backend != Backend::NVPTX)
    throw Error("--gpu runs only PTX");
  bool given = !words.empty() || lanes;
  std::vector<const llvm::Function *> functions = chooseFunctions(*module, functionName, given);

  program.setFlag("filetype", target.backend == Backend::AMDGPU ? "obj" : "asm");
  Compilation compilation = Checker(options.settings()).compile(program);
  if (!compilation.succeeded())
    throw Error("llc fails on this case; `lanefuzz check` says why");

  bool wrong = false, ran = false;
  for (const llvm::Function *function : functions) {
    Target own = targetOf(*function, target);
    unsigned waveSize = own.waveSize();
    Bench bench{target, loadMachine(compilation.output, own),
                onGpu ? loadPtxOnGpu(compilation.output, target) : nullptr,
                ir::Interpreter(*module, withTargetOf(*function, program), waveSize)};
    try {
      wrong |=
          show(bench, given ? ir::parseTrial(ir::Prototype(*function, own, waveSize), words, lanes)
                            : tellingTrial(bench, *function));
      ran = true;
    } catch (const ir::Stop &stop) {
      llvm::outs() << ir::nameOf(*function) << " is not compared: " << stop.reason << "\n";
    }
  }
  return wrong ? 1 : ran ? 0 : 2;
}

const Command command("run", "Show what the IR and the emitted code each compute",
                      "lanefuzz run case.ll\n"
                      "lanefuzz run case.ll --function quot --args=-32768,-1\n"
                      "lanefuzz run kernel.ll --args 1:2:3,7 --lanes 4 --gpu",
                      run);

} // namespace
} // namespace lanefuzz
