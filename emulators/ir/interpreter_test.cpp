#include "core/error.h"
#include "core/ir.h"
#include "core/random.h"
#include "emulators/describe.h"
#include "emulators/inputs/given.h"
#include "emulators/ir/interpreter.h"

#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

namespace lanefuzz::ir {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Strings = std::vector<std::string>;

const Strings gfx942 = {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx942"};
const Strings sm80 = {"-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_80"};

/// What `@f` gives in each lane: its value, or "stop: " and the reason.
Strings runLanes(const std::string &body, unsigned lanes, const Strings &words = {},
                 const Strings &flags = gfx942) {
  Case program{.flags = flags, .body = body};
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = parseModule(program, context);
  const llvm::Function &function = *module->getFunction("f");
  unsigned waveSize = program.target()->backend == Backend::NVPTX ? 32 : 64;
  Trial trial = parseTrial(Prototype(function, *program.target(), waveSize), words, lanes);
  Interpreter interpreter(*module, program, waveSize);
  Expectation expectation = interpreter.run(trial);
  if (const Stop *stop = expectation.stop())
    return {"stop: " + stop->reason};
  Strings results;
  for (const LaneResult &lane : expectation.lanes)
    results.push_back(describe(lane.returned, function.getReturnType(), module->getDataLayout()));
  return results;
}

struct Example {
  const char *type;
  /// Instructions, parted by `;`, that define `%r`.
  const char *code;
  const char *expected;
};

std::string functionOf(const Example &example, const std::string &attributes = "") {
  std::string code = example.code;
  llvm::replace(code, ';', '\n');
  return std::string("define ") + example.type + " @f() " + attributes + " {\n" + code + "\nret " +
         example.type + " %r\n}\n";
}

void expectAll(std::initializer_list<Example> examples, const Strings &flags = gfx942,
               const std::string &attributes = "", const std::string &rest = "") {
  for (const Example &example : examples)
    EXPECT_EQ(runLanes(functionOf(example, attributes) + rest, 1, {}, flags)[0], example.expected)
        << example.code;
}

TEST(Interpreter, ChecksAliasingMetadata) {
  auto run = [](const std::string &store, const std::string &load, int offset = 0) {
    return runLanes("define i32 @f(ptr %p) {\nstore i64 0, ptr %p\n" + store +
                        "\n%q = getelementptr i8, ptr %p, i32 " + std::to_string(offset) +
                        "\n%r = load i32, ptr %q, " + load + R"(
        ret i32 %r }
        define void @set(ptr %p) { store i32 7, ptr %p
                                   ret void }
        !0 = !{!"root"}
        !1 = !{!"char", !0, i64 0}
        !2 = !{!"int", !1, i64 0}
        !3 = !{!"float", !1, i64 0}
        !4 = !{!1, !1, i64 0}
        !5 = !{!2, !2, i64 0}
        !6 = !{!3, !3, i64 0}
        !7 = !{!2, !2, i64 0, i64 1}
        !8 = distinct !{!8}
        !9 = distinct !{!9, !8}
        !10 = !{!9})",
                    1)[0];
  };
  std::string broken = "stop: accesses overlap that metadata promises do not";
  EXPECT_EQ(run("store i32 7, ptr %p, !tbaa !6", "!tbaa !5"), broken);
  EXPECT_EQ(run("store i32 7, ptr %p, !tbaa !6", "!tbaa !5", 4), "0");
  EXPECT_EQ(run("store i32 7, ptr %p, !tbaa !4", "!tbaa !5"), "7");
  EXPECT_EQ(run("store i32 7, ptr %p, !noalias !10", "!alias.scope !10"), broken);
  EXPECT_EQ(run("store i32 7, ptr %p, !alias.scope !10", "!alias.scope !10"), "7");
  EXPECT_EQ(run("call void @set(ptr %p), !noalias !10", "!alias.scope !10"), broken);
  EXPECT_EQ(run("", "!tbaa !7"), "stop: memory that is read as constant changes");
}

