#include "compiler/tools.h"
#include "core/case_file.h"
#include "core/files.h"
#include "store/known.h"
#include "store/pending.h"
#include "triage/cause.h"
#include "triage/intake.h"
#include "triage/intake/ledger.h"
#include "triage/intake/turns.h"
#include "triage/pile.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <thread>

namespace lanefuzz {
namespace {

using testing::HasSubstr;

class Intakes : public testing::Test {
protected:
  void offer(Intake &intake, llvm::StringRef body, unsigned times = 1) {
    Case program{Language::IR, {"-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_80"}, body.str()};
    Judgement judgement = checker.check(program);
    ASSERT_TRUE(isFinding(judgement.verdict)) << judgement.message;
    while (times-- > 0)
      intake.offer(program, judgement);
  }

  static void drain(Intake &intake) {
    while (intake.triageOne()) {
    }
    intake.flush();
  }

  ScratchFolder folder;
  Campaign campaign{folder / "campaign"};
  Checker checker{{}};
  IntakeSettings settings{.known = folder / "known"};
};

constexpr llvm::StringRef rotate = R"(define i72 @f(i72 %a, i72 %b) {
  %sum = add i72 %a, %b
  %r = call i72 @llvm.fshl.i72(i72 %sum, i72 %b, i72 %a)
  ret i72 %r
})";
constexpr llvm::StringRef convert = R"(define i128 @g(float %a) {
  %r = fptoui float %a to i128
  ret i128 %r
})";

TEST_F(Intakes, AKnownCauseIsOnlyCounted) {
  Intake intake(campaign, checker, settings);
  offer(intake, rotate);
  EXPECT_TRUE(intake.hasUnseenSymptom());
  drain(intake);
  EXPECT_FALSE(intake.hasUnseenSymptom());

  Intake other(campaign, checker, settings);
  offer(other, rotate, 1000);
  EXPECT_EQ(campaign.pendingCount(), 0U);
  other.flush();
  ASSERT_EQ(campaign.findings().size(), 1U);
  EXPECT_EQ(campaign.findings()[0].hits, 1001U);
}

TEST_F(Intakes, OneBackEndsFindingDoesNotSettleTheOthersSymptom) {
  Case program{Language::IR, {"-mtriple=nvptx64"}, convert.str()};
  Judgement judgement{Verdict::Crash, "Cannot select: bswap"};
  Finding first = describeCause({program, judgement});
  ASSERT_TRUE(campaign.publish(first, {{"reduced.ll", program.text()}}));

  Intake intake(campaign, checker, settings);
  EXPECT_TRUE(intake.offer(program, judgement));
  program.flags = {"-mtriple=amdgcn"};
  EXPECT_FALSE(intake.offer(program, judgement));
  EXPECT_EQ(campaign.pendingCount(), 1U);
}

TEST(WasteBudget, OtherAccountsMakeUpForAnOverdrawnOne) {
  constexpr Seconds age{1000};
  WasteBudget budget;
  budget.charge(Work::Screening, Seconds(20));
  EXPECT_TRUE(budget.allows(Work::Screening, age));
  budget.charge(Work::Variant, Seconds(70));
  EXPECT_FALSE(budget.allows(Work::Screening, age));
  EXPECT_TRUE(budget.allows(Work::Audit, age));
}

TEST_F(Intakes, ANewCauseIsFoundBehindAnOldSymptom) {
  Intake intake(campaign, checker, settings);
  offer(intake, rotate);
  drain(intake);
  // It has the old cause too, which must not hide the new one.
  offer(intake, (rotate + "\n" + convert).str());
  drain(intake);
  std::vector<Finding> findings = campaign.findings();
  ASSERT_EQ(findings.size(), 2U);
  EXPECT_EQ(findings[0].symptom, findings[1].symptom);
  EXPECT_THAT(readFile(findings[0].caseFile("reduced")), HasSubstr("fptoui"));
}

