#pragma once

#include "cli/recorder.h"

#include <set>

namespace lanefuzz {

/// Shows a running campaign on standard error: each finding as it comes, and a status line that a
/// terminal keeps in place and a log gets now and then. It keeps the campaign's page fresh too.
class ProgressDisplay {
public:
  ProgressDisplay(const FuzzSettings &settings, const Campaign &campaign,
                  const Scoreboard &scoreboard);

  void tick(double seconds);

  /// Clears the status line, and prints the run's totals on standard output.
  void finish();

private:
  std::string status() const;

  const FuzzSettings &settings;
  const Campaign &campaign;
  const Scoreboard &scoreboard;
  Recorder recorder;
  bool isTerminal;
  std::map<std::string, Finding> findings;
  std::set<std::string> announced;
  double now = 0, nextLook = 0, nextLogLine = 0;
};

} // namespace lanefuzz
