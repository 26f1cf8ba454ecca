#pragma once

#include "store/campaign.h"

#include <array>

namespace lanefuzz {

/// A run's totals at one moment.
struct Sample {
  double seconds = 0;
  /// Blocks reached, by Backend.
  std::array<uint64_t, 2> blocks{};
  /// Programs judged, by Verdict.
  std::array<uint64_t, static_cast<size_t>(Verdict::Invalid) + 1> verdicts{};

  uint64_t programs() const;
};

llvm::json::Value toJSON(const Sample &sample);

/// One `fuzz` process's time in a campaign: the contents of a file in `history/`.
struct RunHistory {
  /// Seconds since 1970.
  double start = 0;
  /// When the run counts as dead unless it has been saved again; 0 once it has ended.
  double liveUntil = 0;
  /// In order of time.
  std::vector<Sample> samples;

  /// Appends the sample, and thins the earlier ones to at most `mostSamples`, evenly spread.
  void add(const Sample &sample);
  double end() const { return start + (samples.empty() ? 0 : samples.back().seconds); }

  static constexpr size_t mostSamples = 200;
};

/// Replaces the file of the writer that `uniqueName` gave this name.
void saveRun(const Campaign &campaign, llvm::StringRef writer, const RunHistory &run);

/// All of a campaign's runs on one clock, which stands still while none is running.
class Timeline {
public:
  /// Damaged files are left out.
  explicit Timeline(const Campaign &campaign);

  /// The campaign's clock at a time given in seconds since 1970.
  double clockAt(double time) const;
  /// Programs are summed over the runs, and blocks are those of the best run so far.
  std::vector<Sample> samples() const;
  double liveUntil() const;
  size_t runCount() const { return runs.size(); }

private:
  /// By start.
  std::vector<RunHistory> runs;
};

/// Seconds since 1970.
double timeNow();

} // namespace lanefuzz
