#include "oracles/judge.h"

#include "compiler/amdgpu_assembler.h"
#include "compiler/builtin.h"
#include "compiler/coverage.h"
#include "compiler/tools.h"
#include "core/error.h"
#include "oracles/assembler.h"
#include "oracles/execute.h"
#include "oracles/not_faults.h"
#include "oracles/ptxas.h"
#include "oracles/signature.h"
#include "oracles/symptoms.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/Support/xxhash.h>

namespace lanefuzz {
namespace {

enum Step { EmittingText, EmittingTextAndEncodings, EmittingObject, Assembling, Executing };

constexpr llvm::StringRef verifyFlag = "verify-machineinstrs", encodingFlag = "show-mc-encoding";

uint64_t memoryLimit(const Request &request) {
  return memoryLimit(request.settings, request.program.body.size());
}

double timeLimit(const Request &request) {
  return request.settings.timeout * timeLimitScale(request.program);
}

/// Empty where the built-in LLVM compiles. Its stock llc serves flags that only llc has.
std::string llcFor(const Request &request) {
  if (request.task == Task::Cover)
    return "";
  if (!request.settings.llc.empty() || builtinTakes(request.program))
    return request.settings.llc;
  return toolBeside("", "llc");
}

/// Adds what a failed compile shows, and the flags that it took to show it.
Judgement judgeStep(const Request &request, int step, const Compilation &compilation) {
  Judgement result = judgeCompilation(request.program, compilation);
  bool inPrinter = isFinding(result.verdict) &&
                   (result.pass.empty() || result.pass.ends_with("Assembly Printer"));
  if (result.verdict == Verdict::Verifier || result.pass == "Verify generated machine code")
    result.revealingFlags.push_back("-" + verifyFlag.str());
  else if (inPrinter && step == EmittingObject)
    result.revealingFlags.emplace_back("-filetype=obj");
  else if (inPrinter && step == EmittingTextAndEncodings)
    result.revealingFlags.push_back("-" + encodingFlag.str());
  return result;
}

/// Takes one case through the oracles. Each step returns whether the next can go on.
class Judge {
public:
  Judge(const Request &request, Progress &progress)
      : request(request), settings(request.settings), progress(progress), llc(llcFor(request)),
        target(*request.program.target()),
        exploring(request.task == Task::Explore || request.task == Task::Cover) {}

  Compilation compileAsGiven() { return compile(request.program, {.plant = settings.plant}, 0); }

  Trial run() {
    if (settings.oracles.checkers && !llc.empty())
      skip("checkers: they need the built-in LLVM");
    if (request.program.stopsEarly()) {
      emit(EmittingText);
      skip("assembler: the RUN line stops before code is emitted");
      skip("execute: the RUN line stops before code is emitted");
    } else if (target.backend == Backend::NVPTX) {
      judgeNvptx();
    } else {
      judgeAmdgpu();
    }
    excuseUnsupportedInput(request.program, trial.judgement);
    return std::move(trial);
  }

private:
  void judgeNvptx() {
    std::optional<PtxasRun> ptxas;
    if (request.task == Task::Check && settings.oracles.assembler && !settings.ptxas.empty())
      ptxas.emplace(settings.ptxas, target.cpu, settings.quickPtxas);
    std::optional<std::string> ptx = emit(EmittingText);
    if (!ptx || request.task == Task::Cover)
      return;
    if (!suitsPtxas(*ptx))
      ptxas.reset();
    else if (ptxas)
      ptxas->begin(*ptx);
    else if (ptxasArch(settings.ptxas, *ptx).empty())
      skipUnknownArch();
    else
      trial.uncheckedPtx = *ptx;
    Judgement executed = runCode(*ptx);
    // What PTX does is of no interest if ptxas rejects it.
    if (!ptxas || passesPtxas(*ptxas, *ptx))
      record(std::move(executed));
  }

