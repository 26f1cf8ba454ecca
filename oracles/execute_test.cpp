#include "compiler/builtin.h"
#include "core/case_file.h"
#include "core/files.h"
#include "core/ir.h"
#include "oracles/execute.h"

#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<std::string> targets[] = {{"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx942"},
                                            {"-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_80"}};

std::string codeOf(Case program) {
  if (program.target()->backend == Backend::AMDGPU)
    program.setFlag("filetype", "obj");
  Compilation compilation = compileBuiltin(program);
  EXPECT_TRUE(compilation.succeeded()) << compilation.log;
  return compilation.output;
}

std::string replaced(std::string text, const std::string &from, const std::string &to) {
  return text.replace(text.find(from), from.size(), to);
}

/// The program's own code passes, and the code of a changed program is caught, on both back ends.
void expectCaught(const std::string &body, const std::string &from, const std::string &to,
                  const std::string &kind = "wrong value", const std::string &text = "") {
  for (const std::vector<std::string> &flags : targets) {
    Case program{.flags = flags, .body = body};
    Judgement honest = execute(program, codeOf(program), false);
    EXPECT_EQ(honest.verdict, Verdict::Ok) << honest.message;
    EXPECT_GT(honest.executed, 0U);
    Judgement wrong =
        execute(program, codeOf({.flags = flags, .body = replaced(body, from, to)}), false);
    EXPECT_EQ(wrong.signature,
              ("wrong-code: " + name(program.target()->backend) + " " + kind).str())
        << body << wrong.message;
    EXPECT_THAT(wrong.message, HasSubstr(text));
  }
}

TEST(Execute, RunsAGlobalLoadOnGlobalMemoryOnly) {
  auto loading = [](const std::string &pointer) {
    Case program{.flags = targets[1],
                 .body = "define ptx_kernel void @f(ptr addrspace(1) %in, ptr noalias %out) {\n"
                         " %p = addrspacecast " +
                         pointer +
                         " to ptr\n"
                         " %v = call i32 @llvm.nvvm.ldu.global.i.i32.p0(ptr %p, i32 4)\n"
                         " store i32 %v, ptr %out\n ret void\n}\n"
                         "@shared = addrspace(3) global i32 poison\n"};
    return execute(program, codeOf(program), false);
  };
  Judgement global = loading("ptr addrspace(1) %in"), shared = loading("ptr addrspace(3) @shared");
  EXPECT_EQ(global.verdict, Verdict::Ok) << global.message;
  EXPECT_GT(global.executed, 0U);
  EXPECT_EQ(shared.verdict, Verdict::Ok) << shared.message;
  EXPECT_EQ(shared.executed, 0U);
}

TEST(Execute, AimsAtComparisons) {
  expectCaught(R"(define i32 @f(i32 %x) {
      %m = mul i32 %x, 1234567
      %a = add i32 %m, 99
      %c = icmp eq i32 %a, 555555555
      %r = select i1 %c, i32 7, i32 1
      ret i32 %r })",
               "i32 7", "i32 8", "wrong value", "returns 8, should be 7");
}

TEST(Execute, TakesTheTargetFromAttributes) {
  std::string body = R"(
      define i64 @f(i32 %x) "target-cpu"="gfx1100" "target-features"="+wavefrontsize64" {
        %c = icmp ult i32 %x, 9
        %r = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
        ret i64 %r }
      define i32 @g(i32 %x) "target-cpu"="gfx942" {
        %r = mul i32 %x, 77
        ret i32 %r })";
  for (const char *cpu : {"-O2", "-mcpu=gfx900"}) {
    Case program{.flags = {"-mtriple=amdgcn-amd-amdhsa", cpu}, .body = body};
    Judgement honest = execute(program, codeOf(program), true);
    EXPECT_EQ(honest.verdict, Verdict::Ok) << honest.message;
    EXPECT_THAT(honest.skipped, ElementsAre());
    for (auto [from, to] : {std::pair("ult", "uge"), std::pair("77", "78")}) {
      Case changed{.flags = program.flags, .body = replaced(body, from, to)};
      EXPECT_EQ(execute(program, codeOf(changed), true).verdict, Verdict::WrongCode) << from;
    }
  }
}

