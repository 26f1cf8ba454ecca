#include "core/random.h"
#include "triage/cause.h"
#include "triage/cause/clues.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;
using testing::ElementsAre;

Case caseOf(StringRef instructions) {
  return {
      Language::IR, {"-mtriple=amdgcn"}, ("define void @f() {\n " + instructions + "\n}\n").str()};
}

Finding wrongCode(StringRef instructions, StringRef pass = "") {
  Finding finding =
      describeCause({caseOf(instructions), {Verdict::WrongCode, "wrong value"}}, pass);
  if (pass.starts_with("si-"))
    finding.clues.emplace_back("blamed: machine pass");
  return finding;
}

Finding crash(StringRef symptom, StringRef instructions) {
  return describeCause({caseOf(instructions), {Verdict::Crash, symptom.str()}});
}

constexpr StringRef sample = R"(@i24 = global { i8, half } zeroinitializer ; bfloat
define i32 @fp128(ptr addrspace(7) inreg %i96) {
entry:
  %a = tail call <3 x i72> @llvm.fshl.v3i72(<3 x i72> %x, <3 x i72> %x, <3 x i72> %x)
  %b = load atomic i32, ptr %p monotonic, align 4
  %c = xor i32 %b, 1
  switch i32 %c, label %entry [
    i32 1, label %entry
  ]
})";

TEST(Essence, ReadsOperationsAndTypesButNotNamesOrComments) {
  Essence essence = essenceOf(sample);
  EXPECT_THAT(essence.operations, ElementsAre("and/or/xor", "atomic load", "fshl/fshr", "switch"));
  EXPECT_THAT(essence.traits, ElementsAre("aggregate", "buffer pointer", "global", "half", "inreg",
                                          "odd elements", "odd length", "vector", "wide integer"));
  EXPECT_THAT(essence.types, ElementsAre("<3 x i72>", "half", "i32", "i8"));
}

TEST(Essence, SurvivesDamagedText) {
  Random random(1);
  for (unsigned round = 0; round < 2000; ++round) {
    std::string text = sample.take_front(random.between(1, sample.size())).str();
    for (unsigned count = 0; count < 8; ++count)
      text[random.below(text.size())] = random.pick(StringRef("\n <[{\"@%.x(\xff"));
    for (Language language : {Language::IR, Language::MIR})
      EXPECT_TRUE(llvm::is_sorted(essenceOf(text, language).operations));
  }
}

TEST(Cause, ASpecificSymptomIsOneCauseWhateverTheCase) {
  EXPECT_TRUE(sameCause(crash("Cannot select: store", "store <2 x i1> %a, ptr %p"),
                        crash("Cannot select: store", "store i24 %a, ptr %p")));
  EXPECT_FALSE(sameCause(crash("Cannot select: store", "store i24 %a, ptr %p"),
                         crash("Cannot select: load", "store i24 %a, ptr %p")));
}

TEST(Cause, OneFaultMayShowAtAnotherOpcodeOrPass) {
  Finding toSigned = crash("Cannot select: fp_to_sint", "%r = fptosi bfloat %a to i1");
  EXPECT_TRUE(
      sameCause(toSigned, crash("Cannot select: fp_to_uint", "%r = fptoui bfloat %a to i1")));
  EXPECT_FALSE(
      sameCause(toSigned, crash("Cannot select: fp_to_uint", "%r = fptoui half %a to i1")));

  auto verifier = [](StringRef place, StringRef pass, StringRef instructions) {
    return describeCause(
        {caseOf(instructions),
         {Verdict::Verifier, ("Bad copy at " + place + " after " + pass).str(), "", pass.str()}});
  };
  EXPECT_TRUE(sameCause(verifier("COPY", "PHI elimination", "call void @g(i32 inreg %a)"),
                        verifier("COPY", "Rewriter", "call void @g(i64 inreg %a)")));
  EXPECT_TRUE(sameCause(verifier("V_ADD", "Folding", "%r = add i32 %a, 1"),
                        verifier("V_MUL", "Folding", "%r = mul i32 %a, 3")));
  EXPECT_FALSE(sameCause(verifier("V_ADD", "Instruction Selection", "%r = add i32 %a, 1"),
                         verifier("V_MUL", "Instruction Selection", "%r = mul i32 %a, 3")));
}