TEST(Interpreter, TracksPoisonAndUndef) {
  expectAll({
      {"i8", "%r = add i8 127, 1", "-128 (0x80)"},
      {"i8", "%r = add nsw i8 127, 1", "poison"},
      {"i8", "%r = sub nuw i8 0, 1", "poison"},
      {"i8", "%r = shl i8 1, 8", "poison"},
      {"i8", "%r = shl nsw i8 64, 1", "poison"},
      {"i8", "%r = shl nsw i8 -64, 1", "-128 (0x80)"},
      {"i8", "%r = lshr exact i8 3, 1", "poison"},
      {"i8", "%r = or disjoint i8 3, 1", "poison"},
      {"i8", "%r = trunc nsw i16 128 to i8", "poison"},
      {"i16", "%r = zext nneg i8 -1 to i16", "poison"},
      {"i1", "%r = icmp samesign ult i8 -1, 1", "poison"},
      {"i8", "%r = and i8 poison, 0", "poison"},
      {"i8", "%r = and i8 undef, 15", "0x0?"},
      {"i8", "%x = freeze i8 poison; %r = or i8 %x, 15", "0x?F"},
      {"i1", "%x = and i8 undef, 15; %r = icmp ult i8 %x, 16", "1"},
      {"i8", "%r = select i1 true, i8 1, i8 poison", "1"},
      {"i8", "%r = select i1 undef, i8 16, i8 17", "0x1?"},
      {"i8", "%r = extractelement <2 x i8> <i8 1, i8 2>, i32 2", "poison"},
      {"<2 x i8>", "%r = bitcast <4 x i4> <i4 1, i4 2, i4 poison, i4 0> to <2 x i8>",
       "<33 (0x21), poison>"},
      {"i32", "%r = call i32 @llvm.ctlz.i32(i32 0, i1 true)", "poison"},
      {"i8", "%r = fptoui float 256.0 to i8", "poison"},
      {"i8", "%r = call range(i8 0, 2) i8 @llvm.ctpop.i8(i8 3)", "poison"},
  });
}

TEST(Interpreter, ComputesIntegerIntrinsics) {
  expectAll({
      {"i8", "%r = call i8 @llvm.fshl.i8(i8 18, i8 52, i8 12)", "35 (0x23)"},
      {"i8", "%r = call i8 @llvm.fshr.i8(i8 18, i8 52, i8 0)", "52 (0x34)"},
      {"i32", "%r = call i32 asm \"\", \"=v,0\"(i32 6)", "6"},
      {"i8", "%r = call i8 @llvm.scmp.i8.i32(i32 -1, i32 1)", "-1 (0xFF)"},
      {"i8", "%r = call i8 @llvm.smul.fix.sat.i8(i8 100, i8 100, i32 2)", "127 (0x7F)"},
      {"i8", "%r = call i8 @llvm.umul.fix.i8(i8 11, i8 3, i32 1)", "0x1?"},
      {"{<2 x i8>, <2 x i1>}",
       "%r = call {<2 x i8>, <2 x i1>} @llvm.uadd.with.overflow.v2i8(<2 x i8> <i8 1, i8 -1>, "
       "<2 x i8> splat (i8 2))",
       "<3, 1, 0, 1>"},
      {"i8", "%r = call i8 @llvm.vector.reduce.smax.v3i8(<3 x i8> <i8 -1, i8 5, i8 2>)", "5"},
      {"i32", "%r = call i32 @llvm.amdgcn.perm(i32 u0x80FF0000, i32 u0x04030201, i32 u0x0D0C0B02)",
       "-16711933 (0xFF00FF03)"},
      {"i32", "%r = call i32 @llvm.amdgcn.sbfe.i32(i32 240, i32 4, i32 4)", "-1 (0xFFFFFFFF)"},
  });
  expectAll({{"i32", "%r = call i32 @llvm.nvvm.prmt(i32 u0x04030281, i32 u0x08070605, i32 u0x4718)",
              "84411135 (0x050802FF)"}},
            sm80);
}