TEST(Execute, RunsKernelsAsFrontEndsWriteThem) {
  std::string shared = R"(
      %in = getelementptr i32, ptr addrspace(1) %p, i32 %id
      call void @llvm.assume(i1 true) ["align"(ptr addrspace(1) %p, i64 16)]
      %v = load i32, ptr addrspace(1) %in
      %slot = getelementptr i32, ptr addrspace(3) @dynamic, i32 %id
      store volatile i32 %v, ptr addrspace(3) %slot
      %same = getelementptr i32, ptr addrspace(3) @alias, i32 %id
      %w = load volatile i32, ptr addrspace(3) %same
      %r = add i32 %w, %size
      store i32 %r, ptr addrspace(1) %in
      ret void }
      @dynamic = external addrspace(3) global [0 x i32]
      @alias = external addrspace(3) global [0 x i8], align 16
      !llvm.module.flags = !{!0}
      !0 = !{i32 1, !"amdhsa_code_object_version", i32 600})";
  const Case programs[] = {{.flags = targets[0], .body = R"(
      define amdgpu_kernel void @f(ptr addrspace(1) %p) "amdgpu-no-workitem-id-x" {
      %id = call i32 @llvm.amdgcn.workitem.id.x()
      %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
      %groups = load i32, ptr addrspace(4) %hidden
      %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
      %at = getelementptr i8, ptr addrspace(4) %packet, i64 12
      %grid = load i32, ptr addrspace(4) %at
      %size = mul i32 %groups, %grid)" + shared},
                           {.flags = targets[1], .body = R"(
      define ptx_kernel void @f(ptr addrspace(1) %p, i32 %size) "nvvm.reqntid"="128" {
      %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x())" + shared}};
  for (const Case &program : programs) {
    Judgement honest = execute(program, codeOf(program), true);
    EXPECT_EQ(honest.verdict, Verdict::Ok) << honest.message;
    EXPECT_THAT(honest.skipped, ElementsAre());
    Case changed{.flags = program.flags, .body = replaced(program.body, "add i32", "sub i32")};
    EXPECT_EQ(execute(program, codeOf(changed), true).verdict, Verdict::WrongCode);
  }
}

TEST(Execute, FollowsPointersInBuffers) {
  expectCaught(R"(define void @f(ptr %p) {
      %at = getelementptr { i32, ptr, ptr addrspace(1) }, ptr %p, i32 0, i32 1
      %both = load { ptr, ptr addrspace(1) }, ptr %at
      %in = extractvalue { ptr, ptr addrspace(1) } %both, 0
      %out = extractvalue { ptr, ptr addrspace(1) } %both, 1
      %v = load i32, ptr %in
      %r = add i32 %v, 7
      store i32 %r, ptr addrspace(1) %out
      ret void })",
               "%v, 7", "%v, 8", "wrong value", "at %p[+16]+0");
}

TEST(Execute, FollowsPointersInAKernelsStruct) {
  std::string rest = R"(
      %field = extractvalue %S %copy, 2, 1
      %slot = getelementptr i32, ptr %field, i32 %id
      %v = load i32, ptr %slot
      %r = add i32 %v, 7
      store i32 %r, ptr %slot
      ret void })",
              type = "%S = type { i8, [9 x i8], [2 x ptr] }\n";
  const Case programs[] = {{.flags = targets[0], .body = type + R"(
      define amdgpu_kernel void @f(ptr addrspace(4) byref(%S) %s) {
      %id = call i32 @llvm.amdgcn.workitem.id.x()
      %copy = load %S, ptr addrspace(4) %s)" + rest},
                           {.flags = targets[1], .body = type + R"(
      define ptx_kernel void @f(ptr byval(%S) %s) {
      %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
      %copy = load %S, ptr %s)" + rest}};
  for (const Case &program : programs) {
    Judgement honest = execute(program, codeOf(program), true);
    EXPECT_EQ(honest.verdict, Verdict::Ok) << honest.message;
    EXPECT_THAT(honest.skipped, ElementsAre());
    Case changed{.flags = program.flags, .body = replaced(program.body, "%v, 7", "%v, 8")};
    Judgement wrong = execute(program, codeOf(changed), true);
    EXPECT_THAT(wrong.message, HasSubstr("%s[+24] = [+0: 0x"));
    EXPECT_THAT(wrong.message, HasSubstr("at %s[+24]+0"));
  }
}

TEST(Execute, TriesPointersThatOverlap) {
  expectCaught(R"(define i32 @f(ptr %p, ptr %q) {
      store i32 5, ptr %p
      store i32 6, ptr %q
      %r = load i32, ptr %p
      ret i32 %r })",
               "ret i32 %r", "ret i32 5", "wrong value", "%p = %q+0");
}