TEST(Cause, OneCorruptionMayBringDownAnyPass) {
  Finding first = crash("SIGSEGV in A at f", "%r = load i32, ptr byval(i32) %p");
  Finding second = crash("SIGSEGV in B at g", "store i32 1, ptr byval(i32) %p");
  EXPECT_FALSE(sameCause(first, second) || isAnotherFaceOf(second, first));
  first.brokenBy = second.brokenBy = "Lowering";
  EXPECT_TRUE(isAnotherFaceOf(second, first));
}

TEST(Cause, HangsInOnePassAreOneCauseUnlessTheyPlainlyDiffer) {
  auto hang = [](StringRef instructions) {
    return describeCause({caseOf(instructions), {Verdict::Hang, "no result", "", "Lowering"}});
  };
  EXPECT_TRUE(sameCause(hang("%r = lshr i64 %a, 59"), hang("%r = and i64 %a, 31")));
  EXPECT_FALSE(sameCause(hang("%r = sdiv i64 %a, %b"), hang("%r = fdiv float %a, %b")));
  EXPECT_FALSE(sameCause(hang("store i24 %a, ptr %p"), hang("store half %a, ptr %p")));
}

TEST(Cause, OneSelectorMixingTwoWidthsIsOneCause) {
  auto mismatch = [](const std::string &what, const std::string &pass) {
    return describeCause({caseOf(""), {Verdict::Checker, "width mismatch: " + what, "", pass}});
  };
  Finding copy = mismatch("COPY puts 32 bits in 16", "isel");
  EXPECT_TRUE(sameCause(copy, mismatch("PHI puts 16 bits in 32", "isel")));
  EXPECT_FALSE(sameCause(copy, mismatch("COPY puts 32 bits in 64", "isel")));
  Finding later = mismatch("PHI puts 32 bits in 16", "fold");
  EXPECT_TRUE(sameCause(copy, later));
  later.traits = {"GlobalISel"};
  EXPECT_FALSE(sameCause(copy, later));
}

TEST(Cause, OneFamilyOfIntrinsicsIsLoweredInOnePlace) {
  auto illegal = [](const std::string &opcode, const std::string &intrinsic) {
    return describeCause(
        {caseOf("call void @llvm.amdgcn." + intrinsic + "()"),
         {Verdict::Verifier, "Illegal register at " + opcode, "", "Instruction Selection"}});
  };
  Finding store = illegal("BUFFER", "struct.ptr.buffer.store");
  EXPECT_TRUE(sameCause(store, illegal("TBUFFER", "raw.tbuffer.load")));
  EXPECT_FALSE(sameCause(store, illegal("IMAGE", "image.load.2d")));
}

TEST(Cause, CodeThatOnePassBrokeIsOneCauseHoweverItFails) {
  auto found = [](Verdict verdict, StringRef pass, StringRef registers = "areg_64") {
    Case program{Language::MIR,
                 {"-mtriple=amdgcn"},
                 ("  %1:vreg_64 = REG_SEQUENCE %0\n  %2:" + registers + " = COPY %1").str()};
    return describeCause({program, {verdict, name(verdict).str(), "", pass.str()}});
  };
  Finding crashed = found(Verdict::Crash, "Folding"), flagged = found(Verdict::Checker, "Folding");
  Finding rejected = found(Verdict::Verifier, "Two-Address");
  EXPECT_FALSE(isAnotherFaceOf(rejected, crashed));
  rejected.brokenBy = "Folding";
  EXPECT_TRUE(isAnotherFaceOf(rejected, crashed));
  EXPECT_TRUE(isAnotherFaceOf(flagged, crashed));
  EXPECT_FALSE(isAnotherFaceOf(found(Verdict::Checker, "Folding", "sreg_64"), crashed));
  // Neither may hide what is worse.
  EXPECT_FALSE(isAnotherFaceOf(crashed, flagged));
  EXPECT_FALSE(isAnotherFaceOf(found(Verdict::WrongCode, "Folding"), crashed));
}

