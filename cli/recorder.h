#pragma once

#include "fuzzers/fuzz_settings.h"
#include "fuzzers/scoreboard.h"
#include "store/history.h"
#include "triage/page/coverage_meter.h"

namespace lanefuzz {

/// Keeps a running campaign's history, coverage and page up to date. A failure to write them is
/// reported once and does not stop the campaign.
class Recorder {
public:
  Recorder(const FuzzSettings &settings, const Campaign &campaign, const Scoreboard &scoreboard)
      : settings(settings), campaign(campaign), scoreboard(scoreboard) {}

  /// Takes a sample, and writes the files if they are due. Writing takes under 1% of the time.
  void tick(double seconds);
  /// False if the page could not be written.
  bool finish(double seconds);

private:
  void sample(double seconds);
  bool write();

  const FuzzSettings &settings;
  const Campaign &campaign;
  const Scoreboard &scoreboard;
  std::string writer = uniqueName();
  RunHistory run;
  std::optional<CoverageMeter> meter;
  double nextWrite = 0, pause = 0;
  bool hasWarned = false;
};

} // namespace lanefuzz
