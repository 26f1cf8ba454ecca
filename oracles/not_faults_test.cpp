#include "compiler/tools.h"
#include "core/case_file.h"
#include "oracles/assembler.h"
#include "oracles/check.h"
#include "oracles/not_faults.h"

#include <gmock/gmock.h>

namespace lanefuzz {
namespace {

Case caseOf(const std::string &flags, const std::string &body) {
  return parseCase("; RUN: llc " + flags + " < %s\n" + body + "\n");
}

TEST(NotFaults, AreUnsupportedInEveryVersion) {
  const char *ptx = "-mtriple=nvptx64 -mcpu=sm_90";
  const std::pair<const char *, const char *> cases[] = {
      {ptx, "@a.15.0 = external addrspace(3) global [0 x i8]"},
      {ptx, "module asm \"no such thing\""},
      {ptx, "define void @f() {\ncall void asm sideeffect \"exit\", \"\"()\nret void\n}"},
      {ptx, "define void @f() {\ncall void asm sideeffect \"{\", \"\"()\nret void\n}"},
      {ptx, "define ptx_kernel void @f() {\nret void\n}\n!nvvm.annotations = !{!0}\n"
            "!0 = !{ptr @f, !\"maxntidx\", i32 8, !\"reqntidx\", i32 8}"},
      {"-mtriple=amdgcn -mcpu=gfx600",
       "define void @f(ptr %p) {\nstore i32 1, ptr %p\nret void\n}"},
      {"-mtriple=amdgcn -mcpu=gfx900",
       "define i32 @f(i32 %x) {\n%r = call i32 @llvm.amdgcn.permlane64.i32(i32 %x)\nret i32 %r\n}"},
  };
  for (const std::string &llc : {std::string(), findProgram("llc-19")}) {
    Checker checker({.llc = llc, .ptxas = findPtxas()});
    for (auto [flags, body] : cases) {
      Judgement judgement = checker.check(caseOf(flags, body));
      EXPECT_EQ(name(judgement.verdict).str(), "unsupported") << llc << "\n"
                                                              << body << "\n"
                                                              << judgement.message;
    }
  }
}

TEST(NotFaults, OnlyAMutantMayRunOutOfRegisters) {
  auto verdictOn = [](const std::string &lead) {
    Judgement judgement{Verdict::Crash, "ran out of registers during register allocation"};
    excuseUnsupportedInput(
        parseCase("# RUN: llc -mtriple=amdgcn -mcpu=gfx900 -start-before=peephole-opt -o - %s\n\n" +
                  lead + "---\nname: f\nbody: |\n  bb.0:\n    S_ENDPGM 0\n...\n"),
        judgement);
    return judgement.verdict;
  };
  EXPECT_EQ(verdictOn(""), Verdict::Crash);
  EXPECT_EQ(verdictOn("# IR: declare void @g()\n"), Verdict::Unsupported);
}

std::string mirOf(const std::string &instructions, const std::string &properties = "") {
  return "---\nname: f\ntracksRegLiveness: true\n" + properties +
         "body: |\n  bb.0:\n    liveins: $vgpr0\n" + instructions + "\n...\n";
}

TEST(NotFaults, InputFromAnotherStageIsNoFinding) {
  const char *ir = "define i32 @f(i1 %c) {\nbr i1 %c, label %a, label %b\na:\nret i32 1\n"
                   "b:\nret i32 2\n}";
  std::string ssa = mirOf("    %0:vgpr_32 = V_MOV_B32_e32 1, implicit $exec\n"
                          "    S_ENDPGM 0, implicit %0");
  std::string twice = mirOf("    %0:vgpr_32 = COPY $vgpr0\n    %0:vgpr_32 = COPY $vgpr0\n"
                            "    S_ENDPGM 0, implicit %0");
  std::string generic = mirOf("    %0:_(s32) = G_CONSTANT i32 1\n    S_ENDPGM 0, implicit %0");
  std::string phi = mirOf("    %0:vgpr_32 = COPY $vgpr0\n  bb.1:\n"
                          "    %1:vgpr_32 = PHI %0, %bb.0\n    S_ENDPGM 0, implicit %1");
  const std::tuple<const char *, std::string, const char *> cases[] = {
      {"-start-before=si-fold-operands", ir, "IR where a machine pass expects MIR"},
      {"-start-after=amdgpu-isel", ir, "IR where a machine pass expects MIR"},
      {"-start-before=amdgpu-isel", ir, "a branch that the skipped pass"},
      {"-start-before=amdgpu-unify-divergent-exit-nodes", ir, ""},
      {"-start-before=si-fold-operands", ssa, ""},
      {"-run-pass=greedy,virtregrewriter,prologepilog", ssa, ""},
      {"-run-pass=si-shrink-instructions", twice, ""},
      {"-run-pass=legalizer", generic, ""},
      {"-run-pass=si-insert-waitcnts", ssa, "a virtual register"},
      {"-start-after=virtregrewriter", ssa, ""},
      {"-start-after=virtregrewriter,1", ssa, ""},
      {"-start-after=virtregrewriter,2", ssa, "a virtual register"},
      {"-start-before=dead-mi-elimination,1", phi, ""},
      {"-start-before=dead-mi-elimination,3", phi, ""},
      {"-start-before=machine-scheduler", phi, "a PHI"},
      {"-run-pass=si-fold-operands", twice, "left SSA form"},
      {"-start-before=peephole-opt", generic, "a generic instruction"},
      {"-O2", ssa, "MIR where instruction selection expects IR"},
  };
  for (const auto &[flag, body, reason] : cases) {
    Case program = caseOf("-mtriple=amdgcn -mcpu=gfx900 " + std::string(flag), body);
    Judgement judgement{Verdict::Crash, "SIGSEGV"};
    excuseUnsupportedInput(program, judgement);
    EXPECT_EQ(judgement.verdict, *reason ? Verdict::Unsupported : Verdict::Crash) << flag << body;
    EXPECT_THAT(judgement.signature, testing::HasSubstr(reason)) << flag;
  }
  Case program = caseOf("-mtriple=amdgcn -mcpu=gfx900 -start-before=si-fold-operands", ir);
  EXPECT_EQ(name(Checker({}).check(program).verdict).str(), "unsupported");
}

TEST(NotFaults, AFunctionWithoutMachineCodeIsNoFinding) {
  Case program = caseOf("-mtriple=amdgcn -mcpu=gfx942 -start-before=si-peephole-sdwa",
                        "--- |\n  define void @f() {\n    unreachable\n  }\n"
                        "  define void @g() {\n    unreachable\n  }\n...\n" +
                            mirOf("    SI_RETURN"));
  EXPECT_EQ(Checker({}).check(program).signature, "a function that has IR but no machine code");
  Judgement inOther{.verdict = Verdict::Crash, .log = "Running pass 'P' on function '@f'"};
  excuseUnsupportedInput(program, inOther);
  EXPECT_EQ(inOther.verdict, Verdict::Crash);
  program.body.replace(program.body.find("name: f"), 7, "name: 'fg'");
  excuseUnsupportedInput(program, inOther);
  EXPECT_EQ(inOther.verdict, Verdict::Unsupported);
}

TEST(NotFaults, AFunctionThatIsYetToBeSelectedNeedsNoMachineCode) {
  Case program{Language::MIR,
               {"-mtriple=amdgcn", "-start-before=amdgpu-isel"},
               "--- |\n  define void @f() {\n    ret void\n  }\n...\n"};
  Judgement judgement{.verdict = Verdict::Crash, .log = "Running pass 'P' on function '@f'"};
  excuseUnsupportedInput(program, judgement);
  EXPECT_EQ(judgement.verdict, Verdict::Crash);
}

TEST(NotFaults, BrokenInputWithDebugInformationIsInvalid) {
  Case program =
      caseOf("-mtriple=nvptx64",
             "define i32 @f() {\n%a = add i32 %a, 1\nret i32 %a\n}\n"
             "!llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}");
  for (const std::string &llc : {std::string(), findProgram("llc-19")}) {
    Judgement judgement = Checker({.llc = llc}).check(program);
    EXPECT_EQ(name(judgement.verdict).str(), "invalid") << llc;
    EXPECT_THAT(judgement.message, testing::HasSubstr("Only PHI nodes")) << llc;
  }
}

TEST(NotFaults, AWideAtomicNeedsAPtxVersionWithItsScope) {
  if (findPtxas().empty())
    GTEST_SKIP() << "no ptxas";
  Checker checker({.ptxas = findPtxas()});
  const char *body = "define void @f(ptr %p, i128 %x) {\n"
                     "atomicrmw xchg ptr %p, i128 %x monotonic\nret void\n}";
  std::string flags = "-mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx";
  EXPECT_EQ(checker.check(caseOf(flags + "83", body)).verdict, Verdict::Unsupported);
  EXPECT_FALSE(isFinding(checker.check(caseOf(flags + "84", body)).verdict));
}

TEST(NotFaults, ACommentExcusesNothing) {
  Case program = readCase("corpus/known-bugs/amdgpu-switch-dup-edges.ll");
  program.body += "; CHECK: %a = alloca i32\n";
  EXPECT_EQ(name(Checker({}).check(program).verdict).str(), "crash");
}

TEST(NotFaults, MemmoveIsNotImplementedForBufferPointers) {
  for (std::string from : {"ptr", "ptr addrspace(7)"}) {
    Case program =
        caseOf("-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030",
               "define void @f(ptr addrspace(7) %to, " + from + " %from, i32 %n) {\n" +
                   "call void @llvm.memmove.p7." + (from == "ptr" ? "p0" : "p7") +
                   ".i32(ptr addrspace(7) %to, " + from + " %from, i32 %n, i1 true)\nret void\n}");
    Judgement judgement{Verdict::Crash, "SIGSEGV"};
    excuseUnsupportedInput(program, judgement);
    EXPECT_EQ(judgement.signature, "memmove through a buffer pointer");
    EXPECT_FALSE(isFinding(Checker({}).check(program).verdict)) << from;
  }
}

TEST(NotFaults, PtxasAnswersForTheInstructionsThatItMakesItself) {
  auto verdictOn = [](const std::string &line) {
    Compilation run{Ending::Failed, "",
                    "ptxas a, line 1; error   : Argument 1 of instruction 'add': must be register"};
    return judgeAssembly(caseOf("-mtriple=nvptx64", "@data = global i32 0"), "\t" + line + "\n",
                         run)
        .verdict;
  };
  EXPECT_EQ(verdictOn("st.bulk.shared::cta [data], %rd1, 0;"), Verdict::Ok);
  EXPECT_EQ(verdictOn("add.s32 %r1, data, 1;"), Verdict::Assembler);
}

} // namespace
} // namespace lanefuzz