TEST(Cause, ATypeThatCannotBePassedFailsInManyWays) {
  auto passing = [](StringRef type, Judgement judgement) {
    return describeCause(
        {{Language::IR, {"-mtriple=amdgcn"}, ("define void @f(" + type + " %a) {").str()},
         std::move(judgement)});
  };
  Finding wrong = passing("<2 x i48>", {Verdict::WrongCode, "wrong value"});
  Judgement selecting{Verdict::Crash, "Cannot select: load", "", "DAG Instruction Selection"};
  EXPECT_TRUE(isAnotherFaceOf(passing("<3 x i24>", selecting), wrong));
  EXPECT_FALSE(isAnotherFaceOf(passing("<3 x i4>", selecting), wrong));
  EXPECT_FALSE(
      isAnotherFaceOf(passing("<3 x i24>", {Verdict::Crash, "SIGSEGV", "", "GVN"}), wrong));
}

TEST(Cause, ACaseThatWouldNotShrinkDoesNotSwallowASmallOne) {
  Finding large = wrongCode("%a = sdiv i32 %x\n %b = udiv i32 %x\n %c = fsub float %y\n"
                            " %d = fdiv float %y");
  Finding small = wrongCode("%a = sdiv i32 %x");
  EXPECT_FALSE(isRepeatOf(small, large));
  EXPECT_TRUE(isRepeatOf(large, small));
}

TEST(Cause, AGlobalISelFaultExplainsNothingThatTheOtherSelectorCompiles) {
  Case program = caseOf("br label %b\n %p = phi i32 [ 0, %a ]"), global = program;
  global.setFlag("global-isel");
  Finding cause = describeCause({global, {Verdict::WrongCode}});
  EXPECT_TRUE(isBroad(cause));
  EXPECT_TRUE(mayHave(essenceOf(global), cause));
  EXPECT_FALSE(mayHave(essenceOf(program), cause));
}

TEST(Cause, OneMisspelledTypeIsOneCauseInAnyStatement) {
  auto rejected = [](StringRef statement, StringRef body) {
    return describeCause({{Language::IR, {"-mtriple=nvptx64"}, body.str()},
                          {Verdict::Assembler, ("ptxas: syntax error in " + statement).str()}});
  };
  Finding global = rejected(".visible", "@g = global i24 0");
  EXPECT_TRUE(sameCause(global, rejected(".param", "define void @f(i48 %a) {")));
  EXPECT_FALSE(sameCause(global, rejected(".weak", "@g = weak global bfloat 0.0")));
}

TEST(Cause, ASharedFatalErrorIsSplitByOperation) {
  constexpr StringRef symptom = "unsupported library call operation";
  Finding rotate = crash(symptom, "%r = call i72 @llvm.fshl.i72(i72 %a, i72 %b, i72 %c)");
  EXPECT_TRUE(sameCause(
      rotate, crash(symptom, "%r = call <2 x i96> @llvm.fshr.v2i96(<2 x i96> %a, <2 x i96> %b)")));
  Finding convert = crash(symptom, "%r = fptoui float %a to i128");
  EXPECT_FALSE(sameCause(rotate, convert));
  EXPECT_NE(rotate.id, convert.id);
}

