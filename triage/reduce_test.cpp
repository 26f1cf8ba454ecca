#include "core/case_file.h"
#include "triage/essence.h"
#include "triage/reduce.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace lanefuzz {
namespace {

TEST(SettleHang, GoesBackToWhatIsSlowWithoutTheCodeBesideIt) {
  Case cluttered = readCase("corpus/known-bugs/nvptx-prmt-chain.ll"), quick = cluttered;
  cluttered.body.insert(cluttered.body.find("  %s1 ="), " %q = udiv i32 %s0, 7\n"
                                                        " store i32 %q, ptr null\n");
  quick.body = "define i32 @f(i32 %a) {\n"
               " %p = call i32 @llvm.nvvm.prmt(i32 %a, i32 %a, i32 7)\n ret i32 %p\n}";
  Checker checker({.timeout = 0.1, .confirm = false});
  Reduced reduced{{quick, checker.check(cluttered)}, true, 0, {cluttered, cluttered, quick}};
  settleHang(reduced, checker);
  EXPECT_THAT(essenceOf(reduced.program).operations,
              testing::ElementsAre("and/or/xor", "nvvm.prmt"));
  EXPECT_EQ(checker.check(reduced.program).verdict, Verdict::Hang);
}

} // namespace
} // namespace lanefuzz
