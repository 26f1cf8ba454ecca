#include "triage/cause.h"

#include <gtest/gtest.h>

namespace lanefuzz {
namespace {

Finding found(const std::string &module, Judgement judgement) {
  return describeCause({{Language::IR, {"-mtriple=nvptx64"}, module}, std::move(judgement)});
}

TEST(Faces, ASignalThatWouldNotShrinkIsPutDownToWhatDamagesTheHeap) {
  std::string packed = "@g = global <8 x i1> splat (i1 1)\n";
  std::string large = "define void @f(i32 %a) {\n";
  for (unsigned count = 0; count < 50; ++count)
    large += " sdiv i32 %a, %a\n";
  large += " ret void\n}";
  Finding printed = found(packed, {Verdict::WrongCode});
  EXPECT_TRUE(isAnotherFaceOf(found(packed + large, {Verdict::Crash, "SIGSEGV at f"}), printed));
  EXPECT_FALSE(isAnotherFaceOf(found(large, {Verdict::Crash, "SIGSEGV at f"}), printed));
  EXPECT_FALSE(isAnotherFaceOf(found(packed + large, {Verdict::Crash, "Cannot select"}), printed));
}

TEST(Faces, ABreachInSelectionIsNoFaceOfWhatElseFailsThere) {
  std::string passing = "define void @f(<2 x i1> %a) {\n ret void\n}";
  Finding wrong = found(passing, {Verdict::WrongCode});
  auto selecting = [&](Verdict verdict) {
    return found(passing, {verdict, "words", "", "DAG Instruction Selection"});
  };
  EXPECT_TRUE(isAnotherFaceOf(selecting(Verdict::Crash), wrong));
  EXPECT_FALSE(isAnotherFaceOf(selecting(Verdict::Checker), wrong));
}

TEST(Faces, TwoTypesBehindABufferPointerAreTwoFaults) {
  auto loading = [](const std::string &type, Judgement judgement) {
    return found("define void @f(ptr addrspace(7) %p) {\n %v = load " + type +
                     ", ptr addrspace(7) %p\n ret void\n}",
                 std::move(judgement));
  };
  Finding stride = loading("[2 x <3 x i32>]", {Verdict::WrongCode});
  Judgement crashed{Verdict::Crash, "words", "", "DAG Instruction Selection"};
  EXPECT_TRUE(isAnotherFaceOf(loading("[2 x <5 x i32>]", crashed), stride));
  EXPECT_FALSE(isAnotherFaceOf(loading("fp128", crashed), stride));
}

TEST(Faces, ASignalThatNeedsDebugValuesIsAFaultOfItsOwn) {
  std::string body = "define void @f(i32 %a) {\n %q = sdiv i32 %a, %a\n ret void\n}";
  Finding rejected = found(body, {Verdict::Verifier, "words", "", "Modes"});
  Finding crashed = found(body, {Verdict::Crash, "SIGSEGV", "", "Modes"});
  EXPECT_TRUE(isAnotherFaceOf(crashed, rejected));
  crashed.clues = {"debug: information"};
  EXPECT_FALSE(isAnotherFaceOf(crashed, rejected));
}

} // namespace
} // namespace lanefuzz