TEST(Cause, WrongCodeIsSplitByOperationAndPassButNotByItsUser) {
  Finding negate = wrongCode("%n = fsub float 0.0, %a\n %r = fadd float %n, %b");
  EXPECT_TRUE(sameCause(negate, wrongCode("%n = fsub half 0.0, %a\n %r = fmul half %n, %b")));
  Finding folded = wrongCode("%n = fsub float 0.0, %a", "si-fold-operands");
  EXPECT_TRUE(sameCause(wrongCode("%n = fsub float 0.0, %a", "early-cse"), negate));
  EXPECT_FALSE(sameCause(folded, negate));
  EXPECT_FALSE(sameCause(folded, wrongCode("%n = fsub float 0.0, %a", "si-peephole-sdwa")));
  EXPECT_FALSE(sameCause(wrongCode("%q = sdiv i32 %a, %b"), wrongCode("%q = udiv i32 %a, %b")));
}

TEST(Cause, AFoldThatADivisionRevealsIsNoFaultInDividing) {
  StringRef fold = "si-peephole-sdwa";
  Finding divided = wrongCode("%s = ashr i16 %a, 8\n %q = udiv i16 %s, %b", fold);
  EXPECT_TRUE(sameCause(divided, wrongCode("%s = ashr i16 %a, 8\n %r = add i16 %s, %b", fold)));
  EXPECT_FALSE(sameCause(divided, wrongCode("%s = lshr i16 %a, 8\n %r = add i16 %s, %b", fold)));
  EXPECT_TRUE(sameCause(wrongCode("%s = sext i16 %a to i32\n %r = fadd float %s, %b", fold),
                        wrongCode("%s = sext i16 %a to i32\n %r = atomicrmw fadd ptr %p", fold)));
  EXPECT_FALSE(sameCause(wrongCode("%v = load i32, ptr %p\n %r = add i32 %v, %b", fold),
                         wrongCode("%v = load i32, ptr %p\n %r = sdiv i32 %v, %b", fold)));
  EXPECT_FALSE(sameCause(divided, wrongCode("%s = sext i16 %a to i32\n %q = udiv i32 %s, %b")));
}

TEST(Cause, AnUnsignedDivisionOfSignedValuesIsAFaultOfItsOwn) {
  Finding extended = wrongCode("%s = sext i16 %a to i32\n %q = udiv i32 %s, %b");
  EXPECT_TRUE(sameCause(extended, wrongCode("%s = ashr i32 %a, 24\n %q = urem i32 %s, %b")));
  EXPECT_FALSE(sameCause(extended, wrongCode("%q = urem i24 %a, %b")));
}

TEST(Cause, WrongCodeThatOnlyMovesValuesIsSplitByType) {
  Finding wide = wrongCode("%e = extractelement <3 x i48> %a, i32 0");
  EXPECT_TRUE(sameCause(wide, wrongCode("call void @g(<2 x i48> %a)")));
  EXPECT_FALSE(sameCause(wide, wrongCode("call void @g(<2 x bfloat> %a)")));
}

TEST(Cause, AFaultInPassingVectorsExplainsOnlyProgramsThatPassThem) {
  auto program = [](StringRef type, StringRef body) {
    return Case{Language::IR,
                {"-mtriple=nvptx64"},
                ("define " + type + " @f(" + type + " %a) {\n" + body + "\n}").str()};
  };
  Finding cause = describeCause({program("<2 x i1>", " ret <2 x i1> %a"), {Verdict::WrongCode}});
  Case inside = program("<2 x i8>", " %t = trunc <2 x i8> %a to <2 x i1>\n ret <2 x i8> %a");
  EXPECT_FALSE(mayHave(essenceOf(inside.body), cause));

  Case passing = program("<4 x i4>", " %q = udiv <4 x i4> %a, %a\n ret <4 x i4> %q");
  ASSERT_TRUE(mayHave(essenceOf(passing.body), cause));
  Essence rest = essenceOf(without(passing, cause)->body);
  EXPECT_FALSE(mayHave(rest, cause));
  EXPECT_THAT(rest.operations, testing::Contains("udiv/urem"));
}

