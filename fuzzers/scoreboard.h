#pragma once

#include "core/verdict.h"

#include <array>
#include <atomic>

namespace lanefuzz {

/// What a campaign's processes on one machine tell each other. It lives in shared memory.
struct Scoreboard {
  enum class Phase { Fuzzing, Finishing, Stopping };

  /// Zeroed, and shared with processes forked later.
  static Scoreboard &create();

  uint64_t count(Verdict verdict) const { return verdicts[static_cast<size_t>(verdict)]; }
  uint64_t programs() const;

  /// Whether this is the first call with this corpus file's name. Wrong once in many thousands.
  bool claim(llvm::StringRef corpusFile);

  /// Keeps the first reason why the campaign cannot go on, and stops it.
  void abandon(llvm::StringRef reason);

  std::atomic<Phase> phase;
  std::array<std::atomic<uint64_t>, static_cast<size_t>(Verdict::Invalid) + 1> verdicts;
  /// Programs whose code was run and compared.
  std::atomic<uint64_t> executed;
  /// Programs for GPUs that no emulator models, and those of them that were inconclusive.
  std::atomic<uint64_t> unemulated, unemulatedInconclusive;
  std::atomic<uint64_t> triageMilliseconds;
  /// Spent on causes that the campaign had already: programs that hit one, and triage of repeats.
  std::atomic<uint64_t> oldCauseMilliseconds;
  std::atomic<bool> isAbandoned;
  char abandonReason[1024];

private:
  std::array<std::atomic<uint64_t>, 1 << 21> claimed;
};

} // namespace lanefuzz
