#include "compiler/tools.h"
#include "core/case_file.h"
#include "triage/lit.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <llvm/Support/Program.h>

namespace lanefuzz {
namespace {

using testing::HasSubstr;

/// The cases that one of LLVM 19 and 22 gets right.
class FixedFault : public testing::TestWithParam<const char *> {};

TEST_P(FixedFault, HasATestThatFailsOnTheFaultyLlcAndPassesOnTheOther) {
  llvm::ErrorOr<std::string> older = llvm::sys::findProgramByName("llc-19");
  if (!older || !llvmVersion("").starts_with("22.") || findPtxas().empty())
    GTEST_SKIP() << "needs LLVM 22 built in, llc-19 and ptxas";
  CheckSettings faulty{.ptxas = findPtxas(), .oracles = {.checkers = false}}, fixed = faulty;
  Case program = readCase(std::string("corpus/known-bugs/") + GetParam());
  (isFinding(Checker(faulty).check(program).verdict) ? fixed : faulty).llc = *older;

  Checker checker(faulty);
  Judged found{program, checker.check(program)};
  LitTest test = makeLitTest(reduce(found, checker), checker);
  EXPECT_TRUE(test.failsUntilFixed);
  EXPECT_EQ(test.trouble, "") << test.text;
  EXPECT_THAT(runLit(test.text, program.language, fixed)->output, HasSubstr("PASS: ")) << test.text;
}

INSTANTIATE_TEST_SUITE_P(KnownBugs, FixedFault,
                         testing::Values("amdgpu-fold-imm-av.mir",
                                         "amdgpu-gisel-readfirstlane-v2i64.ll",
                                         "amdgpu-kill-scc.ll", "amdgpu-ps-copysign.ll",
                                         "amdgpu-regseq-phys.mir", "amdgpu-trap-skips-pseudo.ll",
                                         "nvptx-byval-atomic.ll"));

} // namespace
} // namespace lanefuzz
