#include "triage/reductions/mir.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

std::string edited(StringRef text, llvm::function_ref<void(Lines &)> edit) {
  Lines lines;
  for (StringRef line : llvm::split(text, '\n'))
    lines.push_back(line.str());
  edit(lines);
  llvm::erase(lines, "");
  return llvm::join(lines, "\n") + "\n";
}

std::string takingAll(llvm::function_ref<void(Lines &, Sites &)> reduction, StringRef text) {
  Sites all(0, SIZE_MAX);
  return edited(text, [&](Lines &lines) { reduction(lines, all); });
}

TEST(MachineReductions, DefineOnlyThePhysicalRegistersThatAreStillRead) {
  auto dropAdditions = [](Lines &lines) {
    llvm::DenseSet<const std::string *> chosen;
    for (const std::string &line : lines)
      if (StringRef(line).contains("S_ADD"))
        chosen.insert(&line);
    fillKeepingDefined(lines, chosen);
  };
  EXPECT_EQ(edited(R"(body: |
    $sgpr0 = S_ADD_U32 $sgpr8, 1, implicit-def $scc
    $sgpr1 = S_ADD_U32 $sgpr0, 1, implicit-def $scc
    $sgpr2 = S_ADD_U32 $sgpr0, 1, implicit-def $scc
    $sgpr0 = S_MOV_B32 0
    S_NOP 0, implicit $sgpr0_sgpr1, implicit $scc, implicit undef $sgpr2)",
                   dropAdditions),
            R"(body: |
    $sgpr1 = IMPLICIT_DEF
    $scc = IMPLICIT_DEF
    $sgpr0 = S_MOV_B32 0
    S_NOP 0, implicit $sgpr0_sgpr1, implicit $scc, implicit undef $sgpr2
)");
}

TEST(MachineReductions, ListTheFirstBlocksFillersAsLiveIn) {
  EXPECT_EQ(takingAll(fillersToLiveIns, R"(body: |
  bb.0:
    liveins: $vgpr0
    $vgpr0 = IMPLICIT_DEF
    $vgpr1 = IMPLICIT_DEF
  bb.1:
    $vgpr2 = IMPLICIT_DEF)"),
            "body: |\n  bb.0:\n    liveins: $vgpr0, $vgpr1\n  bb.1:\n    $vgpr2 = IMPLICIT_DEF\n");
}

TEST(MachineReductions, OpenBundles) {
  EXPECT_EQ(takingAll(unbundle, R"(body: |
    BUNDLE implicit-def $sgpr0 {
      $sgpr0 = S_GETPC_B64
      S_NOP 0, implicit internal $sgpr0
    })"),
            "body: |\n    $sgpr0 = S_GETPC_B64\n    S_NOP 0, implicit $sgpr0\n");
}

TEST(MachineReductions, ReadWhatASequenceWasMadeOf) {
  constexpr StringRef lead = "body: |\n    %pair:vreg_64 = REG_SEQUENCE killed %0, %subreg.sub1, "
                             "%1.sub2, %subreg.sub0\n";
  EXPECT_EQ(takingAll(bypassSequences, lead.str() + "    USE %pair.sub0, %pair.sub1, %pair"),
            lead.str() + "    USE %1.sub2, %0, %pair\n");
}

TEST(MachineReductions, BypassAChainWithinItsOwnFunction) {
  EXPECT_EQ(takingAll(bypassMachineInstructions, R"(---
body: |
    %0:vgpr_32 = LOAD
    %1:agpr_32 = COPY %0
    %2:vgpr_32 = COPY %1
    %3:vgpr_32 = NOT %2
    USE %3
---
body: |
    USE %3)"),
            "---\nbody: |\n    %0:vgpr_32 = LOAD\n    %1:agpr_32 = COPY %0\n    USE %0\n"
            "---\nbody: |\n    USE %3\n");
}

TEST(MachineReductions, MergeFillersOfOneClassAndBlock) {
  auto merge = [](Lines &lines, Sites &sites) { mergeFillers(lines, sites, Filler::Undefined); };
  EXPECT_EQ(takingAll(merge, R"(body: |
    %0:vgpr_32 = IMPLICIT_DEF
    %1:sreg_32 = IMPLICIT_DEF
    %2:vgpr_32 = IMPLICIT_DEF
  bb.1:
    %3:vgpr_32 = IMPLICIT_DEF
    USE %1, %2, %3)"),
            R"(body: |
    %0:vgpr_32 = IMPLICIT_DEF
    %1:sreg_32 = IMPLICIT_DEF
  bb.1:
    %3:vgpr_32 = IMPLICIT_DEF
    USE %1, %0, %3
)");
}

TEST(MachineReductions, ListNoRegisterThatTheCodeHasLost) {
  EXPECT_EQ(edited(R"(registers:
  - { id: 1, class: sreg_64, preferred-register: '%2' }
  - { id: 2, class: sreg_64 }
liveins:
  - { reg: '$sgpr4_sgpr5', virtual-reg: '%2' }
body: |
    USE %1)",
                   forgetDroppedRegisters),
            "registers:\n  - { id: 1, class: sreg_64 }\nbody: |\n    USE %1\n");
}

TEST(MirMasks, ControlFlowMustEndOnAMaskThatItSaved) {
  std::string end = "    SI_END_CF killed %1, implicit-def $exec\n";
  EXPECT_TRUE(restoresUnsavedMask("    %1:sreg_32 = S_MOV_B32 0\n" + end));
  EXPECT_TRUE(restoresUnsavedMask("    %1:sreg_64 = IMPLICIT_DEF\n" + end));
  EXPECT_FALSE(restoresUnsavedMask(
      "    %0:sreg_32 = S_MOV_B32 0\n    %1:sreg_32 = SI_IF %0, %bb.2\n" + end));
}

} // namespace
} // namespace lanefuzz