TEST_F(Intakes, AnAuditFindsANewCauseThatGoesWithAnOldOnesIngredients) {
  // An old cause that needs only a wide integer: without those, no case of the new one fails.
  Case program{Language::IR, {"-mtriple=nvptx64"}, rotate.str()};
  Finding old = describeCause({program, checker.check(program)});
  old.id = "old";
  old.operations.clear();
  old.traits = {"wide integer"};
  ASSERT_TRUE(campaign.publish(old, {{"reduced.ll", program.text()}}));

  Intake intake(campaign, checker, settings);
  offer(intake, rotate);
  EXPECT_EQ(campaign.pendingCount(), 0U);
  EXPECT_TRUE(intake.hasUnseenSymptom());
  drain(intake);
  EXPECT_EQ(campaign.findings().size(), 2U);
}

TEST_F(Intakes, TimeOnARepeatIsToldApartFromTimeOnANewCause) {
  Intake intake(campaign, checker, settings);
  offer(intake, rotate);
  drain(intake);
  EXPECT_EQ(intake.secondsOnOldCauses(), 0);
  offer(intake, rotate);
  drain(intake);
  EXPECT_GT(intake.secondsOnOldCauses(), 0);
  EXPECT_EQ(campaign.findings()[0].hits, 2U);
}

TEST_F(Intakes, ASymptomThatAnotherProcessPutDownToAFindingIsOnlyCounted) {
  Intake intake(campaign, checker, settings);
  offer(intake, rotate);
  drain(intake);
  campaign.noteCause(PendingCases::hashOf("nvptx another face"), campaign.findings()[0]);
  intake.offer({Language::IR, {"-mtriple=nvptx64"}, ""}, {Verdict::Crash, "another face"});
  drain(intake);
  EXPECT_EQ(campaign.findings()[0].hits, 2U);
}

TEST_F(Intakes, ASymptomThatOutlivesTheFixForItsFindingIsTriagedAgain) {
  Case program{Language::IR, {"-mtriple=nvptx64"}, rotate.str()};
  Finding fixed = describeCause({program, {Verdict::Crash, "first face"}});
  fixed.fixedIn = "23.1.0";
  ASSERT_TRUE(campaign.publish(fixed, {{"reduced.ll", program.text()}}));
  campaign.noteCause(PendingCases::hashOf("nvptx another face"), fixed);

  Intake intake(campaign, checker, settings);
  intake.offer(program, {Verdict::Crash, "another face"});
  drain(intake);
  EXPECT_EQ(campaign.findings().size(), 2U);
}

TEST_F(Intakes, AFindingOfAnEarlierReleaseStillTakesInItsFaces) {
  std::string cases = "triage/cause/cases/private-atomics/";
  Case first = readCase(cases + "cmpxchg.ll"), second = readCase(cases + "fsub.ll");
  Finding old = describeCause({first, checker.check(first)});
  old.rules = 0;
  old.clues = {"atomic: private"};
  old.llvm = llvmVersion("");
  ASSERT_TRUE(campaign.publish(old, {{"reduced.ll", first.text()}}));

  Intake intake(campaign, checker, settings);
  intake.review();
  intake.offer(second, checker.check(second));
  drain(intake);
  ASSERT_EQ(campaign.findings().size(), 1U);
  EXPECT_THAT(campaign.findings()[0].clues, testing::Contains("access: private"));
}

TEST_F(Intakes, APileDoesNotWaitForAStrangersClaim) {
  PendingCases pending(campaign);
  for (size_t count = 0; count < 8; ++count)
    pending.add("one symptom", {Language::IR, {"-mtriple=nvptx64"}, "; " + std::to_string(count)});
  PendingCase first = pending.list().front();
  ASSERT_TRUE(pending.claim(first));
  Clock::time_point began = Clock::now();
  triageSideBySide(campaign, Checker({}, 2), settings);
  EXPECT_LT(secondsSince(began), 60);
  EXPECT_EQ(campaign.pendingCount(), 8U);
}

