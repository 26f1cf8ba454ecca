#include "core/files.h"
#include "core/ir.h"
#include "core/random.h"
#include "triage/reductions/reductions.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Takes a case for faulty if it matches every pattern.
Search searchFor(const Case &start, const std::vector<std::string> &patterns, unsigned width = 1) {
  auto judge = [patterns](llvm::ArrayRef<Case> candidates) -> std::optional<size_t> {
    for (auto [index, candidate] : llvm::enumerate(candidates)) {
      std::string text = candidate.text();
      if (llvm::all_of(patterns, [&](StringRef p) { return llvm::Regex(p).match(text); }))
        return index;
    }
    return std::nullopt;
  };
  return {start, judge, width};
}

Case irCase(StringRef body, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), "-mtriple=amdgcn-amd-amdhsa");
  return tidyIR({Language::IR, flags, body.str()});
}

std::string reduced(StringRef body, const std::vector<std::string> &patterns,
                    Caution caution = Caution::None) {
  Search search = searchFor(irCase(body), patterns);
  reduceIR(search, caution);
  return search.best().body;
}

constexpr StringRef kernel = R"(
@table = internal addrspace(1) global [4 x i64] [i64 1, i64 2, i64 3, i64 4]
define internal fastcc signext i16 @helper(i16 signext %x) noinline {
  %y = mul nsw i16 %x, 3
  ret i16 %y
}
define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, <7 x i37> %v, i16 %n) #0 {
entry:
  %first = load volatile i64, ptr addrspace(1) @table, !nontemporal !0
  br label %loop
loop:
  %i = phi i16 [ 0, %entry ], [ %next, %join ]
  %acc = phi <7 x i37> [ %v, %entry ], [ %merged, %join ]
  %h = call fastcc signext i16 @helper(i16 signext %i)
  switch i16 %h, label %join [ i16 3, label %work
                               i16 9, label %done ]
work:
  %turned = shufflevector <7 x i37> %acc, <7 x i37> %v, <7 x i32> <i32 13, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>
  %q = sdiv exact <7 x i37> %turned, splat (i37 5)
  br label %join
join:
  %merged = phi <7 x i37> [ %acc, %loop ], [ %q, %work ]
  %next = add nuw i16 %i, 1
  %more = icmp ult i16 %next, %n
  br i1 %more, label %loop, label %done
done:
  %lane = extractelement <7 x i37> %acc, i32 6
  store i37 %lane, ptr addrspace(1) %out
  ret void
}
attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,64" }
!0 = !{i32 1}
)";

TEST(Reductions, LeaveOnlyTheOperationOnPlainTypes) {
  EXPECT_EQ(reduced(kernel, {"= sdiv"}), R"(define i32 @test(i32 %a, i32 %b) {
entry:
  %sdiv = sdiv i32 %a, %b
  ret i32 %sdiv
}
)");
}

TEST(Reductions, EndOnOneOddTypeOfEachKind) {
  EXPECT_THAT(reduced(kernel, {"= sdiv (exact )?<[357] x i(37|24|48)>"}),
              HasSubstr("sdiv <3 x i24> %a, %b"));
}

TEST(Reductions, KeepALoopThatTheFaultNeedsAndAWayOutOfIt) {
  std::string body = reduced(kernel, {"phi [^\n]*\\], \\["});
  EXPECT_THAT(body, HasSubstr("br i1 %cond"));
  EXPECT_THAT(body, HasSubstr("ret "));
  EXPECT_THAT(body, Not(testing::ContainsRegex("switch|poison|undef|null|call")));
}

TEST(Reductions, KeepACallInStepWithItsCallee) {
  std::string body = reduced(kernel, {"call fastcc [^\n]*signext %"});
  EXPECT_THAT(body, HasSubstr("declare fastcc void @callee(i32 signext)"));
  EXPECT_THAT(body, HasSubstr("call fastcc void @callee(i32 signext %a)"));
}

TEST(Reductions, GiveTheSameResultAtAnyWidth) {
  for (const char *pattern : {"= sdiv", "switch", "shufflevector <[0-9]+ x i37"}) {
    Search narrow = searchFor(irCase(kernel), {pattern}),
           wide = searchFor(irCase(kernel), {pattern}, 5);
    reduceIR(narrow);
    reduceIR(wide);
    EXPECT_EQ(narrow.best().body, wide.best().body);
  }
}