TEST(Cause, WithoutTakesOutOnlyWhatTheCauseNeeds) {
  Case program{Language::IR, {"-mtriple=amdgcn"}, R"(define i32 @f(i32 %a, i32 %b) {
  %q = sdiv i32 %a, %b
  %r = udiv i32 %q, %b
  ret i32 %r
})"};
  Finding cause = wrongCode("%q = srem i32 %a, %b");
  ASSERT_TRUE(mayHave(essenceOf(program.body), cause));
  Essence rest = essenceOf(without(program, cause)->body);
  EXPECT_THAT(rest.operations, ElementsAre("udiv/urem"));
  EXPECT_FALSE(mayHave(rest, cause));

  // What fed the instruction may be at fault, so it must not become dead code.
  EXPECT_THAT(essenceOf(*without(program, wrongCode("%q = urem i32 %a, %b"))).operations,
              ElementsAre("sdiv/srem", "store"));
}

TEST(Cause, WithoutClearsOnlyTheInitializersThatTheCauseNeeds) {
  Case program{Language::IR, {"-mtriple=nvptx64"}, "@h = global half 1.0\n"};
  Finding cause = describeCause({program, {Verdict::WrongCode}});
  program.body += "@i = global i32 7\n";
  std::string rest = without(program, cause)->body;
  EXPECT_THAT(rest, testing::HasSubstr("half 0xH0000"));
  EXPECT_THAT(rest, testing::HasSubstr("i32 7"));
}

/// A finding whose case is a whole module, and so has clues.
Finding found(const std::string &module, Judgement judgement = {Verdict::WrongCode},
              StringRef pass = "", StringRef triple = "amdgcn") {
  return describeCause({{Language::IR, {"-mtriple=" + triple.str()}, module}, std::move(judgement)},
                       pass);
}

TEST(Cause, InitializersAreSplitByHowTheyArePrinted) {
  auto printed = [](const std::string &initializer, Verdict verdict = Verdict::WrongCode) {
    return found("@g = global " + initializer, {verdict}, "", "nvptx64");
  };
  Finding padded = printed("[2 x i24] [i24 1, i24 2]"), half = printed("half 1.0");
  Finding packed = printed("<2 x i1> <i1 1, i1 1>");
  EXPECT_TRUE(sameCause(padded, printed("[2 x i96] [i96 1, i96 2]")));
  Finding vector = printed("{<3 x i32>, i8} {<3 x i32> zeroinitializer, i8 1}");
  EXPECT_TRUE(sameCause(vector, printed("[1 x <3 x half>] [<3 x half> splat (half 1.0)]")));
  EXPECT_FALSE(sameCause(padded, vector));
  EXPECT_TRUE(sameCause(half, printed("bfloat 1.0")));
  EXPECT_TRUE(sameCause(packed, printed("[1 x <2 x i24>] [<2 x i24> <i24 1, i24 2>]")));
  EXPECT_FALSE(sameCause(padded, packed));
  EXPECT_FALSE(sameCause(padded, half));
  EXPECT_TRUE(isAnotherFaceOf(printed("<4 x i4> splat (i4 1)", Verdict::Assembler), packed));
  EXPECT_FALSE(isAnotherFaceOf(printed("[1 x i128] [i128 1]", Verdict::Crash), padded));
}

TEST(Cause, OneShapeOfControlFlowIsOneCauseWhateverItComputes) {
  auto looping = [](const std::string &operation, bool irreducible, StringRef pass = "") {
    return found("define i32 @f(i1 %c, i32 %x) {\ne:\n br i1 %c, label %a, label " +
                     std::string(irreducible ? "%b" : "%z") + "\na:\n br label %b\nb:\n %r = " +
                     operation + " i32 %x, 3\n br i1 %c, label %a, label %z\nz:\n ret i32 %x\n}",
                 {Verdict::WrongCode}, pass);
  };
  Finding blamed = looping("add", true, "fix-irreducible");
  EXPECT_THAT(blamed.clues, ElementsAre("loop: irreducible"));
  EXPECT_TRUE(sameCause(blamed, looping("mul", true)));
  EXPECT_TRUE(sameCause(blamed, looping("sdiv", true, "fix-irreducible")));
  EXPECT_FALSE(sameCause(blamed, looping("mul", false)));
  EXPECT_FALSE(sameCause(blamed, looping("mul", true, "si-fold-operands")));
  EXPECT_FALSE(
      sameCause(looping("add", true), wrongCode("%r = add i32 %x, 3\n %s = shl i32 %r, 1")));
}

