#include "fuzzers/machine/mutations.h"
#include "fuzzers/machine/mutator.h"

#include <gmock/gmock.h>

namespace lanefuzz {
namespace {

using testing::HasSubstr;

Case loop(llvm::StringRef cpu) {
  return {Language::IR, {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=" + cpu.str()}, R"(
define i64 @mix(i32 %a, i64 %b, i32 inreg %n) {
entry:
  %odd = and i32 %n, 5
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum = phi i64 [%b, %entry], [%more, %loop]
  %bits = xor i32 %a, 70001
  %shifted = lshr i32 %bits, %i
  %wide = zext i32 %shifted to i64
  %some = add i64 %sum, %wide
  %more = xor i64 %some, -4000
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %odd
  br i1 %again, label %loop, label %exit
exit:
  ret i64 %more
}
)"};
}

TEST(MachineMutator, MutantsAreValidAndComputeTheSame) {
  Checker checker({});
  unsigned detoured = 0;
  for (const char *cpu : {"gfx900", "gfx942", "gfx1100"}) {
    for (uint64_t seed = 0; seed < 6; ++seed) {
      Random random(seed);
      std::optional<Case> mutant = mutateMachineCode(loop(cpu), checker, random);
      ASSERT_TRUE(mutant);
      SCOPED_TRACE(mutant->text());
      detoured += llvm::StringRef(mutant->body).contains("%detour");
      EXPECT_TRUE(mutantIsAtFault(*mutant, checker));
      Judgement judgement = checker.check(*mutant);
      // LLVM 22 fails on an AGPR copy of part of a REG_SEQUENCE, and on a physical register in
      // one, which valid mutants contain.
      if (llvm::Regex(":agpr_32|REG_SEQUENCE.*[$][sv]gpr", llvm::Regex::Newline)
              .match(mutant->body) &&
          (judgement.verdict == Verdict::Crash || judgement.verdict == Verdict::Verifier))
        continue;
      EXPECT_EQ(judgement.verdict, Verdict::Ok) << judgement.message;
      EXPECT_GT(judgement.executed, 0U);
    }
  }
  EXPECT_GT(detoured, 9U);
}

TEST(MachineMutator, FoldsConstantsAndReadsArgumentsInPlace) {
  Checker checker({});
  Case program{Language::IR, loop("gfx1100").flags,
               "define float @f(float %x, float inreg %s) {\n  %y = fmul float %x, 3.0\n"
               "  %z = fdiv float %y, %s\n  ret float %z\n}\n"};
  for (const char *pattern :
       {"V_MUL_F32_e64 .*1077936128", "REG_SEQUENCE.*[$]vgpr0", "%detour.*[$]sgpr0"}) {
    Random random(0);
    std::optional<Case> mutant;
    // After si-fold-operands the constant is folded anyway.
    auto found = [&] {
      return mutant && mutant->flag("start-before") == "peephole-opt" &&
             llvm::Regex(pattern, llvm::Regex::Newline).match(mutant->body);
    };
    for (unsigned tries = 0; tries < 4000 && !found(); ++tries)
      mutant = mutateMachineCode(program, checker, random);
    ASSERT_TRUE(found()) << pattern;
    EXPECT_TRUE(mutantIsAtFault(*mutant, checker)) << mutant->text();
  }
}

/// Whether one of many mutants of the instructions has a line that matches.
bool mayBecome(const std::string &instructions, llvm::StringRef pass, llvm::StringRef pattern) {
  llvm::Regex wanted(pattern, llvm::Regex::Newline);
  Random random(0);
  for (unsigned round = 0; round < 1000; ++round) {
    std::string mutant = "\nbody:             |\n  bb.0:\n" + instructions + "    SI_RETURN\n...\n";
    if (mutateMir(mutant, "gfx1100", pass, random) && wanted.match(mutant))
      return true;
  }
  return false;
}

TEST(MachineMutator, SwapsOnlyCommutativeSourcesAndTakesTheirModifiersAlong) {
  EXPECT_TRUE(mayBecome("    %2:vgpr_32 = V_MUL_F32_e64 1, %0, 2, killed %1, 0, 0\n",
                        "peephole-opt", "V_MUL_F32_e64 2, killed %1, 1, %0, 0, 0$"));
  EXPECT_TRUE(mayBecome("    %2:sreg_32 = S_ADD_I32 %0, %1\n", "peephole-opt", "I32 %1, %0$"));
  EXPECT_FALSE(mayBecome("    %2:sreg_32 = S_SUB_I32 %0, %1\n", "peephole-opt", "I32 %1, %0$"));
}

TEST(MachineMutator, PutsAUniformConstantInAVectorRegisterOnlyWhileAPassRepairsThat) {
  std::string halves = "    %0:sreg_32 = S_MOV_B32 -1\n    %1:sreg_32 = S_MOV_B32 2\n"
                       "    %2:sreg_64 = REG_SEQUENCE %0, %subreg.sub0, killed %1, %subreg.sub1\n";
  EXPECT_TRUE(mayBecome(halves, "si-fix-sgpr-copies", "V_MOV_B64_PSEUDO 12884901887,"));
  EXPECT_FALSE(mayBecome(halves, "peephole-opt", "V_MOV"));
  EXPECT_FALSE(
      mayBecome("    %0:sreg_64 = S_MOV_B64 -1\n", "si-fix-sgpr-copies", "V_MOV_B64_PSEUDO -1,"));
}

TEST(MachineMutator, BlamesNoBackEndForBrokenInput) {
  Checker checker({});
  Random random(1);
  Case mutant = *mutateMachineCode(loop("gfx1100"), checker, random);
  mutant.body.insert(mutant.body.rfind("    SI_RETURN"),
                     "    %wide:vreg_64 = V_MOV_B64_PSEUDO 1, implicit $exec\n"
                     "    %narrow:vgpr_32 = COPY %wide\n");
  EXPECT_FALSE(mutantIsAtFault(mutant, checker));
}

TEST(MachineMutator, BlamesNoMutationForAFaultThatWasThereAlready) {
  Checker checker({.plant = "imm-zero-extended"});
  Case program{Language::IR, loop("gfx900").flags,
               "define i1 @f(i64 %x) {\n  %c = icmp slt i64 %x, -1000\n  ret i1 %c\n}\n"};
  Random random(0);
  std::optional<Case> mutant;
  do
    mutant = mutateMachineCode(program, checker, random);
  while (mutant->flag("start-before") != "peephole-opt");
  EXPECT_FALSE(mutantIsAtFault(*mutant, checker));
}

TEST(MachineMutator, KeepsWhatSelectionGuaranteesOfCalleesAndLaneMasks) {
  const char *kept[] = {"\n    %0:vreg_64 = V_MOV_B64_PSEUDO 0, implicit $exec\n",
                        "\n    %1:sreg_64 = COPY %0\n", "\n    %5:sreg_64 = COPY %4\n"};
  std::string text = std::string("\nbody:             |\n  bb.0:") + kept[0] + kept[1] +
                     "  bb.1:\n    %2:sreg_64 = PHI %1, %bb.0, %3, %bb.1\n"
                     "    %4:vreg_64 = V_MOV_B64_PSEUDO 8, implicit $exec\n" +
                     kept[2] +
                     "    SI_CALL_ISEL killed %5, 0\n    %3:sreg_64 = SI_IF_BREAK %6, %2\n...\n";
  Random random(0);
  unsigned mutated = 0;
  for (unsigned round = 0; round < 50; ++round) {
    std::string mutant = text;
    mutated += mutateMir(mutant, "gfx900", "si-fix-sgpr-copies", random);
    for (const char *line : kept)
      ASSERT_THAT(mutant, HasSubstr(line));
  }
  EXPECT_GT(mutated, 25U);
}

TEST(MachineMutator, SurvivesDamagedText) {
  Checker checker({});
  Random random(2);
  std::string text = mutateMachineCode(loop("gfx942"), checker, random)->body;
  size_t body = text.find("\nbody:");
  unsigned mutated = 0;
  for (unsigned round = 0; round < 200; ++round) {
    std::string damaged = text;
    for (unsigned edit = 0; edit < 20; ++edit)
      damaged.replace(random.between(body, damaged.size() - 1), random.below(6),
                      random.pick({"", "\n", " = ", ", ", "%", ":", ".", "\n  bb.", "$"}));
    mutated += mutateMir(damaged, "gfx942", "peephole-opt", random);
  }
  EXPECT_GT(mutated, 100U);
}

} // namespace
} // namespace lanefuzz