TEST(Reductions, AddNoUndefinedBehaviour) {
  EXPECT_THAT(reduced("define i32 @f(i32 %x) {\n %q = udiv i32 %x, 7\n ret i32 %q\n}",
                      {"udiv i32 %a, [0-9]"}),
              HasSubstr("udiv i32 %a, 1"));
  EXPECT_THAT(reduced("define i64 @f(i64 %x) {\n %s = shl i64 %x, 40\n ret i64 %s\n}",
                      {"shl i[0-9]+ %a, 40"}),
              HasSubstr("shl i64"));
  EXPECT_THAT(reduced(R"(define i32 @f(i32 %x) {
    %slot = alloca i32, addrspace(5)
    store i32 %x, ptr addrspace(5) %slot
    %v = load i32, ptr addrspace(5) %slot
    ret i32 %v
  })",
                      {"load i32, ptr addrspace\\(5\\) %alloca"}),
              HasSubstr("store i32"));
}

TEST(Reductions, ShrinkAggregatesWithTheirInitializers) {
  EXPECT_EQ(reduced("@g = global { i8, [5 x { float, i72 }], ptr } { i8 1, [5 x { float, i72 }] "
                    "zeroinitializer, ptr null }",
                    {"\\[[0-9] x [^\n]*i72"}),
            "@data = global [1 x i72] zeroinitializer\n");
}

TEST(Reductions, CautionKeepsOddVectorsOutOfSignatures) {
  constexpr StringRef body = R"(define i32 @f(<2 x i32> %x, <2 x i32> %y) {
    %sum = mul <2 x i32> %x, %y
    %mask = icmp slt <2 x i32> %sum, %y
    %wide = sext <2 x i1> %mask to <2 x i32>
    %lane = extractelement <2 x i32> %wide, i32 1
    ret i32 %lane
  })";
  EXPECT_THAT(reduced(body, {"sext <2 x i1> %"}), HasSubstr("(<2 x i1> %a)"));
  std::string cautious = reduced(body, {"sext <2 x i1> %"}, Caution::PlainSignatures);
  EXPECT_THAT(cautious, HasSubstr("@test(<2 x i32> %a)"));
  EXPECT_THAT(cautious, Not(HasSubstr("mul")));
}

TEST(Reductions, DropFlagsButNotFeaturesThatAnIntrinsicMayNeed) {
  std::vector<std::string> flags = {"-mcpu=gfx1100", "-O3", "-global-isel",
                                    "-mattr=+wavefrontsize64,+real-true16,+cumode"};
  Search plain = searchFor(irCase(kernel, flags), {"-global-isel"});
  reduceIR(plain);
  EXPECT_THAT(plain.best().flags,
              ElementsAre("-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-global-isel"));
  Search ballot = searchFor(irCase("define i64 @f(i1 %c) {\n %b = call i64 "
                                   "@llvm.amdgcn.ballot.i64(i1 %c)\n ret i64 %b\n}",
                                   flags),
                            {"ballot"});
  reduceIR(ballot);
  EXPECT_EQ(ballot.best().flag("mattr"), "+wavefrontsize64");
}

TEST(Reductions, KeepScalarOperandsUniform) {
  std::string body = reduced(R"(
    define amdgpu_cs_chain void @f(ptr inreg %next, i32 inreg %x, i32 %y) {
      %sum = add i32 %x, 7
      call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(
          ptr %next, i32 -1, i32 inreg %sum, i32 %y, i32 0)
      unreachable
    })",
                             {"call [^\n]*cs.chain"});
  EXPECT_THAT(body, HasSubstr("@test(ptr inreg %ptr, i32 inreg %a, i32 inreg %b, i32 %c)"));
  EXPECT_THAT(body, Not(HasSubstr("add")));
}

TEST(Reductions, KeepTheScalarOperandsOfInlineAssemblyUniform) {
  std::string body = reduced(R"(define void @f(i32 inreg %x, i32 inreg %y, i32 inreg %z) {
      call i32 asm sideeffect "", "={s12},v,0,s"(i32 %x, i32 %y, i32 %z)
      ret void
    })",
                             {"asm [^\n]*\\(i32 %a, i32 %b, i32 %c\\)|%x, i32 %y, i32 %z"});
  EXPECT_THAT(body, HasSubstr("@test(i32 %a, i32 inreg %b, i32 inreg %c)"));
}

