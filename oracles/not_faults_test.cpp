#include "compiler/tools.h"
#include "core/case_file.h"
#include "oracles/check.h"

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

TEST(NotFaults, ACommentExcusesNothing) {
  Case program = readCase("corpus/known-bugs/amdgpu-switch-dup-edges.ll");
  program.body += "; CHECK: %a = alloca i32\n";
  EXPECT_EQ(name(Checker({}).check(program).verdict).str(), "crash");
}

} // namespace
} // namespace lanefuzz
