#include "core/case_file.h"
#include "core/files.h"
#include "core/random.h"
#include "oracles/symptoms.h"

#include <gmock/gmock.h>
#include <llvm/Support/FileSystem.h>

namespace lanefuzz {
namespace {

const Case plain{Language::IR, {"-mtriple=amdgcn"}, ""};

/// oracles/logs holds what stock llc printed for each case, by LLVM version.
TEST(Symptoms, AreTheSameInEveryVersionThatShowsThem) {
  struct Expected {
    const char *file;
    std::vector<int> versions;
    const char *verdict, *signature;
  };
  const Expected table[] = {
      {"amdgpu-callbr-loop.ll",
       {19, 20, 21},
       "crash",
       "Broken function: Branch condition is not 'T' type"},
      {"amdgpu-callbr-loop.ll", {22}, "crash", "failed to annotate CFG"},
      {"amdgpu-gisel-i1-phi.ll", {19, 20, 21, 22}, "crash", "cannot select: G_PHI"},
      {"nvptx-fshl-i72.ll",
       {19},
       "crash",
       "SIGSEGV in NVPTX DAG->DAG Pattern Instruction Selection at "
       "SelectionDAGISel::LowerArguments"},
      {"nvptx-fshl-i72.ll",
       {20, 21},
       "crash",
       "SIGSEGV in NVPTX DAG->DAG Pattern Instruction Selection at "
       "SelectionDAG::FoldConstantArithmetic"},
      {"nvptx-fshl-i72.ll", {22}, "crash", "unsupported library call operation"},
      {"nvptx-cmpxchg-local.ll", {19, 20, 21}, "crash", "Cannot select: AtomicCmpSwap"},
      {"amdgpu-ps-copysign.ll", {19, 20}, "crash", "illegal VGPR to SGPR copy"},
      {"amdgpu-regseq-phys.mir", {21, 22}, "crash", "SIGSEGV in SI Fold Operands"},
      {"amdgpu-bitop3-table.ll", {19}, "unsupported", "'gfx950' is not a recognized processor"},
      {"amdgpu-switch-dup-edges.ll",
       {19, 20, 21, 22},
       "crash",
       "Broken function: PHINode should have one entry for each predecessor of its parent basic "
       "block"},
      {"amdgpu-fmaak-two-literals.mir",
       {19, 20, 21, 22},
       "verifier",
       "Bad machine code: VOP2/VOP3 instruction uses more than one literal at V_FMAAK after "
       "Peephole Optimizations"},
      {"amdgpu-kill-scc.ll",
       {19, 20},
       "verifier",
       "Bad machine code: Using an undefined physical register at S_CBRANCH after Instruction "
       "Selection"},
  };
  for (const Expected &expected : table) {
    llvm::StringRef file = expected.file;
    Case program = readCase("corpus/known-bugs/" + file.str());
    for (int version : expected.versions) {
      std::string log = readFile("oracles/logs/" + file.split('.').first + ".llvm" +
                                 llvm::Twine(version) + ".log");
      Judgement judgement = judgeCompilation(program, {Ending::Aborted, "", log});
      EXPECT_EQ(name(judgement.verdict).str(), expected.verdict) << expected.file << version;
      EXPECT_EQ(judgement.signature, expected.signature) << expected.file << version;
      EXPECT_EQ(judgement.minor, file.contains("gisel")) << expected.file << version;
    }
  }
}

TEST(Symptoms, NameAnAssertionWithoutItsPathOrLine) {
  Judgement assertion = judgeCompilation(
      plain,
      {Ending::Aborted, "",
       "llc: /src/llvm/lib/Target/AMDGPU/SIFoldOperands.cpp:612: bool f(llvm::MachineInstr&): "
       "Assertion `Op.isReg() && \"not a register\"' failed.\nStack dump:\n"
       "2.\tRunning pass 'SI Fold Operands' on function '@f'\n"});
  EXPECT_EQ(assertion.verdict, Verdict::Crash);
  EXPECT_EQ(assertion.signature, "Assertion in SIFoldOperands.cpp: not a register");
  EXPECT_EQ(assertion.pass, "SI Fold Operands");

  Judgement unreachable = judgeCompilation(
      plain, {Ending::Aborted, "",
              "unsupported type 17\nUNREACHABLE executed at /src/NVPTXAsmPrinter.cpp:1650!\n"});
  EXPECT_EQ(unreachable.verdict, Verdict::Crash);
  EXPECT_EQ(unreachable.signature, "UNREACHABLE in NVPTXAsmPrinter.cpp: unsupported type N");
}

TEST(Symptoms, GoByTheMessageAndNotTheEnding) {
  const std::tuple<Ending, const char *, const char *> table[] = {
      {Ending::Aborted, "LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.udot4", "unsupported"},
      {Ending::Aborted, "LLVM ERROR: Cannot select: intrinsic %llvm.abs", "crash"},
      {Ending::Aborted, "LLVM ERROR: Cannot generate unaligned atomic load", "unsupported"},
      {Ending::Aborted, "LLVM ERROR: something nobody has seen", "crash"},
      {Ending::Failed, "error: <unknown>:0:0: in function f void (): illegal VGPR to SGPR copy",
       "crash"},
      {Ending::Failed, "error: <unknown>:0:0: in function f void (): unsupported dynamic alloca",
       "unsupported"},
      {Ending::Failed, "llc: error: llc: <stdin>:3:1: error: expected type", "invalid"},
      {Ending::Failed, "llc: Unknown command line argument '-x9'.  Try: 'llc --help'", "invalid"},
      {Ending::Succeeded, "warning: stack frame size (9) exceeds limit", "ok"},
      {Ending::OutOfTime, "", "hang"},
      {Ending::Failed, "error: Illegal instruction detected: Operand has incorrect register class.",
       "crash"},
      {Ending::Failed, "error: <unknown>:0:0: in function f void (): Cannot use hi16 subreg on VI!",
       "crash"},
      {Ending::Failed, "error: register rewriting failed: cycle in copy bundle", "crash"},
      {Ending::Failed,
       "error: libcall.cl:1:2: in function scavenge void (): unsupported dynamic alloca",
       "unsupported"},
      {Ending::Aborted, "LLVM ERROR: Cannot select: intrinsic %llvm.x86.sse2.pause", "unsupported"},
      {Ending::Aborted, "LLVM ERROR: Unexpected code object version", "unsupported"},
      {Ending::Aborted, "LLVM ERROR: Cannot stop compilation after pass that is not run",
       "invalid"},
      {Ending::Succeeded, "@s = constant [11 x i8] c\"x: error: y\"", "ok"},
  };
  for (auto [ending, log, verdict] : table)
    EXPECT_EQ(name(judgeCompilation(plain, {ending, "", log}).verdict).str(), verdict) << log;
}

TEST(Symptoms, NameAModuleThatAPassBrokeByTheVerifiersComplaint) {
  Judgement judgement =
      judgeCompilation(plain, {Ending::Aborted, "",
                               "warning: something\ninvalid use of i32 here!\nptr @f\n"
                               "LLVM ERROR: Broken module found, compilation aborted!\n"});
  EXPECT_EQ(judgement.verdict, Verdict::Crash);
  EXPECT_EQ(judgement.signature, "Broken module: invalid use of T here");
}

TEST(Symptoms, NameThePassWhenLiveIntervalsFollowTheBanner) {
  Judgement judgement = judgeCompilation(
      {Language::MIR, plain.flags},
      {Ending::Aborted, "",
       "\n# After Machine Instruction Scheduler\n********** INTERVALS **********\nRegMasks:\n"
       "********** MACHINEINSTRS **********\n# Machine code for function f: NoPHIs\n\n"
       "*** Bad machine code: No live segment at use ***\n- instruction: 16B\tTBUFFER_STORE_X "
       "%1\n"});
  EXPECT_EQ(judgement.verdict, Verdict::Verifier);
  EXPECT_EQ(
      judgement.signature,
      "Bad machine code: No live segment at use at BUFFER after Machine Instruction Scheduler");
}

TEST(Symptoms, AMissingRuntimeLibraryIsMinor) {
  Compilation failed{Ending::Aborted, "", "LLVM ERROR: unsupported library call operation\n"};
  Case program = plain;
  program.body = "  %r = fadd fp128 %a, %b\n";
  EXPECT_TRUE(judgeCompilation(program, failed).minor);
  program.body = "  %r = call i72 @llvm.fshl.i72(i72 %a, i72 %b, i72 %c)\n";
  EXPECT_FALSE(judgeCompilation(program, failed).minor);
}

TEST(Symptoms, ACutLogStillGivesAVerdictThatIsNotOk) {
  Random random(1);
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry("oracles/logs", error), end; entry != end;
       entry.increment(error)) {
    std::string log = readFile(entry->path());
    for (int round = 0; round < 20; ++round) {
      std::string cut = log.substr(random.below(log.size()), random.below(log.size()));
      EXPECT_NE(judgeCompilation(plain, {Ending::Aborted, "", cut}).verdict, Verdict::Ok) << cut;
    }
  }
}

} // namespace
} // namespace lanefuzz