  void judgeAmdgpu() {
    const Oracles &on = settings.oracles;
    bool reassembles = on.assembler && request.task != Task::Cover;
    bool needsObject = exploring || on.execute || request.program.flag("filetype") == "obj";
    // Each form costs a whole compile.
    bool beginsWithObject =
        exploring || (on.execute && !on.assembler && !on.verifier && !on.checkers);
    std::optional<std::string> text, object;
    if (beginsWithObject) {
      object = emit(EmittingObject);
      // A campaign reads the text only of a program that reached something new, and of a sample.
      if (object && reassembles &&
          (trial.novelty || llvm::xxh3_64bits(request.program.body) % 16 == 0))
        text = emit(EmittingText);
    } else {
      // With no object file, the encoder and the assembler cover what one would.
      text = emit(reassembles && !needsObject ? EmittingTextAndEncodings : EmittingText);
      if (text && needsObject)
        object = emit(EmittingObject);
    }
    if (text && reassembles && (object || !needsObject))
      reassemble(*text);
    if (object && request.task != Task::Cover)
      record(runCode(*object));
  }

  Compilation compile(const Case &program, const Probes &probes, int step) {
    uint64_t bytes = memoryLimit(request);
    if (llc.empty()) {
      progress.begin(step, timeLimit(request), bytes);
      return compileBuiltin(program, probes);
    }
    std::vector<std::string> arguments = {llc, "-o", "-"};
    llvm::append_range(arguments, program.flags);
    if (program.language == Language::MIR)
      arguments.emplace_back("-x=mir");
    return RunningTool(arguments, program.body).wait(timeLimit(request), bytes);
  }

  std::optional<std::string> emit(Step step) {
    bool isFirst = !std::exchange(hasCompiled, true);
    Case program = request.program;
    program.setFlag("filetype", step == EmittingObject ? "obj" : "asm");
    if (step == EmittingTextAndEncodings)
      program.setFlag(encodingFlag);
    if (settings.oracles.verifier && isFirst)
      program.setFlag(verifyFlag);
    else
      program.eraseFlag(verifyFlag);
    Probes probes{isFirst && settings.oracles.checkers, isFirst && exploring, settings.plant,
                  !settings.confirm};

    coverage::beginCompile();
    Compilation compilation = compile(program, probes, step);
    Judgement judgement = judgeStep(request, step, compilation);
    Observations &seen = compilation.observations;
    if (judgement.verdict != Verdict::Ok || !exploring)
      coverage::withholdCredit();
    else
      trial.novelty += coverage::credit(seen.features);
    if (judgement.verdict != Verdict::Ok) {
      // A checker's word on a program that the back end refuses is no finding.
      if (!isFinding(judgement.verdict))
        trial.judgement.verdict = Verdict::Ok;
      record(std::move(judgement));
      return std::nullopt;
    }
    llvm::append_range(trial.changedBy, seen.changedBy);
    if (!seen.violations.empty()) {
      const Violation &first = seen.violations.front();
      record({Verdict::Checker, first.signature, first.message, first.pass, first.minor});
    }
    return std::move(compilation.output);
  }

  bool suitsPtxas(llvm::StringRef ptx) {
    if (!settings.oracles.assembler)
      return false;
    if (settings.ptxas.empty())
      skip("assembler: ptxas was not found");
    else if (!ptx.contains("\n.address_size 64"))
      skip("assembler: ptxas takes no 32-bit PTX");
    else
      return true;
    return false;
  }

  bool passesPtxas(PtxasRun &ptxas, const std::string &ptx) {
    if (std::optional<Compilation> run = ptxas.finish())
      return record(judgeAssembly(request.program, ptx, *run));
    skipUnknownArch();
    return true;
  }

  void skipUnknownArch() { skip("assembler: this ptxas does not know " + target.cpu); }