TEST(Cause, WithoutTakesOutAShapeOfControlFlowAndNoComputation) {
  auto looping = [](const std::string &start) {
    return Case{Language::IR,
                {"-mtriple=amdgcn"},
                "define i32 @f(i1 %c, i1 %d, i32 %x) {\ne:\n " + start +
                    "\na:\n br label %b\nb:\n %r = add i32 %x, 3\n"
                    " br i1 %d, label %a, label %z\nz:\n %p = phi i32 [ %r, %b ]\n ret i32 %p\n}"};
  };
  Case natural = looping("br label %a");
  for (const char *start :
       {"br i1 %c, label %a, label %b", "callbr void asm \"\", \"!i\"() to label %a [label %a]"}) {
    Finding cause = found(looping(start).body);
    EXPECT_FALSE(without(natural, cause));
    std::optional<Case> rest = without(looping(start), cause);
    ASSERT_TRUE(rest);
    Finding left = found(rest->body);
    EXPECT_THAT(left.clues, testing::Not(testing::Contains("loop: irreducible")));
    EXPECT_THAT(left.operations, testing::Not(testing::Contains("callbr")));
    EXPECT_THAT(left.operations, testing::IsSupersetOf({"add", "phi"}));
  }
}

TEST(Cause, AUniformValueAloneDoesNotJoinAPhiToAComparison) {
  Finding phi = wrongCode("br label %b\n %p = phi i32 [ 0, %a ]\n call void @g(i32 inreg %p)");
  EXPECT_FALSE(sameCause(phi, wrongCode("%c = icmp eq half %a\n call void @g(half inreg %a)")));
}

TEST(Cause, AnIRPassRewritesAllTypesAlike) {
  auto copy = [](const std::string &type, StringRef pass) {
    return wrongCode("%v = load " + type + ", ptr %p", pass);
  };
  EXPECT_TRUE(sameCause(copy("[9 x i128]", "lower-copies"), copy("[9 x half]", "lower-copies")));
  EXPECT_FALSE(sameCause(copy("[9 x i128]", "si-fold"), copy("[9 x half]", "si-fold")));
  EXPECT_FALSE(sameCause(copy("[9 x i128]", "lower-copies"),
                         wrongCode("call void @llvm.memmove.p0.p1()", "lower-copies")));
}

TEST(Cause, AVectorThatCannotBePassedIsWrongUnderAnyOperation) {
  Finding plain = found("define <2 x i48> @f(<2 x i48> %a) {\n ret <2 x i48> %a\n}");
  Finding divided = found("define <2 x i48> @f(<2 x i48> %a) {\n"
                          " %q = udiv <2 x i48> %a, %a\n ret <2 x i48> %q\n}");
  EXPECT_TRUE(sameCause(plain, divided));
  EXPECT_TRUE(sameCause(divided, found("define <2 x float> @f(<2 x i48> %a) {\n"
                                       " %r = uitofp <2 x i48> %a to <2 x float>\n"
                                       " ret <2 x float> %r\n}")));
  std::erase(divided.traits, "odd elements passed");
  EXPECT_FALSE(sameCause(plain, divided));
  EXPECT_FALSE(sameCause(plain, wrongCode("store <2 x i48> splat (i48 1), ptr %p")));
}