TEST(Reductions, KeepTheConventionTypesAndMasksThatAnIntrinsicNeeds) {
  constexpr StringRef shader = R"(define amdgpu_ps void @f(i1 %c, double %x, <4 x i32> %r, i16 %n) {
    call void @llvm.amdgcn.kill(i1 %c)
    call double @llvm.amdgcn.raw.buffer.atomic.fmin.f64(double %x, <4 x i32> %r, i32 0, i32 0, i32 0)
    call void @llvm.amdgcn.raw.buffer.store.i16(i16 %n, <4 x i32> %r, i32 0, i32 0, i32 0)
    ret void
  })";
  EXPECT_THAT(reduced(shader, {"call [^\n]*kill"}), HasSubstr("define amdgpu_ps"));
  EXPECT_THAT(reduced(shader, {"call [^\n]*fmin"}), HasSubstr("define void @test(double %a"));
  EXPECT_THAT(reduced(shader, {"call [^\n]*buffer.store"}), HasSubstr("buffer.store.i32"));
  EXPECT_THAT(reduced("define void @f() {\ncall void @llvm.nvvm.bar.warp.sync(i32 -1)\nret void\n}",
                      {"sync\\(i32 -?[0-9]"}),
              HasSubstr("sync(i32 -1)"));
}

TEST(Reductions, LetShadersCallOnlyGraphicsFunctions) {
  constexpr StringRef body = R"(declare amdgpu_gfx void @g()
    define amdgpu_cs void @f() {
      call amdgpu_gfx void @g()
      ret void
    })";
  EXPECT_THAT(reduced(body, {"amdgpu_cs", "call "}), HasSubstr("call amdgpu_gfx"));
  EXPECT_THAT(reduced(body, {"call "}), Not(HasSubstr("amdgpu_")));
}

TEST(Reductions, ReshapeAFunctionWithItsAlias) {
  constexpr StringRef body = R"(@other = alias i64 (i64, i16), ptr @g
    define i64 @g(i64 %x, i16 %y) {
      ret i64 %x
    }
    define i64 @f(i64 %x) {
      %r = call i64 @other(i64 %x, i16 3)
      ret i64 %r
    })";
  EXPECT_THAT(reduced(body, {"call [^\n]*@(other|data)\\("}), HasSubstr("alias void (), ptr"));
  EXPECT_THAT(reduced(body, {"call "}), Not(HasSubstr("alias")));
}

TEST(Reductions, DropFunctionsWithTheirAliases) {
  std::optional<Case> rest = changeEverywhere(dropFunctions, irCase(R"(
    @second = alias void (), ptr @first
    @first = alias void (), ptr @g
    @table = global ptr @second
    define void @g() {
      ret void
    })"));
  ASSERT_TRUE(rest);
  EXPECT_THAT(rest->body, HasSubstr("global ptr @g"));
  EXPECT_THAT(rest->body, Not(HasSubstr("define")));
}

TEST(Reductions, ReturnNothingThatTheFaultDoesNotNeed) {
  EXPECT_THAT(reduced(R"(define void @f(ptr %p, i32 %x) {
    %old = atomicrmw add ptr %p, i32 %x monotonic
    ret void
  })",
                      {"= atomicrmw"}),
              HasSubstr("define void @test(ptr %ptr, i32 %a)"));
}

TEST(Reductions, HalveALargeFunctionWithoutJudgingAllOfIt) {
  std::string body = "define i32 @f(i32 %v0, i32 %x) {\n";
  for (unsigned i = 1; i <= 12000; ++i)
    body += llvm::formatv("%v{0} = {1} i32 %v{2}, %x\n", i, i == 7000 ? "sdiv" : "add", i - 1);
  Case large = irCase(body + "ret i32 %v12000\n}");
  size_t largest = 0;
  Search search(large, [&](llvm::ArrayRef<Case> candidates) {
    largest = std::max(largest, candidates[0].body.size());
    return StringRef(candidates[0].body).contains("sdiv") ? std::optional(0) : std::nullopt;
  });
  halveLargeIR(search, Caution::None);
  EXPECT_LT(largest, large.body.size() * 0.6);
  EXPECT_LT(search.best().body.size(), large.body.size() * 0.3);
  EXPECT_THAT(search.best().body, HasSubstr("sdiv"));
}

