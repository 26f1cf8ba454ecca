#include "fuzzers/job.h"

#include "core/case_file.h"
#include "core/error.h"
#include "emulators/amdgpu/chip.h"
#include "fuzzers/machine/mutator.h"
#include "oracles/assembler.h"
#include "oracles/not_faults.h"
#include "oracles/ptxas.h"
#include "triage/cause.h"

#include <llvm/ADT/STLExtras.h>

namespace lanefuzz {
namespace {

/// A slow compile is dropped this early, and triage decides whether it is a hang.
constexpr double hurriedTimeout = 1.5;

constexpr llvm::StringRef oftenSlow = "slow where others were before";

constexpr size_t ptxasBatch = 256;

/// The most of a job's time that triage takes: for a new symptom, and for more of a known one.
constexpr double unseenTriageShare = 0.45, usualTriageShare = 0.2;

} // namespace

Job::Job(const FuzzSettings &settings, const Campaign &campaign, Scoreboard &scoreboard,
         uint64_t seed)
    : settings(settings), campaign(campaign), scoreboard(scoreboard), checker(settings.check),
      hurried(settings.check), intake(campaign, checker, settings.intake),
      source(settings, campaign, scoreboard, checker, seed) {
  // An outside llc may be a debug build, and pays for starting.
  hurried.timeout = std::min(hurried.timeout, hurriedTimeout * (hurried.llc.empty() ? 1 : 2));
  hurried.confirm = false;
}

std::string Job::nextInput(llvm::StringRef parent) {
  inputStarted = Clock::now();
  return source.next(parent).text();
}

std::optional<std::string> Job::tryInput(llvm::StringRef text) {
  Case program;
  try {
    program = parseCase(text);
  } catch (const Error &) {
    return std::nullopt;
  }
  Trial trial = explore(program);
  const Judgement &judgement = trial.judgement;
  ++tried;
  count(program, judgement);
  // A checker's finding costs nothing: the program is still compiled and run in full.
  bool isOld = (report(program, judgement) && judgement.verdict != Verdict::Checker) ||
               judgement.signature == oftenSlow;
  bool killedWorker = judgement.verdict == Verdict::Hang || isSignal(judgement.signature);
  if (std::exchange(isRestarting, isOld && killedWorker) || isOld)
    intake.noteTimeOnOldCause(secondsSince(inputStarted));

  std::optional<std::string> kept;
  if (program.language == Language::IR && isWorthKeeping(trial)) {
    kept = source.savedFile();
    if (kept->empty()) {
      kept = campaign.addToCorpus(program);
      scoreboard.claim(*kept);
    }
  }
  source.reward(program, trial.novelty > 0, secondsSince(inputStarted));

  if (!trial.uncheckedPtx.empty()) {
    PtxQueue &queue = trial.novelty ? fullPtxas : quickPtxas;
    queue.programs.push_back(std::move(program));
    queue.ptx.push_back(std::move(trial.uncheckedPtx));
    queue.verdicts.push_back(judgement.verdict);
    if (queue.ptx.size() >= ptxasBatch)
      assemble(queue);
  }
  postOldCauseTime();
  triageIfDue();
  return kept;
}

void Job::count(const Case &program, const Judgement &judgement) {
  ++scoreboard.verdicts[static_cast<size_t>(judgement.verdict)];
  scoreboard.executed += judgement.executed > 0;
  std::optional<Target> target = program.target();
  if (target && target->backend == Backend::AMDGPU && !amdgpu::Chip::isModelled(target->cpu)) {
    ++scoreboard.unemulated;
    scoreboard.unemulatedInconclusive += judgement.verdict == Verdict::Inconclusive;
  }
}

Trial Job::explore(const Case &program) {
  // A program takes about a millisecond a kilobyte, so one frequent hang would cost more than all
  // the rest. Each kind of slow program gets the longer limit ever more seldom.
  CheckSettings first = hurried;
  if (hurried.llc.empty())
    first.timeout = std::min(hurried.timeout, 0.15 + program.body.size() * 2e-5);
  Trial trial = checker.explore(program, first);
  if (trial.judgement.verdict != Verdict::Hang || first.timeout == hurried.timeout)
    return trial;
  uint64_t seen = ++slowPrograms[trial.judgement.signature];
  if (seen > 2 && !llvm::isPowerOf2_64(seen))
    return {{Verdict::Hang, oftenSlow.str()}};
  return checker.explore(program, hurried);
}

bool Job::isWorthKeeping(const Trial &trial) {
  // The mutants of a program with a fault would mostly have it too.
  if (!compiledWell(trial.judgement.verdict))
    return false;
  if (settings.pass.empty())
    return trial.novelty > 0;
  if (llvm::is_contained(trial.changedBy, settings.pass))
    return trial.novelty > 0 || tried % 64 == 0;
  return trial.novelty > 0 && tried % 8 == 0;
}

bool Job::report(const Case &program, const Judgement &judgement) {
  return isFinding(judgement.verdict) && judgement.signature != oftenSlow &&
         (program.language == Language::IR || mutantIsAtFault(program, checker)) &&
         intake.offer(program, judgement);
}

void Job::assemble(PtxQueue &queue) {
  if (queue.ptx.empty())
    return;
  for (const PtxasRejection &rejection : rejectedByPtxas(hurried.ptxas, queue.ptx, queue.quick)) {
    const Case &program = queue.programs[rejection.index];
    Judgement judgement = judgeAssembly(program, queue.ptx[rejection.index], rejection.run);
    excuseUnsupportedInput(program, judgement);
    report(program, judgement);
    if (judgement.verdict != Verdict::Ok) {
      --scoreboard.verdicts[static_cast<size_t>(queue.verdicts[rejection.index])];
      ++scoreboard.verdicts[static_cast<size_t>(judgement.verdict)];
    }
  }
  queue = {queue.quick};
}

bool Job::triageOne() {
  Clock::time_point start = Clock::now();
  bool didOne = intake.triageOne([&] { return scoreboard.phase == Scoreboard::Phase::Stopping; });
  Clock::duration taken = Clock::now() - start;
  triageTime += taken;
  scoreboard.triageMilliseconds += taken / std::chrono::milliseconds(1);
  postOldCauseTime();
  return didOne;
}

void Job::postOldCauseTime() {
  auto total = static_cast<uint64_t>(1000 * intake.secondsOnOldCauses());
  scoreboard.oldCauseMilliseconds += total - std::exchange(postedOldCauseTime, total);
}

void Job::triageIfDue() {
  Clock::time_point now = Clock::now();
  if (now < nextTriageLook)
    return;
  double share = triageTime / Seconds(now - started);
  bool isDue = share < usualTriageShare || (share < unseenTriageShare && intake.hasUnseenSymptom());
  // A look lists folders that a whole cluster may share, so a machine makes at most eight a second.
  if (!isDue || !triageOne())
    nextTriageLook = now + std::chrono::milliseconds(125) * std::max(settings.jobs, 2U);
}

void Job::finish() {
  assemble(quickPtxas);
  // Ctrl-C is answered at once, which only the quick check allows.
  fullPtxas.quick = scoreboard.phase == Scoreboard::Phase::Stopping;
  assemble(fullPtxas);
  intake.flush();
  intake.beginFinishing();
  while (scoreboard.phase == Scoreboard::Phase::Finishing && intake.hasUnseenSymptom() &&
         triageOne()) {
  }
  intake.flush();
}

} // namespace lanefuzz
