#include "core/case_file.h"
#include "triage/cause.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <llvm/Support/Path.h>

namespace lanefuzz {
namespace {

Finding examine(const Case &program, Checker &checker) {
  Judged judged{program, checker.check(program)};
  EXPECT_TRUE(isFinding(judged.judgement.verdict)) << program.text();
  return examineCause(judged, blame(judged, checker), checker);
}

TEST(Experiments, OneBackEndsOldFaultDoesNotHideTheOthersRegression) {
  Checker checker({});
  Finding nvptx = examine(readCase("triage/cause/cases/wide-rotate/nvptx.ll"), checker);
  Finding amdgpu = examine(readCase("triage/cause/cases/wide-rotate/amdgpu.ll"), checker);
  EXPECT_TRUE(isRepeatOf(amdgpu, nvptx));
  nvptx.baseline = Baseline::Shared;
  EXPECT_FALSE(isRepeatOf(amdgpu, nvptx));
}

// Each folder holds the faces of one fault of LLVM 22's. The sorting is model-labelled.
TEST(Experiments, JoinTheFacesOfAFaultAndNoOthers) {
  Checker checker({.confirm = false, .quickRuns = true});
  std::vector<std::string> paths = findCaseFiles({"triage/cause/cases"});
  ASSERT_FALSE(paths.empty());
  std::vector<Finding> findings;
  findings.reserve(paths.size());
  for (const std::string &path : paths)
    findings.push_back(examine(readCase(path), checker));

  using llvm::sys::path::parent_path;
  for (auto [laterPath, later] : llvm::zip(paths, findings)) {
    for (auto [earlierPath, earlier] : llvm::zip(paths, findings)) {
      bool isOneFault = parent_path(laterPath) == parent_path(earlierPath);
      EXPECT_EQ(isRepeatOf(later, earlier) || isAnotherFaceOf(later, earlier),
                isOneFault && !outranks(later, earlier))
          << laterPath << " after " << earlierPath;
    }
  }
}

TEST(Experiments, TellAMachinePassFromAnIRPass) {
  Checker checker({});
  auto cluesOf = [&](const std::string &name) {
    return examine(readCase("corpus/known-bugs/" + name + ".ll"), checker).clues;
  };
  auto blamesMachinePass = testing::Contains("blamed: machine pass");
  EXPECT_THAT(cluesOf("amdgpu-sdwa-ashr16-zext"), blamesMachinePass);
  EXPECT_THAT(cluesOf("nvptx-overlap-aggregate-copy"), testing::Not(blamesMachinePass));
}

TEST(Experiments, NameThePassThatFirstBreaksTheIR) {
  Checker checker({});
  Finding finding = examine({Language::IR, {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx908"}, R"(
define amdgpu_kernel void @f(<2 x i24> %a, ptr %p, i1 %c) {
  br label %loop
loop:
  store volatile <2 x i24> %a, ptr %p
  br i1 %c, label %loop, label %exit
exit:
  ret void
})"},
                            checker);
  EXPECT_EQ(finding.pass, "Module Verifier");
  EXPECT_EQ(finding.brokenBy, "AMDGPU IR late optimizations");
}

} // namespace
} // namespace lanefuzz