TEST(Execute, TriesPairsOfBoundariesInUniformArguments) {
  expectCaught(R"(define i32 @f(i8 inreg %a, i8 inreg %b) {
      %x = sext i8 %a to i32
      %y = sext i8 %b to i32
      %product = mul i32 %x, %y
      %least = call i32 @llvm.smin.i32(i32 %x, i32 0)
      %square = mul i32 %least, %product
      %c = icmp eq i32 %square, -16384
      %r = select i1 %c, i32 7, i32 1
      ret i32 %r })",
               "i32 7", "i32 8");
}

TEST(Execute, TriesPairsOfBoundaries) {
  expectCaught(R"(define i32 @f(i32 %a, i32 %b) {
      %zeros = call i32 @llvm.cttz.i32(i32 %a, i1 false)
      %ones = call i32 @llvm.ctpop.i32(i32 %b)
      %both = mul i32 %zeros, %ones
      %c = icmp eq i32 %both, 992
      %d = icmp ult i32 %zeros, %ones
      %e = and i1 %c, %d
      %r = select i1 %e, i32 7, i32 1
      ret i32 %r })",
               "i32 7", "i32 8", "wrong value", "%a = -2147483648 (0x80000000), %b = -1");
}

TEST(Execute, FindsDoubleRounding) {
  expectCaught(R"(define half @f(double %x) {
      %r = fptrunc double %x to half
      ret half %r })",
               "%r = fptrunc double %x", "%y = fptrunc double %x to float\n%r = fptrunc float %y");
}

TEST(Execute, RetriesWithSmallCountsAndNamesWhatWasRead) {
  expectCaught(R"(define i32 @f(ptr %p, i32 %n) {
    entry:
      br label %loop
    loop:
      %i = phi i32 [0, %entry], [%next, %loop]
      %sum = phi i32 [0, %entry], [%more, %loop]
      %at = getelementptr i32, ptr %p, i32 %i
      %v = load i32, ptr %at
      %more = add i32 %sum, %v
      %next = add i32 %i, 1
      %done = icmp eq i32 %i, %n
      br i1 %done, label %out, label %loop
    out:
      ret i32 %more })",
               "add i32 %sum", "or i32 %sum", "wrong value", "%p = [+0: 0x");
}

TEST(Execute, SeesStrayStoresFaultsAndEndlessLoops) {
  std::string body = R"(@g = addrspace(1) global [2 x i32] [i32 1, i32 2]
    define i32 @f(ptr addrspace(1) %p) {
      %q = getelementptr i8, ptr addrspace(1) %p, i64 4
      store i8 0, ptr addrspace(1) %q, align 4
      store i32 5, ptr addrspace(1) @g
      ret i32 3 })";
  expectCaught(body, "store i8", "store i16", "wrong value", "at %p+4");
  expectCaught(body, "i32 2]", "i32 4]", "wrong value", "leaves 0x00000004 at @g+4");

  expectCaught(body, "i64 4", "i64 400000", "fault");
  expectCaught(body, "ret i32 3", "br label %loop\nloop:\nbr label %loop", "endless loop");
}

TEST(Execute, SeesAResultThatNothingWrote) {
  Case program{.flags = targets[1], .body = "define i32 @f() { ret i32 3 }"};
  std::string code = codeOf({.flags = targets[1], .body = "define i32 @f() { ret i32 poison }"});
  Judgement judgement = execute(program, code, true);
  EXPECT_EQ(judgement.signature, "wrong-code: nvptx undefined value");
  EXPECT_THAT(judgement.message, HasSubstr("returns undefined, should be 3"));
}