  void reassemble(const std::string &text) {
    if (target.cpu.empty() || target.cpu == "generic")
      return skip("assembler: llvm-mc needs -mcpu");
    progress.begin(Assembling, timeLimit(request), memoryLimit(request));
    Compilation run;
    if (llc.empty()) {
      run = assembleBuiltin(text, target);
    } else {
      std::vector<std::string> arguments = {toolBeside(llc, "llvm-mc"), "-o", "-"};
      if (arguments[0].empty())
        return skip("assembler: there is no llvm-mc beside " + llc);
      llvm::append_range(arguments, assemblerFlags(target));
      run = runTool(arguments, text, timeLimit(request));
    }
    // The assembler has one set of features for a file, while llc has one for each function.
    if (!run.succeeded() && matches("\"target-(cpu|features)\"=\"[^\"]", request.program.body))
      return skip("assembler: functions set their own CPU or features");
    record(judgeAssembly(request.program, text, run));
  }

  Judgement runCode(const std::string &code) {
    if (!settings.oracles.execute)
      return {};
    progress.begin(Executing, 3 * std::max(timeLimit(request), 2.0), memoryLimit(request));
    return execute(request.program, code, exploring || settings.quickRuns);
  }

  void skip(const std::string &note) { trial.judgement.skipped.push_back(note); }

  /// Keeps the most serious verdict, and says whether this one was Ok.
  bool record(Judgement next) {
    Judgement &kept = trial.judgement;
    bool isOk = next.verdict == Verdict::Ok;
    llvm::append_range(kept.skipped, next.skipped);
    kept.executed += next.executed;
    if (!isOk && (kept.verdict == Verdict::Ok || next.verdict < kept.verdict)) {
      next.skipped = std::move(kept.skipped);
      next.executed = kept.executed;
      kept = std::move(next);
    }
    return isOk;
  }

  const Request &request;
  const CheckSettings &settings;
  Progress &progress;
  std::string llc;
  Target target;
  bool exploring;
  bool hasCompiled = false;
  Trial trial;
};

} // namespace

bool needsOwnProcess(const Request &request) {
  return (request.settings.llc.empty() || request.task == Task::Cover) &&
         !flagsReset(request.program);
}

Response respond(const Request &request, Progress &progress) {
  Response response;
  const CheckSettings &settings = request.settings;
  try {
    if (request.task == Task::AssembleBatch) {
      for (const PtxasRejection &each :
           rejectedByPtxas(settings.ptxas, request.ptx, settings.quickPtxas))
        response.rejected.push_back(each.index);
    } else if (!request.program.target()) {
      response.trial.judgement = {Verdict::Invalid, "no target", "no AMDGPU or NVPTX triple"};
      response.compilation = {Ending::Failed, "", "llc: error: no AMDGPU or NVPTX triple\n"};
    } else if (request.task == Task::Compile) {
      response.compilation = Judge(request, progress).compileAsGiven();
    } else {
      response.trial = Judge(request, progress).run();
    }
  } catch (const Error &error) {
    response.error = error.what();
  }
  return response;
}

Response respondForDeadWorker(const Request &request, const Worker::Reply &reply) {
  Response response{.compilation = reply.death};
  Judgement &judgement = response.trial.judgement;
  if (request.task == Task::AssembleBatch) {
    // Each gets a run of its own instead.
    llvm::append_range(response.rejected, llvm::seq(request.ptx.size()));
  } else if (reply.step == Executing) {
    bool crashed = reply.death.ending == Ending::Aborted;
    judgement.verdict = Verdict::Inconclusive;
    judgement.signature = crashed ? "lanefuzz's emulator crashed" : "too slow to emulate";
    judgement.message = judgement.signature;
    if (crashed && llcFor(request).empty())
      judgement.message += ", or the built-in LLVM damaged its memory: --llc tells which";
    judgement.log = reply.death.log;
  } else if (reply.step == Assembling) {
    judgement = judgeAssembly(request.program, "", reply.death);
  } else {
    judgement = judgeStep(request, reply.step, reply.death);
  }
  excuseUnsupportedInput(request.program, judgement);
  return response;
}

} // namespace lanefuzz
