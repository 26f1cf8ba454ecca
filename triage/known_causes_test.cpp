#include "compiler/tools.h"
#include "core/case_file.h"
#include "core/files.h"
#include "store/quoting.h"
#include "triage/cause.h"
#include "triage/known_causes.h"

#include <gtest/gtest.h>

namespace lanefuzz {
namespace {

constexpr const char *shipped = "corpus/regressions";

TEST(KnownCauses, ReplaysACaseRatherThanTrustItsOldSymptom) {
  ScratchFolder folder;
  writeFile(folder / "rotate.ll", "; VERDICT: verifier\n; SYMPTOM: other words\n; LLVM: 1.0\n" +
                                      readFile("corpus/known-bugs/nvptx-fshl-i72.ll"));
  Checker checker({});
  Case program = readKnownFaults(folder.path())[0].program;
  Finding finding = describeCause({program, checker.check(program)});
  KnownCauses known(folder.path(), checker);
  EXPECT_EQ(known.find(finding), "rotate");
  finding.operations = {"sitofp/uitofp"};
  EXPECT_EQ(known.find(finding), "");
}

TEST(KnownCauses, EveryShippedFaultShowsAsRecorded) {
  for (const KnownFault &fault : readKnownFaults(shipped)) {
    ASSERT_TRUE(fault.verdict) << fault.path;
    Judgement wanted{*fault.verdict};
    CheckSettings settings{.ptxas = findPtxas()};
    if (wanted.verdict == Verdict::Hang)
      settings = narrowedTo(wanted, settings);
    Judgement now = Checker(settings).check(fault.program);
    // Another LLVM may have fixed it, and without ptxas bad PTX passes.
    if (fault.llvm != llvmVersion("") ||
        (wanted.verdict == Verdict::Assembler && !now.skipped.empty()))
      continue;
    // What a stray read meets depends on the heap, and only a new llc's is the same each time.
    if (isSignal(fault.symptom) || isSignal(now.signature)) {
      settings.llc = toolBeside("", "llc");
      now = Checker(settings).check(fault.program);
    } else {
      EXPECT_EQ(commentText(now.signature), fault.symptom) << fault.path;
    }
    EXPECT_EQ(name(now.verdict).str(), name(wanted.verdict).str()) << fault.path;
  }
}

TEST(KnownCauses, ThePageListsTheShippedFaults) {
  EXPECT_EQ(readFile("docs/known-faults.md"),
            knownFaultsPage(readKnownFaults(shipped), "../corpus/regressions/"))
      << "run scripts/known-faults-page";
}

TEST(KnownCauses, MatchAsFindingsDo) {
  Checker checker({});
  auto knownAs = [&](const std::string &knownPath, const Case &program) {
    ScratchFolder folder;
    writeFile(folder / "fault.ll", readFile(knownPath));
    Judged judged{program, checker.check(program)};
    return KnownCauses(folder.path(), checker)
        .find(examineCause(judged, blame(judged, checker), checker));
  };
  // Only the user of the wrong value differs.
  std::string sdwa = "corpus/known-bugs/amdgpu-sdwa-ashr16-zext.ll";
  Case adding = readCase(sdwa);
  adding.body.replace(adding.body.find("xor"), 3, "add");
  EXPECT_EQ(knownAs(sdwa, adding), "fault");

  std::string rotate = "triage/cause/cases/wide-rotate/";
  EXPECT_EQ(knownAs(rotate + "nvptx.ll", readCase(rotate + "amdgpu.ll")), "fault");
  EXPECT_EQ(knownAs(rotate + "amdgpu.ll", readCase(rotate + "nvptx.ll")), "fault");

  std::string weak = "triage/cause/cases/weak-buffer-cmpxchg/";
  EXPECT_EQ(knownAs(weak + "wrong-code.ll", readCase(weak + "verifier.ll")), "fault");
  EXPECT_EQ(knownAs(weak + "verifier.ll", readCase(weak + "wrong-code.ll")), "");
}

} // namespace
} // namespace lanefuzz