TEST_F(Intakes, AVerifierMessageThatKeepsComingAtNewOpcodesIsRationed) {
  Ledger ledger(campaign);
  Case program{Language::IR, {"-mtriple=amdgcn"}, ""};
  auto symptom = [&](const std::string &place) -> Symptom & {
    return ledger.symptomOf({Verdict::Verifier, "Bad machine code: No live segment at use" + place},
                            program);
  };
  Finding old;
  *symptom(" at COPY after Scheduler").family = {1, Seconds(5), &old};
  EXPECT_EQ(symptom(" at V_ADD after Scheduler").guess(program, Seconds(100)), &old);
  EXPECT_EQ(symptom(" at V_ADD after Scheduler").guess(program, Seconds(2000)), nullptr);
  EXPECT_EQ(symptom(" at V_ADD after Coalescer").guess(program, Seconds(100)), nullptr);
}

TEST_F(Intakes, ASlowCaseIsFinishedThoughItSpentItsFamilysTime) {
  Case program{Language::IR, {"-mtriple=nvptx64"}, "@g = global i8 0\n"};
  Finding sibling = describeCause(
      {program,
       {Verdict::Verifier,
        "Bad machine code: Expected a register operand. at ADD after Instruction Selection"}});
  ASSERT_TRUE(campaign.publish(sibling, {{"reduced.ll", program.text()}}));

  Intake intake(campaign, checker, settings);
  offer(intake, "define ptr @f(ptr byval(i32) %p) {\n ret ptr %p\n}");
  unsigned asked = 0;
  intake.triageOne([&] {
    if (++asked == 2)
      std::this_thread::sleep_for(Seconds(4.2));
    return false;
  });
  ASSERT_EQ(campaign.pendingCount(), 1U);
  intake.beginFinishing();
  drain(intake);
  EXPECT_EQ(campaign.findings().size(), 2U);
}

TEST(Symptom, ThatLedNowhereIsTriedAgainNowAndThen) {
  Symptom symptom;
  EXPECT_TRUE(symptom.isWorthAnotherTry(Seconds(0)));
  symptom.misses = Symptom::mostMisses;
  EXPECT_FALSE(symptom.isWorthAnotherTry(Seconds(100)));
  EXPECT_TRUE(symptom.isWorthAnotherTry(Seconds(400)));
}

TEST_F(Intakes, AHitThatIsTakenBackLeavesTheFolderToo) {
  Finding finding{.id = "old"};
  ASSERT_TRUE(campaign.publish(finding, {}));
  Ledger ledger(campaign);
  ledger.count(finding, 3);
  ledger.writeHits();
  ledger.uncount(finding);
  ledger.writeHits();
  EXPECT_EQ(campaign.findings().at(0).hits, 2U);
}

TEST_F(Intakes, ProgressThatLostTheFaultGivesWayToTheOriginal) {
  Intake intake(campaign, checker, settings);
  offer(intake, rotate);
  PendingCases pending(campaign);
  PendingCase waiting = pending.list().at(0);
  ASSERT_TRUE(pending.claim(waiting));
  pending.release(waiting, {Language::IR, {"-mtriple=nvptx64"}, "@g = global i8 0\n"});
  drain(intake);
  EXPECT_EQ(campaign.findings().size(), 1U);
}

TEST_F(Intakes, ProgressWithAnotherFaultGivesWayToTheOriginal) {
  Intake intake(campaign, checker, settings);
  offer(intake, rotate);
  PendingCases pending(campaign);
  PendingCase waiting = pending.list().at(0);
  ASSERT_TRUE(pending.claim(waiting));
  pending.release(waiting, readCase("corpus/known-bugs/nvptx-fptoui-i1.ll"));
  drain(intake);
  ASSERT_EQ(campaign.findings().size(), 1U);
  EXPECT_EQ(campaign.findings()[0].verdict, Verdict::Crash);
}

TEST_F(Intakes, CasesThatWereGivenUpDoNotBlockTheirSymptom) {
  Intake first(campaign, checker, settings);
  for (const char *comment : {"\n; a", "\n; b", "\n; c"})
    offer(first, rotate.str() + comment);
  for (const PendingCase &each : PendingCases(campaign).list()) {
    std::string path = campaign / ("pending/" + each.fileName);
    std::filesystem::rename(path, path.substr(0, path.rfind(".0.")) + ".5.ll");
  }
  Intake intake(campaign, checker, settings);
  offer(intake, rotate);
  drain(intake);
  EXPECT_EQ(campaign.findings().size(), 1U);
}