TEST(Interpreter, KnowsWhatFloatsMayBe) {
  expectAll({
      {"float", "%r = fsub float 0.0, 0.0", "0.0 (0x00000000)"},
      {"float", "%r = fsub nsz float 0.0, 0.0", "+-0.0"},
      {"float", "%r = fdiv float 0.0, 0.0", "any NaN"},
      {"float", "%r = fdiv nnan float 0.0, 0.0", "poison"},
      {"float", "%r = fdiv ninf float 1.0, 0.0", "poison"},
      {"i32", "%x = fdiv float 0.0, 0.0; %r = bitcast float %x to i32", "0x?F??????"},
      {"i1", "%x = fdiv float 0.0, 0.0; %r = fcmp uno float %x, 0.0", "1"},
      {"float", "%x = fdiv float 0.0, 0.0; %r = call float @llvm.copysign.f32(float 2.0, float %x)",
       "+-2.0"},
      {"float", "%r = call float @llvm.minnum.f32(float 0.0, float -0.0)", "+-0.0"},
      {"float", "%r = call float @llvm.minimum.f32(float 0.0, float -0.0)", "-0.0 (0x80000000)"},
      {"half", "%r = call half @llvm.minnum.f16(half 0xH7E00, half 1.0)", "1.0 (0x3C00)"},
      {"half", "%r = call half @llvm.minnum.f16(half 0xH7D00, half 1.0)", "anything"},
      {"float", "%r = call float @llvm.fmuladd.f32(float 3.0, float 5.0, float 1.0)",
       "16.0 (0x41800000)"},
      // 4097 squared needs 25 bits: fused, the result is 5, and otherwise 4.
      {"float", "%r = call float @llvm.fma.f32(float 4097.0, float 4097.0, float -16785404.0)",
       "5.0 (0x40A00000)"},
      {"float", "%r = call float @llvm.fmuladd.f32(float 4097.0, float 4097.0, float -16785404.0)",
       "0x40?00000"},
      {"float", "%x = fmul contract float 4097.0, 4097.0; %r = fadd contract float %x, -16785404.0",
       "0x40??????"},
      {"float", "%r = fadd reassoc float 1.5, 2.0", "3.5 (0x40600000)"},
      {"float", "%r = fadd reassoc float 16777216.0, 2.0", "anything"},
      {"float", "%r = fdiv arcp float 1.0, 3.0", "0x3EAA????"},
      {"i1", "%x = fdiv afn float 1.0, 3.0; %r = fcmp olt float %x, 0.5", "1"},
      {"float", "%r = fdiv afn float 1.0, 0x47E0000000000000", "anything"},
      {"i8", "%r = call i8 @llvm.fptosi.sat.i8.f32(float -300.0)", "-128 (0x80)"},
      {"float", "%r = frem float -7.5, 2.0", "-1.5 (0xBFC00000)"},
      {"half",
       "%r = call half @llvm.fptrunc.round.f16.f32(float 2049.0, metadata !\"round.upward\")",
       "2050.0 (0x6801)"},
  });
  expectAll({{"i32", "%r = call i32 @llvm.nvvm.f2i.rm(float -1.5)", "-2 (0xFFFFFFFE)"},
             {"float", "%r = call float @llvm.nvvm.add.rp.f(float 16777216.0, float 1.0)",
              "16777218.0 (0x4B800001)"}},
            sm80);
}

TEST(Interpreter, FollowsModesFromAttributesAndFlags) {
  Example doubled{"float", "%r = fmul float 0x36A0000000000000, 2.0", "0x0000000?"};
  expectAll({doubled}, gfx942, R"("denormal-fp-math-f32"="preserve-sign,preserve-sign")");
  expectAll({doubled}, {sm80[0], "-denormal-fp-math-f32=preserve-sign"});
  doubled.expected = "2.80259693E-45 (0x00000002)";
  expectAll({doubled});
  expectAll({{"float", "%r = fmul float 4097.0, 4097.0", "0x4B80100?"}},
            {sm80[0], "-fp-contract=fast"});
}

