#include "core/files.h"
#include "core/random.h"
#include "store/history.h"
#include "store/history_coverage.h"

#include <gtest/gtest.h>

namespace lanefuzz {
namespace {

Sample sampleOf(double seconds, uint64_t programs, uint64_t blocks) {
  Sample sample{seconds, {blocks, 0}};
  sample.verdicts[static_cast<size_t>(Verdict::Ok)] = programs;
  return sample;
}

class History : public testing::Test {
protected:
  ScratchFolder scratch;
  Campaign campaign{scratch / "campaign"};
};

TEST_F(History, WeeksStaySmallAndEvenlySpread) {
  RunHistory run;
  constexpr double end = 30 * 86400;
  for (unsigned seconds = 0; seconds <= end; seconds += 120)
    run.add(sampleOf(seconds, seconds, 1));
  ASSERT_EQ(run.samples.size(), RunHistory::mostSamples);
  EXPECT_EQ(run.samples.front().seconds, 0);
  EXPECT_EQ(run.samples.back().seconds, end);
  for (auto [before, after] : llvm::zip(run.samples, llvm::drop_begin(run.samples)))
    EXPECT_LT(after.seconds - before.seconds, 3 * end / RunHistory::mostSamples);
}

TEST_F(History, RunsShareOneClockThatSkipsIdleTime) {
  saveRun(campaign, "a", {1000, 0, {{}, sampleOf(10, 100, 50)}});
  saveRun(campaign, "b", {1005, 0, {{}, sampleOf(10, 30, 70)}});
  saveRun(campaign, "c", {9000, 9500, {{}, sampleOf(2, 1, 5), sampleOf(5, 7, 60)}});
  Timeline timeline(campaign);
  EXPECT_EQ(timeline.clockAt(500), 0);
  EXPECT_EQ(timeline.clockAt(1012), 12);
  EXPECT_EQ(timeline.clockAt(5000), 15);
  EXPECT_EQ(timeline.liveUntil(), 9500);
  Sample last = timeline.samples().back();
  EXPECT_EQ(last.seconds, 20);
  EXPECT_EQ(last.programs(), 137U);
  EXPECT_EQ(last.blocks[0], 70U);
}

TEST_F(History, CoverageKeepsEachFunctionsBestRunInOneFile) {
  saveCoverage(campaign, {"22", 1, {{"amdgpu", {{"f", {3, 9}}, {"g", {0, 4}}}}}});
  saveCoverage(campaign, {"22", 2, {{"amdgpu", {{"f", {1, 9}}, {"g", {2, 4}}}}}});
  saveCoverage(campaign, {"22", 3, {{"nvptx", {{"h", {1, 1}}}}}});
  EXPECT_EQ(namesIn(campaign / "coverage").size(), 1U);
  FunctionCoverage merged = loadCoverage(campaign);
  EXPECT_EQ(merged.backends["amdgpu"], (FunctionCoverage::Functions{{"f", {3, 9}}, {"g", {2, 4}}}));
  EXPECT_EQ(merged.backends["nvptx"].size(), 1U);
}

TEST_F(History, CoverageOfAnotherLlvmIsKeptApart) {
  saveCoverage(campaign, {"22", 1, {{"amdgpu", {{"f", {9, 9}}}}}});
  saveCoverage(campaign, {"23", 2, {{"amdgpu", {{"f", {1, 9}}}}}});
  EXPECT_EQ(loadCoverage(campaign).backends["amdgpu"]["f"].reached, 1U);
  saveCoverage(campaign, {"22", 3, {{"amdgpu", {{"f", {0, 9}}}}}});
  EXPECT_EQ(loadCoverage(campaign).backends["amdgpu"]["f"].reached, 9U);
}

TEST_F(History, DamagedFilesDoNotHideSoundOnes) {
  saveRun(campaign, "sound", {1000, 0, {{}, sampleOf(10, 100, 50)}});
  saveCoverage(campaign, {"22", 100, {{"amdgpu", {{"f", {3, 9}}}}}});
  Random random(1);
  for (const std::string &folder : {campaign / "history", campaign / "coverage"}) {
    std::string sound = readFile(folder + "/" + namesIn(folder).front());
    for (unsigned round = 0; round < 200; ++round) {
      std::string damaged = sound;
      damaged[random.next() % damaged.size()] = "-e9\"[{,\xff"[random.next() % 8];
      writeFile(folder + "/damaged.json", damaged);
      EXPECT_GE(Timeline(campaign).samples().back().blocks[0], 50U);
      EXPECT_FALSE(loadCoverage(campaign).backends.empty());
    }
  }
}

} // namespace
} // namespace lanefuzz
