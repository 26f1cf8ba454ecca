#include "compiler/tools.h"
#include "oracles/check.h"
#include "oracles/not_faults.h"

#include <gmock/gmock.h>

namespace lanefuzz {
namespace {

/// LLVM 22 selects a load that gfx900 lacks for `<2 x i48>`.
Case kernel(const std::string &loaded, const std::string &intrinsic) {
  return {Language::IR,
          {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900"},
          "define amdgpu_kernel void @f(ptr addrspace(4) %in, ptr %out, ptr %more, i32 %x) {\n"
          "%flat = addrspacecast ptr addrspace(4) %in to ptr\n"
          "%v = load " +
              loaded +
              ", ptr %flat, align 16\n"
              "store " +
              loaded +
              " %v, ptr %out, align 16\n"
              "%id = call i32 @llvm.amdgcn.workitem.id.x()\n"
              "%r = call i32 @llvm.amdgcn." +
              intrinsic +
              "\n"
              "store i32 %r, ptr %more\nret void\n}\n"};
}

TEST(MissingEncoding, IsExcusedOnlyIfAnIntrinsicBroughtIt) {
  for (const std::string &llc : {std::string(), findProgram("llc-22")}) {
    Checker checker({.llc = llc});
    Judgement lacking = checker.check(kernel("i32", "permlane64.i32(i32 %id)"));
    EXPECT_EQ(lacking.verdict, Verdict::Unsupported) << lacking.message;
    EXPECT_EQ(lacking.pass, "Branch relaxation pass");
    Judgement beside = checker.check(kernel("<2 x i48>", "lerp(i32 %id, i32 %x, i32 %x)"));
    EXPECT_EQ(beside.verdict, Verdict::Crash) << beside.message;
    EXPECT_THAT(beside.signature, testing::StartsWith("SIGSEGV in Branch relaxation pass"));
  }
}

TEST(MissingEncoding, ExcusesNoOtherCrashInBranchRelaxation) {
  Judgement judgement{Verdict::Crash,
                      "SIGSEGV in Branch relaxation pass at SIInstrInfo::insertIndirectBranch", "",
                      "Branch relaxation pass"};
  excuseUnsupportedInput(kernel("i32", "permlane64.i32(i32 %id)"), judgement);
  EXPECT_EQ(judgement.verdict, Verdict::Crash);
}

} // namespace
} // namespace lanefuzz