TEST(Interpreter, RunsStrictOperationsInTheDefaultEnvironment) {
  auto sum = [](const std::string &rounding) {
    return "%r = call float @llvm.experimental.constrained.fadd.f32(float 1.0, float 2.0, metadata "
           "!\"round." +
           rounding + "\", metadata !\"fpexcept.strict\")";
  };
  expectAll({{"float", sum("dynamic").c_str(), "3.0 (0x40400000)"},
             {"float", sum("upward").c_str(), "stop: llvm.experimental.constrained.fadd"}},
            gfx942, "strictfp");
}

TEST(Interpreter, ModelsMemory) {
  expectAll(
      {
          {"i8", "%p = alloca i8; %r = load i8, ptr %p", "undefined"},
          {"i32",
           "%p = alloca i32; store i32 0, ptr %p; store {i8, i16} {i8 1, i16 2}, ptr %p;"
           "%r = load i32, ptr %p",
           "0x0002??01"},
          {"i8", "%p = alloca i8; store i4 5, ptr %p; %r = load i8, ptr %p", "0x?5"},
          {"i4", "%p = alloca i8; store i8 -1, ptr %p; %r = load i4, ptr %p", "poison"},
          {"i64", "%r = ptrtoint ptr @g to i64", "anything"},
          {"i64", "%p = alloca ptr; store ptr @g, ptr %p; %r = load i64, ptr %p", "anything"},
          {"i16", "%p = load ptr, ptr @pointer; %r = load i16, ptr %p", "8"},
          {"i1", "%p = alloca i8; %r = icmp eq ptr %p, null", "0"},
          {"i1", "%r = icmp ult ptr @g, @pointer", "anything"},
          {"ptr", "%r = getelementptr inbounds i8, ptr @g, i64 5", "poison"},
          {"i32",
           "%p = alloca i32; store i32 3, ptr %p; atomicrmw udec_wrap ptr %p, i32 2 monotonic;"
           "%r = load i32, ptr %p",
           "2"},
          {"<2 x i16>",
           "%r = call <2 x i16> @llvm.masked.load.v2i16.p0(ptr @g, <2 x i1> <i1 0, i1 1>, "
           "<2 x i16> splat (i16 1))",
           "<1, 8>"},
      },
      sm80, "",
      "@g = global [2 x i16] [i16 7, i16 8]\n"
      "@pointer = constant ptr getelementptr (i8, ptr @g, i64 2)\n");
}

TEST(Interpreter, StopsAtUndefinedBehaviour) {
  const char *rest = R"(
    @c = constant i8 0
    define i8 @strict(i8 noundef %x) { ret i8 %x }
    define i8 @pure(ptr %p) memory(read) { store i8 0, ptr %p
      ret i8 0 }
    define i8 @apart(ptr noalias %p, ptr %q) { store i8 0, ptr %p
      ret i8 0 }
    define ptr @dangling() { %p = alloca i8
      ret ptr %p })";
  std::pair<const char *, const char *> examples[] = {
      {"%r = udiv i8 1, 0", "division by zero"},
      {"%r = udiv i8 1, poison", "poison or undef"},
      {"%r = srem i8 -128, -1", "overflows"},
      {"%r = sdiv i8 poison, -1", "overflows"},
      {"br i1 undef, label %a, label %a; a:; %r = add i8 0, 0", "poison or undef"},
      {"%c = freeze i1 undef; br i1 %c, label %a, label %a; a:; %r = add i8 0, 0",
       "not determined"},
      {"%p = alloca i8; %q = getelementptr i8, ptr %p, i64 1; %r = load i8, ptr %q",
       "out of bounds"},
      {"%p = alloca i8, align 1; %r = load i8, ptr %p, align 2", "misaligned"},
      {"store i8 1, ptr @c; %r = add i8 0, 0", "constant memory"},
      {"call void @llvm.assume(i1 false); %r = add i8 0, 0", "assumption"},
      {"%r = call i8 @strict(i8 undef)", "noundef"},
      {"%r = call i8 @strict(i16 0)", "does not match"},
      {"%p = alloca i8; %r = call i8 @pure(ptr %p)", "attributes"},
      {"%p = alloca i8; %r = call i8 @apart(ptr %p, ptr %p)", "attributes"},
      {"%p = alloca i8; %r = tail call i8 @apart(ptr %p, ptr null)", "attributes"},
      {"%p = call ptr @dangling(); %r = load i8, ptr %p", "lifetime"},
      {"%p = alloca i32; %q = getelementptr i8, ptr %p, i64 1;"
       "call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 2, i1 false); %r = add i8 0, 0",
       "overlap"},
      {"br label %a; a:; %r = add i8 0, 0; br i1 true, label %a, label %b; b:", "too long"},
      {"%r = call i8 asm \"\", \"=r\"()", "inline assembly"},
      {"%r = call i8 asm \"nop\", \"=r,0\"(i8 1)", "inline assembly"},
  };
  for (auto [code, reason] : examples)
    EXPECT_THAT(runLanes(functionOf({"i8", code}) + rest, 1, {}, sm80)[0], HasSubstr(reason))
        << code;
}