TEST(Cause, TheEmittedIdiomOutweighsCommonOperations) {
  auto emitting = [](StringRef instructions, StringRef assembly) {
    Finding finding = wrongCode(instructions);
    finding.clues = cluesInAssembly(assembly);
    return finding;
  };
  StringRef permute = "f:\n\tv_perm_b32 v0, v0, v1, s0\n";
  Finding bytes = emitting("%s = shl i32 %a, 8\n %o = or i32 %s, %b\n %r = add i32 %o, 1", permute);
  EXPECT_TRUE(sameCause(bytes, emitting("%s = ashr i32 %a, 8\n %o = or i32 %s, %b", permute)));
  EXPECT_FALSE(sameCause(bytes, emitting("%s = ashr i32 %a, 8\n %o = or i32 %s, %b", "")));
  EXPECT_FALSE(sameCause(bytes, emitting("%o = or i32 %a, %b", "\tv_bitop3_b32 v0, v0, v1, v1\n")));
}

TEST(Cause, AnAtomicInTheWrongMemoryFailsInManyWays) {
  auto atomic = [](const std::string &pointer, const std::string &attribute, Judgement judgement) {
    return found("define void @f(" + pointer + attribute + " %p) {\n %r = atomicrmw add " +
                     pointer + " %p, i32 1 monotonic\n ret void\n}",
                 std::move(judgement), "", "nvptx64");
  };
  Finding rejected = atomic("ptr addrspace(5)", "", {Verdict::Assembler, "ptxas: bad space"});
  Judgement crashed{Verdict::Crash, "Cannot select: AtomicLoadAdd"};
  EXPECT_TRUE(isAnotherFaceOf(atomic("ptr addrspace(5)", "", crashed), rejected));
  EXPECT_FALSE(isAnotherFaceOf(atomic("ptr", " byval(i32)", crashed), rejected));
}

TEST(Cause, OneComplaintAboutAFamilyOfIntrinsicsIsOneCause) {
  auto rejected = [](const std::string &words, const std::string &intrinsic) {
    return describeCause({caseOf("call void @llvm.nvvm." + intrinsic + "()"),
                          {Verdict::Assembler, "ptxas: " + words}});
  };
  Finding store = rejected("Bad type for 'sust.p'", "sust.p.2d.i8.trap");
  EXPECT_TRUE(sameCause(store, rejected("Bad type for 'sust.b'", "sust.b.1d.i8.zero")));
  EXPECT_FALSE(sameCause(store, rejected("Bad type for 'suld.b'", "suld.1d.i8.zero")));
  EXPECT_FALSE(sameCause(store, rejected("Bad space for 'sust.b'", "sust.b.1d.i8.zero")));
  EXPECT_TRUE(sameCause(rejected("Range is [N..N]", "a"), rejected("Range is [N..-N]", "b")));

  StringRef product = "%m = call float @llvm.amdgcn.mfma.f32.4x4x1f32()\n ";
  Finding absolute = crash("cannot select: G_FABS", product.str() + "call float @llvm.fabs.f32()");
  EXPECT_TRUE(sameCause(
      absolute, crash("cannot select: G_CTPOP", product.str() + "call i32 @llvm.ctpop.i32()")));
  EXPECT_FALSE(sameCause(absolute, crash("cannot select: G_CTPOP", "call i32 @llvm.ctpop.i32()")));
}

TEST(Cause, APassThatLeavesStaleLiveRangesIsOneCause) {
  auto after = [](StringRef pass, StringRef symptom, Verdict verdict = Verdict::Verifier) {
    return describeCause({caseOf(""), {verdict, symptom.str(), "", pass.str()}});
  };
  Finding segment = after("Scheduler", "No live segment at use at COPY");
  EXPECT_TRUE(sameCause(segment, after("Scheduler", "No live subrange at use at V_ADD")));
  EXPECT_FALSE(sameCause(segment, after("Coalescer", "No live subrange at use at V_ADD")));
  EXPECT_FALSE(sameCause(segment, after("Scheduler", "Using an undefined physical register")));
  EXPECT_TRUE(isAnotherFaceOf(
      after("Scheduler", "SIGSEGV in Scheduler at LiveRange::find", Verdict::Crash), segment));
}

