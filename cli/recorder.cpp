#include "cli/recorder.h"

#include "compiler/coverage.h"
#include "core/error.h"
#include "triage/page/emitted_code.h"
#include "triage/page/page.h"

namespace lanefuzz {
namespace {

constexpr double shortestPause = 5, pausePerSecondSpent = 120;

} // namespace

void Recorder::sample(double seconds) {
  if (!meter) {
    run.start = timeNow() - seconds;
    run.add({});
    std::set<Backend> backends;
    for (const Gpu *gpu : settings.generator.gpus)
      backends.insert(gpu->backend);
    meter.emplace(backends);
  }
  Sample sample{seconds};
  for (const Gpu *gpu : settings.generator.gpus)
    if (uint64_t &blocks = sample.blocks[static_cast<size_t>(gpu->backend)]; blocks == 0)
      blocks = coverage::blocks(gpu->backend).reached;
  llvm::copy(scoreboard.verdicts, sample.verdicts.begin());
  run.add(sample);
}

bool Recorder::write() {
  try {
    saveRun(campaign, writer, run);
    if (meter)
      saveCoverage(campaign, meter->measure());
    if (run.liveUntil == 0)
      saveRejectedCode(campaign, settings.check);
    writePage(campaign);
    return true;
  } catch (const Error &error) {
    if (!std::exchange(hasWarned, true))
      llvm::errs() << "\nlanefuzz: the page is out of date: " << error.what() << "\n";
    return false;
  }
}

void Recorder::tick(double seconds) {
  sample(seconds);
  if (seconds < nextWrite)
    return;
  double began = timeNow();
  // The next pause is not known yet, so allow for a much longer one.
  run.liveUntil = began + 300 + 4 * pause;
  write();
  pause = std::max(shortestPause, pausePerSecondSpent * (timeNow() - began));
  nextWrite = seconds + pause;
}

bool Recorder::finish(double seconds) {
  sample(seconds);
  run.liveUntil = 0;
  return write();
}

} // namespace lanefuzz