TEST(Interpreter, LetsAPureFunctionReadConstantMemory) {
  EXPECT_THAT(runLanes(R"(define i32 @f(ptr addrspace(4) %p) memory(none) {
      %r = load i32, ptr addrspace(4) %p
      ret i32 %r })",
                       1, {"9"}),
              ElementsAre("9"));
}

TEST(Interpreter, CopiesByvalArguments) {
  EXPECT_THAT(runLanes(R"(
    define void @clear(ptr byval(i32) %p) { store i32 0, ptr %p
      ret void }
    define i32 @f(ptr %p) {
      call void @clear(ptr byval(i32) %p)
      %r = load i32, ptr %p
      ret i32 %r })",
                       1, {"9"}, sm80),
              ElementsAre("9"));
}

Strings inLanes(const char *code, unsigned lanes, const Strings &flags = gfx942) {
  std::string id = flags == sm80 ? "%id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x();"
                                 : "%id = call i32 @llvm.amdgcn.workitem.id.x();";
  return runLanes(functionOf({"i32", (id + code).c_str()}) +
                      "@g = addrspace(1) global [4 x i32] zeroinitializer",
                  lanes, {}, flags);
}

TEST(Interpreter, FindsRaces) {
  auto race = ElementsAre("stop: lanes race for memory");
  const char *sameWord = "store i32 %id, ptr addrspace(1) @g; %r = add i32 0, 0";
  EXPECT_THAT(inLanes(sameWord, 2), race);
  EXPECT_THAT(inLanes(sameWord, 1), ElementsAre("0"));

  std::string write = "%p = getelementptr i32, ptr addrspace(1) @g, i32 %id;"
                      "store i32 %id, ptr addrspace(1) %p;";
  std::string read = "%n = xor i32 %id, 1; %q = getelementptr i32, ptr addrspace(1) @g, i32 %n;"
                     "%r = load i32, ptr addrspace(1) %q";
  EXPECT_THAT(inLanes((write + read).c_str(), 2), race);
  EXPECT_THAT(inLanes((write + "call void @llvm.amdgcn.s.barrier();" + read).c_str(), 2),
              ElementsAre("1", "0"));
}

TEST(Interpreter, KnowsTheSumOfAtomicsButNotTheirOrder) {
  EXPECT_THAT(inLanes("%r = atomicrmw add ptr addrspace(1) @g, i32 1 monotonic", 2),
              ElementsAre("anything", "anything"));
  EXPECT_THAT(inLanes("atomicrmw add ptr addrspace(1) @g, i32 %id monotonic;"
                      "call void @llvm.amdgcn.s.barrier(); %r = load i32, ptr addrspace(1) @g",
                      3),
              ElementsAre("3", "3", "3"));
  EXPECT_THAT(inLanes("%r = atomicrmw xchg ptr addrspace(1) @g, i32 %id monotonic", 2),
              ElementsAre("stop: lanes race for memory"));
}

