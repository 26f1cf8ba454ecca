#pragma once

#include "fuzzers/program_source.h"

namespace lanefuzz {

/// One core's share of a campaign, whatever the engine: it makes programs, judges them, and spends
/// part of its time on triage. Methods throw Error if the campaign folder cannot be written.
class Job {
public:
  Job(const FuzzSettings &settings, const Campaign &campaign, Scoreboard &scoreboard,
      uint64_t seed);

  /// The text of the next case to try, at most `ProgramSource::maxBytes` long.
  std::string nextInput(llvm::StringRef parent);

  /// Judges any bytes, and, if the engine should keep them, gives the file that holds them.
  std::optional<std::string> tryInput(llvm::StringRef text);

  bool shouldGoOn() const { return scoreboard.phase == Scoreboard::Phase::Fuzzing; }

  /// Saves what is still in memory, and triages unseen symptoms until told to stop.
  void finish();

private:
  /// Programs that wait for ptxas, which costs far less per program in a batch.
  struct PtxQueue {
    bool quick;
    std::vector<Case> programs;
    std::vector<std::string> ptx;
    /// As counted so far.
    std::vector<Verdict> verdicts;
  };

  void count(const Case &program, const Judgement &judgement);
  Trial explore(const Case &program);
  bool isWorthKeeping(const Trial &trial);
  /// True if the campaign has the program's cause already.
  bool report(const Case &program, const Judgement &judgement);
  void assemble(PtxQueue &queue);
  bool triageOne();
  void triageIfDue();
  void postOldCauseTime();

  const FuzzSettings &settings;
  const Campaign &campaign;
  Scoreboard &scoreboard;
  Checker checker;
  CheckSettings hurried;
  Intake intake;
  ProgramSource source;
  PtxQueue fullPtxas{false}, quickPtxas{true};
  uint64_t tried = 0, postedOldCauseTime = 0;
  /// Whether the last program took the worker down with an old cause, so this one starts another.
  bool isRestarting = false;
  /// By signature.
  std::map<std::string, uint64_t> slowPrograms;
  Clock::time_point started = Clock::now(), inputStarted = started, nextTriageLook = started;
  Clock::duration triageTime{};
};

} // namespace lanefuzz
