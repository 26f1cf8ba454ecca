#include "core/files.h"
#include "triage/page/coverage_meter.h"
#include "triage/page/coverage_report.h"
#include "triage/page/emitted_code.h"
#include "triage/page/page.h"

#include <gtest/gtest.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

class Page : public testing::Test {
protected:
  ScratchFolder scratch;
  Campaign campaign{scratch / "campaign"};
};

TEST_F(Page, DataCannotEndItsScriptElement) {
  Finding finding{.id = "a", .message = "</script><!--<script> {0} \xff"};
  campaign.publish(finding, {});
  writePage(campaign);
  std::string page = readFile(campaign / "index.html");
  StringRef embedded = StringRef(page).split("id=\"data\">").second.split('<').first;
  llvm::json::Value data = llvm::cantFail(llvm::json::parse(embedded));
  EXPECT_EQ(data.getAsObject()->getArray("findings")->front().getAsObject()->getString("message"),
            "</script><!--<script> {0} \xef\xbf\xbd");
  EXPECT_FALSE(StringRef(page).contains(scratch.path()));
}

TEST_F(Page, AThousandLargeFindingsAreAllListedInUnderEightMegabytes) {
  for (unsigned index = 0; index < 1000; ++index) {
    Finding finding{.id = std::to_string(index), .minor = index != 999};
    campaign.publish(finding, {{"report.md", std::string(20000, 'r')}});
  }
  writePage(campaign);
  EXPECT_LT(readFile(campaign / "index.html").size(), 8U << 20);
  llvm::json::Array findings = *pageData(campaign).getArray("findings");
  ASSERT_EQ(findings.size(), 1000U);
  EXPECT_EQ(findings.front().getAsObject()->getString("id"), "999");
  EXPECT_EQ(findings.front().getAsObject()->getString("report"), std::string(20000, 'r'));
}

TEST_F(Page, EmittedCodeComesFromCheckLines) {
  Finding held{.id = "held"}, crashed{.id = "crashed"};
  campaign.publish(held, {{"test.ll", "; RUN: llc < %s | FileCheck %s\n"
                                      "; CHECK-LABEL: f:{{$}}\n"
                                      "; CHECK:       ; %bb.0:\n"
                                      "; CHECK-EMPTY:\n"
                                      "; CHECK-NEXT:    mov {{\\{\\{}}a}}\n"
                                      "  ret void\n"}});
  campaign.publish(crashed, {{"test.ll", "; CHECK-LABEL: f:\n"}});
  EXPECT_EQ(emittedCode(held), "f:\n; %bb.0:\n\n  mov {{a}}\n");
  EXPECT_EQ(emittedCode(crashed), "");
}

TEST(ListedName, NamesTheBackEndsOwnCode) {
  EXPECT_EQ(listedName("_ZNK4llvm11SIInstrInfo4copyEv"), "SIInstrInfo::copy");
  EXPECT_EQ(listedName("_ZN12_GLOBAL__N_14Fold3runIiEEvv"), "Fold::run");
  EXPECT_EQ(listedName("_ZZN4llvm4Fold3runENS_1VIiEEENK3$_0clEv"), "Fold::run");
  EXPECT_EQ(listedName("_ZL6helperi"), "helper");
}

TEST(ListedName, LeavesOutWhatWouldDrownTheList) {
  for (StringRef mangled :
       {"_ZN4llvm13R600InstrInfo4copyEv", "_ZN4llvm8FoldPass3runERNS_15AnalysisManagerIiEE",
        "_ZN4llvm11SmallVectorIiE4growEm", "_ZNKSt6vectorIiE4sizeEv", "_ZN4llvm4FoldD2Ev",
        "_ZN4llvm4castIiEEvv", "_ZN4llvm18initializeFoldPassEv", "_GLOBAL__sub_I_Fold.cpp", ""})
    EXPECT_EQ(listedName(mangled), "") << mangled.str();
}

TEST(CoverageReport, GroupsAPassAndPutsTheMostMissedFirst) {
  std::vector<CoverageGroup> groups = groupCoverage({.backends = {{"amdgpu",
                                                                   {{"", {0, 500}},
                                                                    {"FoldImpl::fold", {0, 30}},
                                                                    {"FoldLegacy::run", {2, 3}},
                                                                    {"helper", {40, 50}}}}}});
  ASSERT_EQ(groups.size(), 2U);
  EXPECT_EQ(groups[0].name, "Fold");
  EXPECT_EQ(groups[0].blocks, (BlockCount{2, 33}));
  EXPECT_EQ(groups[0].functions[0].first, "FoldImpl::fold");
  EXPECT_EQ(groups[1].name, "(free functions)");
}

} // namespace
} // namespace lanefuzz
