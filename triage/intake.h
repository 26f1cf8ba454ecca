#pragma once

#include "oracles/check.h"
#include "store/campaign.h"

#include <functional>

namespace lanefuzz {

struct IntakeSettings {
  /// An llc's path: only causes that it does not share become findings. Empty for none.
  std::string baseline;
  /// The folder of known faults; empty for the one that ships with lanefuzz.
  std::string known;
  /// More llcs for each report's table of versions.
  std::vector<std::string> otherLlcs;
  /// Whether every case is reduced that may have a new cause, as for a pile that a user hands in.
  /// A campaign samples instead, since its cases never end.
  bool exhaustive = false;
};

/// Turns cases with a finding's verdict into a campaign's findings, one per cause. Each process
/// makes its own, after any fork; they work together through the campaign folder.
class Intake {
public:
  /// Reads the campaign's findings and compiles nothing.
  Intake(const Campaign &campaign, Checker &checker, const IntakeSettings &settings = {});
  /// Flushes.
  ~Intake();

  /// Counts a hit, and saves the case as pending if its cause may be new. Takes microseconds when
  /// it is not. The judgement may come from a quicker check than the checker's own. True if the
  /// case was put down to a cause that the campaign has already.
  bool offer(const Case &program, const Judgement &judgement);

  /// Whether a pending case that nobody is working on has a symptom with no finding yet, or there
  /// is time to look for a new cause behind a generic symptom.
  bool hasUnseenSymptom();

  /// Takes the most promising pending case, and confirms, reduces, blames, groups and publishes it.
  /// False if there was none to take. `stop` is asked between compiles; once it says so, the case
  /// goes back to pending with the progress made, so it should say so only when the run is ending.
  bool triageOne(const std::function<bool()> &stop = [] { return false; });

  /// Says that no more fuzzing follows, so that unexplained and slow cases need wait no longer.
  void beginFinishing();

  /// Books time that a campaign lost to an old cause outside triage, which then allows itself less.
  void noteTimeOnOldCause(double seconds);
  /// That time, and what `triageOne` has spent on cases that came down to an earlier finding.
  double secondsOnOldCauses() const;

  /// Writes this process's hit counts and folds everyone's into `finding.json`. `offer` and
  /// `triageOne` write the counts now and then by themselves.
  void flush();

  /// For one process to call when a campaign resumes: marks findings that have since been accepted
  /// as known, examines those of an earlier release again, and, if the LLVM has changed, replays
  /// each finding and sets or clears `fixedIn`.
  void review();

private:
  class State;
  std::unique_ptr<State> state;
};

} // namespace lanefuzz