TEST(Execute, AllowsAWeakExchangeToFailButNotToLie) {
  std::string body = R"(define i1 @f(ptr addrspace(1) %p, i32 %a, i32 %b) {
      %r = cmpxchg weak ptr addrspace(1) %p, i32 %a, i32 %b monotonic monotonic
      %ok = extractvalue { i32, i1 } %r, 1
      ret i1 %ok })";
  expectCaught(body, "i32 %a, i32 %b mono", "i32 %a, i32 %a mono");
  Case neverSucceeds{.flags = targets[0],
                     .body = "define i1 @f(ptr addrspace(1) %p, i32 %a, i32 %b) { ret i1 false }"};
  EXPECT_EQ(execute({.flags = targets[0], .body = body}, codeOf(neverSucceeds), false).verdict,
            Verdict::Ok);
}

TEST(Execute, SaysWhyAFunctionIsNotCompared) {
  Case program{.flags = targets[1], .body = R"(
    declare void @elsewhere()
    define void @calls() { call void @elsewhere()
      ret void }
    define i32 @divides(i32 %x) { %r = udiv i32 %x, 0
      ret i32 %r })"};
  Judgement judgement = execute(program, codeOf(program), false);
  EXPECT_EQ(judgement.verdict, Verdict::Ok);
  EXPECT_EQ(judgement.executed, 0U);
  EXPECT_THAT(judgement.skipped,
              ElementsAre("execute: @calls: a call of a function that is defined elsewhere",
                          "execute: @divides: division by zero"));
}

TEST(Execute, NamesWhatTheEmulatorLacks) {
  Case program{.flags = targets[1],
               .body = "define i32 @f(i32 %x) { %r = xor i32 %x, 5\nret i32 %r }"};
  Judgement judgement = execute(program, replaced(codeOf(program), "xor.b32", "novel.b32"), true);
  EXPECT_EQ(judgement.verdict, Verdict::Inconclusive);
  EXPECT_THAT(judgement.signature, HasSubstr("novel"));
}

TEST(Execute, JudgesMirByTheIrInItsComments) {
  std::string code = codeOf({.flags = targets[0], .body = "define i32 @f() { ret i32 1 }"});
  Case mir{Language::MIR, targets[0], "---\nname: f\n...\n"};
  EXPECT_THAT(execute(mir, code, true).skipped, ElementsAre(HasSubstr("MIR")));
  mir.body += "# IR: define i32 @f() {\n# IR:   ret i32 2\n# IR: }\n";
  EXPECT_THAT(execute(mir, code, true).message, HasSubstr("returns 1, should be 2"));
}

TEST(Execute, FindsEveryKnownWrongCodeCase) {
  unsigned count = 0;
  std::string table = readFile("corpus/known-bugs/expected.tsv");
  for (llvm::StringRef line : llvm::split(table, '\n')) {
    llvm::SmallVector<llvm::StringRef> fields;
    line.split(fields, '\t');
    if (fields.size() < 3 || !llvm::is_contained(fields, "wrong-code"))
      continue;
    Case program = readCase(("corpus/known-bugs/" + fields[0]).str());
    std::string code = codeOf(program);
    Judgement judgement = execute(program, code, false);
    EXPECT_EQ(name(judgement.verdict), fields[2]) << fields[0].str();
    EXPECT_EQ(execute(program, code, false).message, judgement.message);
    // What a campaign finds, a full run finds on the same input.
    if (Judgement quick = execute(program, code, true); quick.verdict == Verdict::WrongCode)
      EXPECT_EQ(quick.message, judgement.message);
    ++count;
  }
  EXPECT_GE(count, 14U);
}

TEST(Agrees, ComparesIrWithIr) {
  auto compare = [](const std::string &before, const std::string &after) {
    auto define = [](const std::string &code) {
      return Case{.flags = targets[0],
                  .body = "declare i32 @opaque()\ndefine void @f(i32 %x, ptr %p) {\n%r = " + code +
                          "\nstore i32 %r, ptr %p\nret void }"};
    };
    llvm::LLVMContext first, second;
    return agrees(define(before), *parseModule(define(before), first),
                  *parseModule(define(after), second));
  };
  EXPECT_EQ(compare("mul nsw i32 %x, 2", "shl i32 %x, 1"), Agreement::Agrees);
  EXPECT_EQ(compare("sdiv i32 %x, 2", "ashr i32 %x, 1"), Agreement::Differs);
  EXPECT_EQ(compare("add i32 %x, 1", "call i32 @opaque()"), Agreement::CannotTell);
  EXPECT_EQ(compare("call i32 @opaque()", "add i32 %x, 1"), Agreement::CannotTell);
}

} // namespace
} // namespace lanefuzz