TEST(Turns, ASlowCaseRestsAndThenGetsLonger) {
  Turns turns;
  Seconds age(10), first = turns.lengthFor("slow.1.host.7.9.ll", age);
  turns.interrupt("slow.1.host.7.9.ll", first);
  EXPECT_TRUE(turns.isResting("slow.0.ll"));
  EXPECT_FALSE(turns.isResting("other.0.ll"));
  EXPECT_EQ(turns.lengthFor("slow.0.ll", age), 2 * first);
  EXPECT_EQ(turns.end("slow.0.ll"), first);
  EXPECT_FALSE(turns.isResting("slow.0.ll"));
}

TEST(WasteBudget, OneSlowCaseHoldsUpOnlyItsOwnKindOfWork) {
  WasteBudget budget;
  budget.charge(Work::Hang, Seconds(10));
  EXPECT_FALSE(budget.allows(Work::Hang, Seconds(60)));
  EXPECT_TRUE(budget.allows(Work::Audit, Seconds(60)));
  EXPECT_TRUE(budget.allows(Work::Hang, Seconds(86400)));
}

TEST_F(Intakes, AStoppedCaseIsFinishedOnResume) {
  {
    Intake intake(campaign, checker, settings);
    offer(intake, rotate);
    unsigned asked = 0;
    EXPECT_TRUE(intake.triageOne([&] { return ++asked > 4; }));
  }
  EXPECT_TRUE(campaign.findings().empty());
  EXPECT_EQ(campaign.pendingCount(), 1U);
  Intake resumed(campaign, checker, settings);
  drain(resumed);
  ASSERT_EQ(campaign.findings().size(), 1U);
  EXPECT_THAT(readFile(campaign.findings()[0].caseFile("original")), HasSubstr("%sum"));
  EXPECT_EQ(campaign.pendingCount(), 0U);
}

TEST_F(Intakes, AHangWaitsWhileTheCampaignIsYoung) {
  Intake intake(campaign, checker, settings);
  intake.offer({Language::IR, {"-mtriple=nvptx64"}, "@g = global i8 0\n"}, {Verdict::Hang, "slow"});
  drain(intake);
  EXPECT_EQ(campaign.pendingCount(), 1U);
}

TEST_F(Intakes, ACaseThatDoesNotShowAgainIsNoFinding) {
  Intake intake(campaign, checker, settings);
  intake.offer({Language::IR, {"-mtriple=nvptx64"}, "@g = global i8 0\n"},
               {Verdict::Crash, "gone"});
  writeFile(campaign / "pending/empty.ll", "");
  drain(intake);
  EXPECT_TRUE(campaign.findings().empty());
  EXPECT_EQ(campaign.pendingCount(), 0U);
}

TEST_F(Intakes, AFindingStaysNewUntilItIsAccepted) {
  Intake intake(campaign, checker, settings);
  offer(intake, rotate);
  drain(intake);
  Intake(campaign, checker, settings).review();
  ASSERT_TRUE(campaign.findings()[0].isNew());
  acceptFinding(campaign.findings()[0], settings.known);
  Intake(campaign, checker, settings).review();
  EXPECT_FALSE(campaign.findings()[0].isNew());
}

TEST_F(Intakes, WrongCodeTakesInTheMilderFacesThatCameFirst) {
  Intake intake(campaign, checker, settings);
  for (const char *face : {"checker", "verifier", "wrong-code", "verifier"}) {
    Case program = readCase(std::string("triage/cause/cases/agpr-fold/") + face + ".mir");
    intake.offer(program, checker.check(program));
    drain(intake);
    ASSERT_EQ(campaign.findings().size(), 1U) << face;
  }
  Finding finding = campaign.findings()[0];
  EXPECT_EQ(finding.verdict, Verdict::WrongCode);
  EXPECT_EQ(finding.hits, 4U);
  EXPECT_THAT(readFile(finding.folder + "/report.md"), HasSubstr("Invalid subregister index"));
}

} // namespace
} // namespace lanefuzz