TEST(Reductions, FindOneInstructionInThousandsInFewAttempts) {
  std::string body = "define i32 @f(i32 %v0, i32 %x) {\n";
  for (unsigned i = 1; i <= 2000; ++i)
    body += llvm::formatv("%v{0} = {1} i32 %v{2}, %x\n", i, i == 1234 ? "urem" : "mul", i - 1);
  unsigned attempts = 0;
  Search search(irCase(body + "ret i32 %v2000\n}"), [&](llvm::ArrayRef<Case> candidates) {
    ++attempts;
    return StringRef(candidates[0].body).contains("urem i32") ? std::optional<size_t>(0)
                                                              : std::nullopt;
  });
  reduceIR(search);
  EXPECT_LT(attempts, 70U);
  EXPECT_EQ(StringRef(search.best().body).count('\n'), 5U);
}

TEST(Reductions, ComputeOneThingOnce) {
  std::string body = reduced(R"(define i32 @f(i32 %x) {
    %one = lshr i32 %x, 24
    %two = lshr i32 %x, 24
    %product = mul i32 %one, %two
    ret i32 %product
  })",
                             {"mul i32 %lshr, %lshr"});
  EXPECT_EQ(StringRef(body).count("= lshr"), 1U);
}

TEST(Reductions, KeepOnlyTheDebugInfoThatARecordNeeds) {
  std::string body = reduced(R"(define void @f(i32 %x) !dbg !3 {
      #dbg_value(i32 %x, !5, !DIExpression(), !7)
    br label %middle
  middle:
      #dbg_value(i32 1, !5, !DIExpression(), !7)
    br label %end
  end:
      #dbg_value(i32 2, !5, !DIExpression(), !7)
    ret void, !dbg !7
  }
  !llvm.dbg.cu = !{!0}
  !llvm.module.flags = !{!2}
  !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
  !1 = !DIFile(filename: "f.c", directory: "/")
  !2 = !{i32 2, !"Debug Info Version", i32 3}
  !3 = distinct !DISubprogram(name: "f", unit: !0, retainedNodes: !4)
  !4 = !{!5, !6}
  !5 = !DILocalVariable(name: "used", scope: !3)
  !6 = !DILocalVariable(name: "spare", scope: !3)
  !7 = !DILocation(line: 1, scope: !3))",
                             {"#dbg_value", "llvm.dbg.cu", "Debug Info Version"});
  EXPECT_THAT(body, HasSubstr(") !dbg !3 {"));
  EXPECT_THAT(body, Not(HasSubstr("spare")));
}

// Whatever is kept or refused, every candidate must be valid, and the walk must end.
TEST(Reductions, OfferOnlyValidIRUnderRandomVerdicts) {
  std::vector<Case> starts = {irCase(kernel)};
  for (const char *name : {"amdgpu-callbr-loop", "amdgpu-fatptr-stride", "amdgpu-switch-dup-edges",
                           "amdgpu-fatptr-weak-cmpxchg", "amdgpu-v2i40-return",
                           "nvptx-byval-atomic", "nvptx-i4-vector-global"})
    starts.push_back(irCase(readFile("corpus/known-bugs/" + llvm::Twine(name) + ".ll")));
  Random random(3);
  for (const Case &start : starts) {
    for (unsigned odds : {3, 12}) {
      Search search(start, [&](llvm::ArrayRef<Case> candidates) {
        llvm::LLVMContext context;
        EXPECT_NO_THROW(parseModule(candidates[0], context)) << candidates[0].body;
        return random.oneIn(odds) ? std::optional<size_t>(0) : std::nullopt;
      });
      reduceIR(search, odds == 3 ? Caution::None : Caution::PlainSignatures);
    }
  }
}

constexpr StringRef machineCode = R"(--- |
  define void @f() { ret void }
...
---
name:            f
alignment:       1
tracksRegLiveness: true
registers:
  - { id: 7, class: vgpr_32 }
frameInfo:
  maxAlignment:    1
