#include "core/files.h"
#include "fuzzers/program_source.h"

#include <gtest/gtest.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

namespace lanefuzz {
namespace {

unsigned programsWithRecentIr(const std::string &llc) {
  FuzzSettings settings;
  settings.check.llc = llc;
  settings.generator.gpus = selectGpus({"sm_80"});
  ScratchFolder folder;
  Campaign campaign(folder / "campaign");
  Checker checker(settings.check);
  ProgramSource source(settings, campaign, Scoreboard::create(), checker, /*seed=*/1);
  llvm::Regex recent("@llvm\\.masked\\.|@llvm\\.global_[cd]tors|usub_cond");
  unsigned count = 0;
  for (unsigned draw = 0; draw < 600; ++draw)
    count += recent.match(source.next("").body);
  return count;
}

TEST(ProgramSource, KeepsRecentIrFromAnOlderLlc) {
  llvm::ErrorOr<std::string> older = llvm::sys::findProgramByName("llc-19");
  if (!older)
    GTEST_SKIP() << "llc-19 is not installed";
  EXPECT_GT(programsWithRecentIr(""), 0U);
  EXPECT_EQ(programsWithRecentIr(*older), 0U);
}

} // namespace
} // namespace lanefuzz
