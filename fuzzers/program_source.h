#pragma once

#include "core/clock.h"
#include "fuzzers/fuzz_settings.h"
#include "fuzzers/scoreboard.h"
#include "fuzzers/time_shares.h"
#include "fuzzers/user_corpus.h"

namespace lanefuzz {

/// Decides what a job tries next: a saved program that this machine has not run yet, or a new one
/// from whichever way of making programs, and for whichever GPU, is paying off.
class ProgramSource {
public:
  /// AFL++ has a buffer of this size for a case's text.
  static constexpr size_t maxBytes = 1 << 18;

  ProgramSource(const FuzzSettings &settings, const Campaign &campaign, Scoreboard &scoreboard,
                Checker &checker, uint64_t seed);

  /// `parent` is the text that the engine chose from its corpus. It need not be a case.
  Case next(llvm::StringRef parent);

  /// Says how the last program did, and how long making and judging it took.
  void reward(const Case &program, bool wasNovel, double seconds);

  /// The file of the last program, if it came from the campaign's corpus or the seeds.
  const std::string &savedFile() const { return lastFile; }

private:
  using Way = std::optional<Case> (ProgramSource::*)(llvm::StringRef parent);

  void addWay(Way added, double leastShare);
  std::optional<Case> nextSaved();
  std::optional<Case> generated(llvm::StringRef parent);
  std::optional<Case> mutated(llvm::StringRef parent);
  std::optional<Case> mutatedInMachineCode(llvm::StringRef parent);
  std::optional<Case> mutatedFromUser(llvm::StringRef parent);
  bool fits(const Case &program) const;

  const FuzzSettings &settings;
  /// The settings' own, less what the llc under test cannot parse.
  const GeneratorSettings generator;
  const Campaign &campaign;
  Scoreboard &scoreboard;
  Checker &checker;
  Random random;
  UserCorpus userCorpus;
  std::vector<Way> ways;
  /// Each of the settings' GPUs once.
  std::vector<const Gpu *> gpus;
  TimeShares wayShares, gpuShares;
  /// Those of the last program. It has a GPU only if it was generated.
  std::optional<size_t> way, gpu;
  std::vector<std::string> savedFiles;
  std::string lastFile;
  Clock::time_point nextScan;
  std::vector<Case> donors;
};

} // namespace lanefuzz