TEST(Interpreter, RunsLanesTogether) {
  EXPECT_THAT(inLanes("%r = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %id, i32 1, i32 31)",
                      3, sm80),
              ElementsAre("1", "2", "poison"));
  EXPECT_THAT(
      inLanes("%c = icmp ne i32 %id, 1; %r = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %c)",
              3, sm80),
      ElementsAre("5", "5", "5"));
  EXPECT_THAT(inLanes("%r = call i32 @llvm.amdgcn.update.dpp.i32(i32 9, i32 %id, i32 273, i32 15, "
                      "i32 15, i1 false)",
                      3),
              ElementsAre("9", "0", "1"));
  // Only the lanes in the branch take part, and all meet again after it.
  EXPECT_THAT(
      inLanes("%c = icmp ne i32 %id, 0; br i1 %c, label %in, label %out; in:;"
              "%first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %id); br label %out; out:;"
              "%x = phi i32 [0, %0], [%first, %in];"
              "%r = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %x, i32 0)",
              3),
      ElementsAre("2", "2", "2"));
  // Lanes that leave a loop at different times may or may not wait for each other.
  EXPECT_THAT(
      inLanes("br label %loop; loop:; %i = phi i32 [0, %0], [%n, %latch]; %n = add i32 %i, 1;"
              "%c = icmp eq i32 %i, %id; br i1 %c, label %hit, label %latch; latch:;"
              "%d = icmp eq i32 %n, 9; br i1 %d, label %out, label %loop; hit:;"
              "%v = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %id); br label %out; out:;"
              "%r = phi i32 [0, %latch], [%v, %hit]",
              2)[0],
      HasSubstr("which lanes"));
}

TEST(Interpreter, MultipliesMatricesWhereTheResultIsExact) {
  std::string body = R"(
    define <4 x float> @f(float %a, float %b) {
      %r = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %a, float %b,
          <4 x float> <float 1.0, float 2.0, float 3.0, float 4.0>, i32 0, i32 0, i32 0)
      ret <4 x float> %r })";
  EXPECT_EQ(runLanes(body, 64, {"2", "0.5"})[17],
            "<5.0 (0x40A00000), 6.0 (0x40C00000), 7.0 (0x40E00000), 8.0 (0x41000000)>");
  EXPECT_THAT(runLanes(body, 64, {"0.1", "3"}), ElementsAre(HasSubstr("not exact")));
}

TEST(GivenInputs, RejectsWhatDoesNotFit) {
  std::string body = "define i8 @f(i8 %x, float inreg %y, ptr %p) { ret i8 %x }";
  EXPECT_THAT(runLanes(body, 0, {"-128", "1e3", "1:+8=2.5", "0xFF", "1e3", "_"}),
              ElementsAre("-128 (0x80)", "-1 (0xFF)"));
  for (const Strings &words : std::vector<Strings>{{"256", "0"},
                                                   {"-129", "0"},
                                                   {"1", "x"},
                                                   {"1"},
                                                   {"1", "0", "+512=1"},
                                                   {"1", "0", "-260=1"},
                                                   {"1", "0", "_", "1", "2", "_"}})
    EXPECT_THROW(runLanes(body, 0, words), Error) << llvm::join(words, ",");
  EXPECT_THROW(runLanes(body, 65, {"1", "0"}), Error);
}

TEST(GivenInputs, SurvivesMutatedWords) {
  Random random(1);
  unsigned accepted = 0, rejected = 0;
  for (unsigned round = 0; round < 1000; ++round) {
    Strings words = {"-12", "1.5e3", "0x7F:+8=2.5"};
    std::string &word = words[random.below(words.size())];
    for (unsigned edits = 1 + random.below(3); edits > 0; --edits)
      word.replace(random.below(word.size() + 1), random.below(2), random.below(3),
                   "0189-+.:=_xen "[random.below(14)]);
    try {
      runLanes("define i8 @f(i8 %x, half %y, ptr %p) { ret i8 %x }", 0, words);
      ++accepted;
    } catch (const Error &) {
      ++rejected;
    }
  }
  EXPECT_GT(accepted, 50U);
  EXPECT_GT(rejected, 50U);
}

} // namespace
} // namespace lanefuzz::ir