body:             |
  bb.0.entry:
    liveins: $vgpr0
    %7:vgpr_32 = COPY $vgpr0
    %9:vgpr_32 = nofpexcept V_MUL_F32_e64 killed %7 :: (load (s32) from %ir.p)
    S_NOP 0
    S_ENDPGM 0
...
---
name: g
body: |
  bb.0:
    S_ENDPGM 0
...
)";

TEST(Reductions, TidyMachineCode) {
  Search search = searchFor({Language::MIR, {"-run-pass=p"}, machineCode.str()}, {"V_MUL"});
  reduceMIR(search);
  EXPECT_EQ(search.best().body, R"(---
name: f
tracksRegLiveness: true
body: |
  bb.0:
    %0:vgpr_32 = V_MUL_F32_e64 %1
    S_ENDPGM 0
...
)");
}

TEST(Reductions, KeepOnlyTheNameOfACalledFunction) {
  Search search = searchFor({Language::MIR, {"-run-pass=p"}, R"(--- |
  target triple = "amdgcn"
  define fastcc i32 @g(i32 %x) #0 {
    %y = add i32 %x, 1
    ret i32 %y
  }
  attributes #0 = { nounwind }
...
---
name: f
body: |
  bb.0:
    liveins: $vgpr0, $vgpr1
    $vgpr2 = COPY $vgpr0
    SI_CALL_ISEL $vgpr1, @g, implicit $vgpr2
...
)"},
                            {"define .*SI_CALL_ISEL"});
  reduceMIR(search);
  EXPECT_THAT(search.best().body, HasSubstr(" void @g() {\n    unreachable\n  }\n"));
  EXPECT_THAT(search.best().body, HasSubstr("bb.0:\n    SI_CALL_ISEL $vgpr1, @g\n"));
}

TEST(Reductions, LeaveRunningMachineCodeDefined) {
  Search search = searchFor({Language::MIR, {"-mtriple=amdgcn"}, R"(# IR: define i32 @f(i32 %x) {
# IR:   %y = mul i32 %x, %x
# IR:   ret i32 %y
# IR: }
---
name: f
body: |
  bb.0:
    %0:vgpr_32 = V_NOT_B32_e32 $vgpr0, implicit $exec
    %1:vgpr_32 = V_MUL_LO_U32_e64 %0, %0, implicit $exec
    $vgpr0 = COPY %1
    SI_RETURN implicit $vgpr0
...
)"},
                            {"V_MUL", "# IR: .*ret "});
  reduceRunningMIR(search);
  EXPECT_THAT(search.best().body, HasSubstr("# IR: entry:\n# IR:   ret i32 poison\n"));
  EXPECT_THAT(search.best().body, HasSubstr("%0:vgpr_32 = V_MOV_B32_e32 0"));
  EXPECT_THAT(search.best().body, HasSubstr("SI_RETURN implicit $vgpr0"));
}

TEST(Reductions, GiveEachPhiTheEdgesThatAreLeft) {
  Search search = searchFor({Language::MIR, {"-run-pass=p"}, R"(---
name: f
body: |
  bb.0:
    S_CBRANCH_SCC1 %bb.3, implicit $scc
  bb.1:
    S_CBRANCH_EXECZ %bb.3, implicit $exec
  bb.2:
    S_NOP 0
  bb.3:
    %3:vgpr_32 = PHI %0, %bb.0, %1, %bb.1, %2, %bb.2
    S_ENDPGM 0, implicit %3
...
)"},
                            {"SCC1.*= PHI"});
  reduceMIR(search);
  EXPECT_THAT(search.best().body, testing::ContainsRegex("PHI %., %bb.0, %., %bb.1\n"));
}

TEST(Reductions, SurviveDamagedMachineCode) {
  Random random(4);
  for (unsigned round = 0; round < 60; ++round) {
    std::string text = machineCode.str();
    for (unsigned count = 0; count < 12; ++count)
      text[random.below(text.size())] = random.pick(StringRef("\n :-|%#(\xff"));
    Search search = searchFor({Language::MIR, {}, text + "KEEP\n"}, {"KEEP"});
    (round % 2 ? reduceMIR : reduceRunningMIR)(search);
    EXPECT_THAT(search.best().body, HasSubstr("KEEP"));
  }
}

} // namespace
} // namespace lanefuzz
