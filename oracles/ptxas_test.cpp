#include "compiler/builtin.h"
#include "compiler/tools.h"
#include "core/case_file.h"
#include "oracles/ptxas.h"

#include <gmock/gmock.h>

namespace lanefuzz {
namespace {

std::string ptxOf(const std::string &name) {
  return compileBuiltin(readCase("corpus/known-bugs/nvptx-" + name + ".ll")).output;
}

std::optional<Compilation> runPtxas(const std::string &ptx, bool quick) {
  PtxasRun run(findPtxas(), "sm_80", quick);
  run.begin(ptx);
  return run.finish();
}

TEST(Ptxas, ABatchRejectsWhatSingleRunsReject) {
  std::vector<std::string> programs;
  // Twice over, so that every name is defined in two files.
  for (int round = 0; round < 2; ++round)
    for (const char *name : {"fptoui-i1", "kernel-param-i24", "v3-field-padding", "byval-atomic"})
      programs.push_back(ptxOf(name));
  for (bool quick : {false, true}) {
    std::vector<size_t> rejected;
    for (const PtxasRejection &each : rejectedByPtxas(findPtxas(), programs, quick))
      rejected.push_back(each.index);
    EXPECT_THAT(rejected, testing::ElementsAre(1, 3, 5, 7));
    for (size_t index = 0; index < 4; ++index)
      EXPECT_EQ(runPtxas(programs[index], quick).value().succeeded(), index % 2 == 0);
  }
}

TEST(Ptxas, PicksTheOldestArchitectureThatItAccepts) {
  EXPECT_EQ(ptxasArch(findPtxas(), "\n.target sm_90a, debug\n"), "sm_90a");
  EXPECT_EQ(ptxasArch(findPtxas(), "\n.target sm_999\n"), "");
  std::string old = "\n.version 4.0\n.target sm_30\n.address_size 64\n";
  EXPECT_TRUE(runPtxas(old, false).value().succeeded());
  EXPECT_FALSE(runPtxas("\n.target sm_999\n", false));
}

} // namespace
} // namespace lanefuzz
