#include "cli/progress.h"

#include "compiler/coverage.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

#include <sys/ioctl.h>
#include <unistd.h>

namespace lanefuzz {
namespace {

constexpr llvm::StringRef clearLine = "\r\033[K";

std::string clockTime(double seconds) {
  auto whole = static_cast<uint64_t>(std::max(seconds, 0.0));
  if (whole < 3600)
    return llvm::formatv("{0}:{1,0+2}", whole / 60, whole % 60);
  return llvm::formatv("{0}:{1,0+2}:{2,0+2}", whole / 3600, whole / 60 % 60, whole % 60);
}

size_t terminalWidth() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

std::string percent(uint64_t part, uint64_t whole) {
  return llvm::formatv("{0:P1}", whole ? double(part) / whole : 0.0);
}

} // namespace

ProgressDisplay::ProgressDisplay(const FuzzSettings &settings, const Campaign &campaign,
                                 const Scoreboard &scoreboard)
    : settings(settings), campaign(campaign), scoreboard(scoreboard),
      recorder(settings, campaign, scoreboard),
      isTerminal(llvm::sys::Process::StandardErrIsDisplayed()) {
  campaign.loadNewFindings(findings);
  for (const auto &[id, finding] : findings)
    announced.insert(id);
}

std::string ProgressDisplay::status() const {
  std::map<Verdict, unsigned> byVerdict;
  unsigned minor = 0;
  for (const auto &[id, finding] : findings)
    if (!finding.isSetAside() && finding.supersededBy.empty())
      ++(finding.minor ? minor : byVerdict[finding.verdict]);
  llvm::SmallVector<std::string> kinds;
  for (auto [verdict, count] : byVerdict)
    kinds.push_back(llvm::formatv("{0} {1}", count, name(verdict)));
  if (minor)
    kinds.push_back(llvm::formatv("{0} minor", minor));

  bool isFuzzing = scoreboard.phase == Scoreboard::Phase::Fuzzing;
  return llvm::formatv(
      "{0} | {1:F0}/s | {2:N} blocks | {3}",
      isFuzzing ? clockTime(settings.seconds - now) + " left" : "finishing",
      scoreboard.programs() / std::clamp(now, 0.1, std::max(settings.seconds, 0.1)),
      coverage::blocks(Backend::AMDGPU).reached + coverage::blocks(Backend::NVPTX).reached,
      kinds.empty() ? "no findings" : llvm::join(kinds, ", "));
}

void ProgressDisplay::tick(double seconds) {
  now = seconds;
  if (seconds < nextLook)
    return;
  nextLook = seconds + 1;
  std::string text = isTerminal ? clearLine.str() : "";
  campaign.loadNewFindings(findings);
  for (const auto &[id, finding] : findings)
    if (announced.insert(id).second && !finding.isSetAside() && !finding.minor)
      text += llvm::formatv("{0,7} {1} {2} on {3}: {4}\n", clockTime(seconds),
                            !finding.plant.empty() ? "planted"
                            : finding.isNew()      ? "new"
                                                   : "known",
                            name(finding.verdict), name(finding.backend), finding.signature);
  if (isTerminal) {
    text += status().substr(0, terminalWidth() - 1);
  } else if (seconds >= nextLogLine + 2) {
    text += status() + "\n";
    nextLogLine = seconds + std::clamp(settings.seconds / 20, 3.0, 300.0);
  }
  llvm::errs() << text;
  recorder.tick(seconds);
}

void ProgressDisplay::finish() {
  if (isTerminal)
    llvm::errs() << clearLine;
  uint64_t programs = scoreboard.programs();
  double fuzzed = std::clamp(now, 0.1, std::max(settings.seconds, 0.1));
  llvm::outs() << llvm::formatv(
      "\n{0:N} programs in {1} ({2:F0} a second): {3} run and compared, {4} inconclusive, {5} "
      "unsupported or invalid.\n",
      programs, clockTime(fuzzed), programs / fuzzed, percent(scoreboard.executed, programs),
      percent(scoreboard.count(Verdict::Inconclusive), programs),
      percent(scoreboard.count(Verdict::Unsupported) + scoreboard.count(Verdict::Invalid),
              programs));
  if (uint64_t emulated = programs - scoreboard.unemulated; emulated > 0 && emulated < programs)
    llvm::outs() << llvm::formatv(
        "Of the {0:N} for GPUs that have an emulator, {1} were inconclusive.\n", emulated,
        percent(scoreboard.count(Verdict::Inconclusive) - scoreboard.unemulatedInconclusive,
                emulated));
  for (Backend backend : {Backend::AMDGPU, Backend::NVPTX})
    if (coverage::Count count = coverage::blocks(backend); llvm::any_of(
            settings.generator.gpus, [&](const Gpu *gpu) { return gpu->backend == backend; }))
      llvm::outs() << llvm::formatv("Reached {0:N} of {1:N} {2} blocks.\n", count.reached,
                                    count.total, name(backend));
  llvm::outs() << llvm::formatv(
      "Triage took {0} of the time. Causes that the campaign already had took {1}.\n",
      percent(scoreboard.triageMilliseconds, 1000 * now * settings.jobs),
      percent(scoreboard.oldCauseMilliseconds, 1000 * now * settings.jobs));
  if (settings.check.ptxas.empty() && settings.check.oracles.assembler)
    llvm::outs() << "ptxas was not found, so no PTX was assembled.\n";
  if (recorder.finish(now))
    llvm::outs() << "The page is " << campaign / "index.html" << "\n";
  llvm::outs() << "\n";
}

} // namespace lanefuzz
