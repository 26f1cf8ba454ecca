#include "compiler/tools.h"
#include "core/case_file.h"
#include "core/files.h"
#include "oracles/check.h"

#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

/// `column` is that of the LLVM version in expected.tsv.
void expectKnownVerdicts(const std::string &llc, size_t column) {
  std::string table = readFile("corpus/known-bugs/expected.tsv");
  std::vector<Case> programs;
  std::vector<llvm::SmallVector<llvm::StringRef>> rows;
  for (llvm::StringRef line : llvm::drop_begin(llvm::split(llvm::StringRef(table).trim(), '\n'))) {
    line.split(rows.emplace_back(), '\t');
    programs.push_back(readCase("corpus/known-bugs/" + rows.back()[0].str()));
  }
  Checker checker({.llc = llc, .ptxas = findPtxas(), .timeout = 1}, 2);
  checker.checkAll(programs, checker.settings(), [&](size_t index, const Judgement &judgement) {
    EXPECT_EQ(name(judgement.verdict).str(), rows[index][column].str())
        << rows[index][0].str() << ": " << judgement.message;
  });
}

TEST(Check, GivesKnownFaultsTheirVerdicts) {
  if (!llvmVersion("").starts_with("22."))
    GTEST_SKIP() << "the verdicts are those of LLVM 22";
  expectKnownVerdicts("", 2);
}

TEST(Check, GivesKnownFaultsTheirVerdictsWithLlvm19) {
  expectKnownVerdicts(findProgram("llc-19"), 1);
}

/// Each body is one function's.
TEST(Check, DoesNotBlameTheBackEndForUnsupportedInput) {
  const std::pair<const char *, const char *> cases[] = {
      {"-mtriple=amdgcn -mcpu=gfx9999", ""},
      {"-mtriple=amdgcn -mcpu=gfx900",
       "%r = call i32 @llvm.amdgcn.udot4(i32 %x, i32 %x, i32 %x, i1 0)\n"
       "store i32 %r, ptr %p"},
      {"-mtriple=amdgcn -mcpu=gfx900", "call void asm sideeffect \"no_such_op\", \"\"()"},
      {"-mtriple=amdgcn -mcpu=gfx900", "%r = call i32 asm \"\", \"=q\"()\nstore i32 %r, ptr %p"},
      {"-mtriple=nvptx64 -mcpu=sm_80", "call void asm sideeffect \"no.such.op;\", \"\"()"},
      {"-mtriple=nvptx64 -mcpu=sm_75", "%r = call i32 @llvm.nvvm.redux.sync.add(i32 %x, i32 -1)\n"
                                       "store i32 %r, ptr %p"},
      {"-mtriple=nvptx64 -mcpu=sm_80", "%c = addrspacecast ptr %p to ptr addrspace(4)\n"
                                       "store i32 %x, ptr addrspace(4) %c"},
      {"-mtriple=amdgcn -mcpu=gfx900",
       "%w = zext i32 %x to i128\n%r = call i128 @llvm.amdgcn.readfirstlane.i128(i128 %w)\nstore "
       "i128 %r, ptr %p"},
      {"-mtriple=nvptx64 -mcpu=sm_75", "fence syncscope(\"cluster\") acquire"},
      {"-mtriple=nvptx64 -mcpu=sm_75", "%a = alloca i8, i32 %x\nstore ptr %a, ptr %p"},
  };
  Checker checker({.ptxas = findPtxas()});
  for (auto [flags, body] : cases) {
    Judgement judgement = checker.check(parseCase(std::string("; RUN: llc ") + flags +
                                                  " < %s\ndefine void @f(ptr %p, i32 %x) {\n" +
                                                  body + "\nret void\n}\n"));
    EXPECT_EQ(name(judgement.verdict).str(), "unsupported") << body << "\n" << judgement.message;
  }
}

TEST(Check, UnsupportedInputInOneFunctionHidesNoFaultInAnother) {
  Case program = readCase("corpus/known-bugs/nvptx-fshl-i72.ll");
  program.body += "define void @other(ptr addrspace(4) %p) {\n"
                  "  store i32 1, ptr addrspace(4) %p\n  ret void\n}\n";
  EXPECT_EQ(name(Checker({}).check(program).verdict).str(), "crash");
}

TEST(Check, PromisesNothingOfThePaddingAfterAWideResult) {
  Judgement judgement =
      Checker({}).check({Language::IR,
                         {"-mtriple=nvptx64", "-mcpu=sm_89"},
                         "define signext i160 @f(i160 %a) {\n  ret i160 %a\n}\n"});
  EXPECT_EQ(name(judgement.verdict).str(), "ok");
  EXPECT_GT(judgement.executed, 0U);
}

TEST(Check, CallsBadMachineCodeInTheInputInvalid) {
  Case program = readCase("corpus/known-bugs/amdgpu-fold-imm-av.mir");
  program.body.replace(program.body.find("%lit:vgpr_32"), 12, "%lit:sgpr_32");
  for (const std::string &llc : {std::string(), findProgram("llc-19")})
    EXPECT_EQ(name(Checker({.llc = llc}).check(program).verdict).str(), "invalid") << llc;
}

TEST(Check, AStickyFlagDoesNotReachTheNextCase) {
  Case plain = readCase("corpus/known-bugs/amdgpu-sdwa-ashr16-zext.ll");
  Case limited = plain;
  limited.setFlag("opt-bisect-limit", "0");
  Checker checker({});
  std::string before = checker.compile(plain).output;
  EXPECT_NE(checker.compile(limited).output, before);
  EXPECT_EQ(checker.compile(plain).output, before);
}

TEST(Check, SaysWhenPtxasIsMissing) {
  Judgement judgement = Checker({}).check(readCase("corpus/known-bugs/nvptx-sust-p-b16.ll"));
  EXPECT_FALSE(isFinding(judgement.verdict));
  EXPECT_THAT(judgement.skipped, testing::Contains("assembler: ptxas was not found"));
}

} // namespace
} // namespace lanefuzz