TEST(Cause, SignalsOverOneIntrinsicAreOneCauseInOnePassOrFunction) {
  auto signal = [](const std::string &pass, const std::string &frame, const std::string &name) {
    return describeCause({caseOf("call void @llvm.amdgcn." + name + "()"),
                          {Verdict::Crash, "SIGSEGV in " + pass + frame, "", pass}});
  };
  Finding early = signal("Scheduler", " at Groups::apply", "sched.group.barrier");
  EXPECT_TRUE(sameCause(early, signal("Scheduler", "", "sched.group.barrier")));
  EXPECT_TRUE(sameCause(early, signal("PostRA", " at Groups::apply", "sched.group.barrier")));
  EXPECT_TRUE(sameCause(early, signal("PostRA", "", "sched.group.barrier")));
  EXPECT_FALSE(sameCause(early, signal("PostRA", " at Bundles::finish", "sched.group.barrier")));
  EXPECT_FALSE(sameCause(early, signal("Scheduler", "", "ds.gws.init")));
  EXPECT_FALSE(sameCause(signal("Instruction Selection", " at split", "readlane"),
                         signal("Instruction Selection", " at widen", "readlane")));
}

TEST(Cause, AReturnValueIsAParameterToTheAssembler) {
  auto rejected = [](const std::string &words) {
    return describeCause({caseOf("call void %p()"), {Verdict::Assembler, "ptxas: " + words}});
  };
  Finding argument = rejected("Parameter 'paramN' has illegal alignment");
  EXPECT_TRUE(sameCause(argument, rejected("Parameter 'retvalN' has illegal alignment")));
  EXPECT_FALSE(sameCause(argument, rejected("Parameter 'retvalN' has illegal size")));
}

TEST(Cause, APassThatTearsBundlesIsOneCause) {
  auto torn = [](StringRef symptom, StringRef pass = "Scheduler") {
    return describeCause({caseOf(""), {Verdict::Verifier, symptom.str(), "", pass.str()}});
  };
  Finding loose = torn("Missing BundledPred flag, BundledSucc was set on predecessor at BUFFER");
  EXPECT_TRUE(sameCause(loose, torn("Missing mayLoad flag at BUNDLE")));
  EXPECT_FALSE(sameCause(loose, torn("Missing mayLoad flag at BUNDLE", "Bundler")));
  EXPECT_FALSE(sameCause(loose, torn("Missing mayLoad flag at DS_WRITE")));
}

TEST(Cause, ALiteralWhereNoneFitsIsNotOneTooMany) {
  auto folded = [](StringRef symptom) {
    return describeCause({caseOf(""), {Verdict::Verifier, symptom.str(), "", "Peephole"}});
  };
  Finding second = folded("VOP2/VOP3 instruction uses more than one literal at V_FMAAK");
  EXPECT_TRUE(sameCause(second, folded("VOP* instruction violates constant bus at V_FMAMK")));
  EXPECT_FALSE(sameCause(second, folded("VOP3 instruction uses literal at V_FMAC")));
}

TEST(Cause, APassThatReadsARegisterTooEarlyIsOneCause) {
  auto after = [](StringRef pass, StringRef symptom) {
    return describeCause({caseOf(""), {Verdict::Verifier, symptom.str(), "", pass.str()}});
  };
  StringRef physical = "Using an undefined physical register at G_SMED3";
  StringRef early = "Virtual register defs don't dominate all uses.";
  EXPECT_TRUE(sameCause(after("Combiner", physical), after("Combiner", early)));
  EXPECT_FALSE(
      sameCause(after("Instruction Selection", physical), after("Instruction Selection", early)));
}

} // namespace
} // namespace lanefuzz
