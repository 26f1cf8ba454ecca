#include "core/ir.h"
#include "core/random.h"
#include "emulators/machine.h"

#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/Support/SourceMgr.h>

namespace lanefuzz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Status = Outcome::Status;

Scalar scalar(unsigned width, uint64_t bits) {
  return {llvm::APInt(width, bits), llvm::APInt::getAllOnes(width)};
}

/// Hex digits, with `?` for a digit that has an undefined bit.
std::string show(const Scalar &value) {
  std::string text;
  for (unsigned bit = 0; bit < value.bits.getBitWidth(); bit += 4) {
    unsigned count = std::min(4U, value.bits.getBitWidth() - bit);
    bool known = value.known.extractBits(count, bit).isAllOnes();
    text.insert(0, 1, known ? llvm::hexdigit(value.bits.extractBitsAsZExtValue(count, bit)) : '?');
  }
  return text;
}

class Ptx : public testing::Test {
protected:
  Outcome launch(llvm::StringRef ir, llvm::StringRef code, Launch launch) {
    Target target{Backend::NVPTX, defaultTriple(Backend::NVPTX).str(), "sm_90"};
    llvm::SMDiagnostic diagnostic;
    module = llvm::parseAssemblyString(ir, diagnostic, context);
    module->setDataLayout("e-p6:32:32-i64:64-i128:128-v16:16-v32:32-n16:32:64");
    launch.function = module->getFunction("f");
    launch.arguments.resize(launch.lanes);
    launch.stepLimit = 5000;
    return loadPtx(code, target)->run(launch);
  }

  /// A function that returns %r0 after `body`. %r9 is the lane; no other register is written.
  static std::string wrap(const std::string &body, const std::string &declarations) {
    return ".version 8.8\n.target sm_100\n.address_size 64\n" + declarations +
           ".visible .func (.param .b32 out) f() {\n"
           ".reg .pred %p<4>; .reg .b16 %h<4>; .reg .b32 %r<10>; .reg .b64 %d<4>;\n"
           ".local .align 16 .b8 stack[32]; mov.u32 %r9, %tid.x; // comment\n" +
           body + "\nst.param.b32 [out+0], %r0; ret; }";
  }

  Outcome run(const std::string &body, const std::string &declarations = "", unsigned lanes = 1) {
    return launch("declare i32 @f()", wrap(body, declarations),
                  {.lanes = lanes, .memory = Memory(lanes)});
  }

  /// Each lane's result, or why there is none.
  std::string result(const std::string &body, const std::string &declarations = "",
                     unsigned lanes = 1) {
    Outcome outcome = run(body, declarations, lanes);
    llvm::SmallVector<std::string> shown;
    for (const Scalars &returned : outcome.returned)
      shown.push_back(show(returned.front()));
    return outcome.detail + llvm::join(shown, " ");
  }

  void expectResults(std::initializer_list<std::pair<const char *, const char *>> rows) {
    for (auto [body, expected] : rows)
      EXPECT_EQ(result(body), expected) << body;
  }

  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
};

TEST_F(Ptx, IntegerInstructions) {
  expectResults({
      {"add.sat.s32 %r0, 0x7FFFFFFF, 1;", "7FFFFFFF"},
      {"add.s16x2 %r0, 0x0001FFFF, 0x00010001;", "00020000"},
      {"min.relu.s16x2 %r0, 0xFFFF0005, 0x00010007;", "00000005"},
      {"max.u32 %r0, -1, 1;", "FFFFFFFF"},
      {"mul.wide.s16 %r0, -2, 3;", "FFFFFFFA"},
      {"mad.wide.u16 %r0, -1, 2, 0x10000;", "0002FFFE"},
      {"mul.hi.u32 %r0, -1, -1;", "FFFFFFFE"},
      {"mul24.hi.s32 %r0, 0x800000, 0x10000;", "FF800000"},
      {"div.s32 %r0, -7, 2;", "FFFFFFFD"},
      {"rem.s32 %r0, -7, 2;", "FFFFFFFF"},
      {"div.s64 %d0, 0x8000000000000000, -1; mov.b64 {_, %r0}, %d0;", "80000000"},
      {"div.u32 %r0, 1, 0;", "????????"},
      {"shl.b32 %r0, 1, 32;", "00000000"},
      {"shr.s32 %r0, 0x80000000, 99;", "FFFFFFFF"},
      {"shf.l.wrap.b32 %r0, 0xA0000000, 1, 36;", "0000001A"},
      {"shf.r.clamp.b32 %r0, 1, 2, 36;", "00000002"},
      {"bfe.s32 %r0, 0xF00, 8, 4;", "FFFFFFFF"},
      {"bfi.b32 %r0, 0xAB, 0x11111111, 8, 4;", "11111B11"},
      {"prmt.b32 %r0, 0x83828180, 0x07060504, 0x4780U;", "0407FF80"},
      {"prmt.b32.b4e %r0, 0x03020100, 0x07060504, 1;", "06070001"},
      {"lop3.b32 %r0, 0xF0, 0xCC, 0xAA, 0x1A;", "0000001A"},
      {"dp4a.s32.u32 %r0, 0x01FF, 0x02FF, 1;", "FFFFFF04"},
      {"dp2a.hi.u32.s32 %r0, 0x00020003, 0xFF010000, 0;", "00000001"},
      {"bfind.shiftamt.s32 %r0, -3;", "0000001E"},
      {"fns.b32 %r0, 0xAAAAAAAA, 3, 2;", "00000005"},
      {"szext.wrap.s32 %r0, 0x80, 40;", "FFFFFF80"},
      {"bmsk.clamp.b32 %r0, 4, 99;", "FFFFFFF0"},
      {"clz.b64 %r0, 1;", "0000003F"},
      {"add.cc.u64 %d0, -1, 1; addc.u32 %r0, 5, 0;", "00000006"},
      {"sub.cc.u32 %r1, 0, 1; subc.cc.u32 %r1, 0, 0; subc.u32 %r0, 5, 0;", "00000004"},
      {"mad.lo.cc.u32 %r1, -1, 1, 1; madc.hi.u32 %r0, -1, 4, 0;", "00000004"},
      {"setp.lt.s16 %p0, -1, 0; selp.b32 %r0, 1, 2, %p0;", "00000001"},
      {"setp.hi.u32 %p0, -1, 0; mov.b32 %r0, 1; @!%p0 mov.b32 %r0, 2;", "00000001"},
  });
}

TEST_F(Ptx, FloatInstructions) {
  expectResults({
      {"add.rp.f32 %r0, 0f3F800000, 0f00000001;", "3F800001"},
      {"add.rp.ftz.f32 %r0, 0f3F800000, 0f00000001;", "3F800000"},
      {"mul.sat.f32 %r0, 2.0, 0d4000000000000000;", "3F800000"},
      {"fma.rn.relu.f16x2 %r0, 0xBC004000, 0x3C004000, 0;", "00004400"},
      {"sub.rn.bf16x2 %r0, 0x7F803F80, 0x7F804000;", "7FFFBF80"},
      {"sub.rn.f32.f16 %r0, 0x4000, 0f3F800000;", "3F800000"},
      {"fma.rn.f32.bf16 %r0, 0x4000, 0x4040, 0f3F800000;", "40E00000"},
      {"min.f32 %r0, 0f7FC00000, 0f3F800000;", "3F800000"},
      {"max.NaN.f32 %r0, 0f00000000, 0f3F800000, 0f7FC00000;", "7FFFFFFF"},
      {"max.xorsign.abs.f32 %r0, 0fC0000000, 0f3F800000;", "C0000000"},
      {"copysign.f32 %r0, 0f80000000, 0f3F800000;", "BF800000"},
      {"div.approx.f32 %r0, 0f7F000000, 0f7F000000;", "00000000"},
      {"ex2.approx.f32 %r0, 0f40400000;", "41000000"},
      {"setp.ltu.f16x2 %p0|%p1, 0x7E004000, 0x3C003C00; selp.b32 %r1, 1, 0, %p0;"
       "selp.b32 %r0, %r1, 7, %p1;",
       "00000000"},
      {"set.eq.u32.f16x2 %r0, 0x3C000000, 0x40008000;", "0000FFFF"},
      {"testp.normal.f32 %p0, 0f00000000; selp.b32 %r0, 1, 0, %p0;", "00000001"},
  });
}

TEST_F(Ptx, FusesOnlyWhatNamesNoRounding) {
  // The square is 1 + 2^-22 + 2^-46, whose last term rounding loses.
  std::string factor = "mov.b32 %r1, 0f3F800001;";
  for (auto [body, expected] : {
           std::pair{"mul.f32 %r2, %r1, %r1; add.f32 %r0, 0fBF800002, %r2;", "28800000"},
           {"mul.f32 %r2, %r1, %r1; sub.f32 %r0, %r2, 0f3F800002;", "28800000"},
           {"mul.f32 %r2, %r1, %r1; sub.f32 %r0, 0f3F800002, %r2;", "A8800000"},
           {"mul.rn.f32 %r2, %r1, %r1; sub.f32 %r0, %r2, 0f3F800002;", "00000000"},
           {"mul.f32 %r2, %r1, %r1; sub.rn.f32 %r0, %r2, 0f3F800002;", "00000000"},
           {"mul.f32 %r1, %r1, %r1; sub.f32 %r0, %r1, 0f3F800002;", "00000000"},
           {"mul.f32 %r2, %r1, %r1; join: sub.f32 %r0, %r2, 0f3F800002;", "00000000"},
       })
    EXPECT_EQ(result(factor + body), expected) << body;
}

TEST_F(Ptx, Conversions) {
  expectResults({
      {"cvt.s32.s8 %r0, 0x180;", "FFFFFF80"},
      {"cvt.s8.s32 %r0, 0x180;", "FFFFFF80"},
      {"cvt.sat.u8.s32 %r0, -5;", "00000000"},
      {"cvt.rni.s32.f32 %r0, 2.5;", "00000002"},
      {"cvt.rmi.f32.f32 %r0, -0.5;", "BF800000"},
      {"cvt.rzi.s32.f32 %r0, 0f7FC00000;", "00000000"},
      {"cvt.rzi.u32.f64 %r0, 0d7FF8000000000000;", "80000000"},
      {"cvt.rpi.ftz.s32.f32 %r0, 0f00000001;", "00000000"},
      {"cvt.rz.f32.u32 %r0, -1;", "4F7FFFFF"},
      {"cvt.ftz.f32.f16 %r0, 1;", "33800000"},
      {"cvt.rn.f16x2.f32 %r0, 1.0, 2.0;", "3C004000"},
      {"cvt.rn.relu.satfinite.bf16x2.f32 %r0, 0f7F800000, -1.0;", "7F7F0000"},
      {"cvt.rna.tf32.f32 %r0, 0f3F801000;", "3F802000"},
      {"cvt.rn.satfinite.e4m3x2.f32 %h0, 1000.0, 1.0; cvt.rn.f16x2.e4m3x2 %r0, %h0;", "5F003C00"},
      {"{ .reg .b128 q; mov.b128 q, {1, 2}; mov.b128 {%d0, %d1}, q; } cvt.u32.u64 %r0, %d1;",
       "00000002"},
  });
}

TEST_F(Ptx, TracksUndefinedBitsOneByOne) {
  expectResults({
      {"", "????????"},
      {"mov.b32 %r0, {5, %h0};", "????0005"},
      {"and.b32 %r0, %r1, 0xF0;", "000000?0"},
      {"or.b32 %r0, %r1, 0xFF;", "??????FF"},
      {"shl.b32 %r0, %r1, 8;", "??????00"},
      {"shl.b32 %r0, 1, %r1;", "0000000?"},
      {"mov.b32 %r1, {5, %h0}; add.s32 %r0, %r1, 1;", "????0006"},
      {"mov.b32 %r1, {5, %h0}; mul.lo.s32 %r0, %r1, 3;", "????000F"},
      {"mov.b32 %r1, {%h0, 0}; add.s32 %r0, %r1, 0x70000;", "0007????"},
      {"mov.b32 %r1, {%h0, 0}; mad.lo.s32 %r0, %r1, 16, 3;", "000????3"},
      {"mov.b32 %r1, {0x3C00, %h0}; add.f16x2 %r0, %r1, %r1;", "????4000"},
      {"prmt.b32 %r0, %r1, 0x12, 0x5404;", "0012??12"},
      {"bfi.b32 %r0, 7, %r1, 4, 4;", "??????7?"},
      {"selp.b32 %r0, 0x15, 0x25, %p0;", "000000?5"},
      {"or.b32 %r1, %r1, 8; and.b32 %r1, %r1, -8; add.s32 %r2, %r1, -1; not.b32 %r1, %r1;"
       "and.b32 %r0, %r1, %r2;",
       "00000007"},
      {"min.u32 %r0, %r1, 15;", "0000000?"},
      {"or.b32 %r1, %r1, 1; setp.ne.b32 %p0, %r1, 0; selp.b32 %r0, 1, 0, %p0;", "00000001"},
      {"setp.eq.b32 %p0, %r1, %r2; selp.b32 %r0, 1, 0, %p0;", "0000000?"},
      {"st.local.b8 [stack+1], 7; ld.local.b32 %r0, [stack];", "????07??"},
      {"mov.b32 %r0, 0x15; @%p0 bra done; mov.b32 %r0, 0x25; done:", "000000?5"},
      {"@!%p0 trap;", "a branch depends on an undefined value"},
      {"st.local.v2.b32 [stack], {1, 2}; and.b64 %d0, %d0, 1; mad.lo.s64 %d0, %d0, 4, stack;"
       "ld.local.b32 %r0, [%d0];",
       "0000000?"},
      {"ld.b32 %r0, [%d0];", "an address depends on an undefined value"},
  });
}

TEST_F(Ptx, AStoreUnderAnUndefinedGuardLeavesUndefinedMemory) {
  Outcome outcome = launch("@g = addrspace(1) global i8 1 declare i32 @f()",
                           wrap("@%p0 st.global.b8 [g], 3;", ".global .u8 g = 1;"), Launch());
  uint8_t byte = 0, known = 0;
  ASSERT_TRUE(outcome.memory.read(outcome.globals.lookup("g"), 0, byte, known));
  EXPECT_EQ(known, 0xFD);
}

TEST_F(Ptx, Memory) {
  expectResults({
      {"st.local.v2.b16 [stack], {1, -2}; ld.local.s8 %r0, [stack+2];", "FFFFFFFE"},
      {"mov.b64 %d0, stack; cvta.local.u64 %d1, %d0; st.b32 [%d1+8], 9; add.s64 %d0, %d0, 12;"
       "ld.local.b32 %r0, [%d0+-4];",
       "00000009"},
      {"stacksave.u64 %d0; alloca.u64 %d1, 8, 8; st.local.b32 [%d1], 3; ld.local.b32 %r0, [%d1];"
       "stackrestore.u64 %d0;",
       "00000003"},
      {"stacksave.u64 %d0; alloca.u64 %d1, 8; stackrestore.u64 %d0; st.local.b32 [%d1], 3;",
       "st.local.b32 touches unmapped memory"},
      {"ld.local.v2.b32 {%r0, %r1}, [stack+4];", "ld.local.v2.b32 is misaligned"},
      {"ld.global.b32 %r0, [0];", "ld.global.b32 touches unmapped memory"},
      {"st.param.b8 [out+4], 0;", "st.param.b8 is outside its parameter"},
  });
}

TEST_F(Ptx, Initializers) {
  std::string variables = ".global .align 4 .b8 a[8] = {1, 2}; .const .u32 zero;"
                          ".global .u64 p[2] = {generic(a)+1, a}; .shared .u32 s;"
                          ".global .align 8 .u8 m[8] = {0xFF(a+1), 0xFF00(a+1), 0xFF0000(a+1),"
                          "0xFF000000(a+1), 0xFF00000000(a+1), 0xFF0000000000(generic(a)+1)};"
                          ".global .b16 h = 0d3FF0000000001234; .global .align 4 .u8 byte = 7;";
  EXPECT_EQ(result("ld.global.b32 %r0, [a];", variables), "00000201");
  EXPECT_EQ(result("ld.const.b32 %r0, [zero];", variables), "00000000");
  EXPECT_EQ(result("ld.shared.b32 %r0, [s];", variables), "????????");
  EXPECT_EQ(result("ld.global.b64 %d0, [p]; ld.u8 %r0, [%d0];", variables), "00000002");
  EXPECT_EQ(result("ld.global.b64 %d0, [m]; ld.u8 %r0, [%d0];", variables), "00000002");
  EXPECT_EQ(result("ld.global.b16 %r0, [h];", variables), "00001234");
  EXPECT_EQ(result("ld.global.b64 %d0, [a];", variables), "ld.global.b64 is misaligned");
  EXPECT_EQ(result("ld.global.b32 %r0, [byte];", variables), "??????07");
}

TEST_F(Ptx, AtomicsGoInLaneOrder) {
  std::string variables = ".global .align 16 .b32 g[4] = {1}; .shared .align 4 .b8 s;";
  EXPECT_EQ(result("atom.relaxed.sys.global.add.u32 %r0, [g], 2;", variables, 3),
            "00000001 00000003 00000005");
  EXPECT_EQ(result("atom.global.dec.u32 %r0, [g], 7;", variables, 3), "00000001 00000000 00000007");
  EXPECT_EQ(result("atom.global.cas.b32 %r0, [g], %r9, 8;", variables, 3),
            "00000001 00000001 00000008");
  EXPECT_EQ(result("red.global.add.f32 [g], 0f00000001; ld.global.b32 %r0, [g];", variables),
            "00000000");
  EXPECT_EQ(result("{ .reg .b128 q; mov.b128 q, {0, 6}; atom.global.exch.b128 q, [g], q; }"
                   "ld.global.b32 %r0, [g+8];",
                   variables),
            "00000006");
  // A byte's loop compares the bytes beside it, which are not even mapped.
  EXPECT_EQ(result("st.shared.b8 [s], 0; ld.shared.b32 %r1, [s];"
                   "again: add.s32 %r2, %r1, 1; bfi.b32 %r2, %r2, %r1, 0, 8;"
                   "atom.shared.cas.b32 %r3, [s], %r1, %r2; setp.ne.b32 %p0, %r3, %r1;"
                   "mov.b32 %r1, %r3; @%p0 bra again; ld.shared.u8 %r0, [s];",
                   variables, 2),
            "00000002 00000002");
}

TEST_F(Ptx, LanesMeetAtWarpInstructions) {
  auto three = [&](const std::string &body) { return result(body, "", 3); };
  EXPECT_EQ(three("shfl.sync.down.b32 %r0, %r9, 1, 31, -1;"), "00000001 00000002 ????????");
  EXPECT_EQ(three("shfl.sync.up.b32 %r9|%p0, %r9, 1, 0, 7; selp.b32 %r0, %r9, 9, %p0;"),
            "00000009 00000000 00000001");
  EXPECT_EQ(three("setp.eq.b32 %p0, %r9, 1; @%p0 bra other; vote.sync.ballot.b32 %r0, !%p0, -1;"
                  "bra.uni done; other: vote.sync.ballot.b32 %r0, %p0, -1; done:"),
            "00000007 00000007 00000007");
  EXPECT_EQ(three("and.b32 %r1, %r9, 1; match.any.sync.b32 %r0, %r1, -1;"),
            "00000005 00000002 00000005");
  EXPECT_EQ(three("redux.sync.add.s32 %r0, %r9, -1;"), "00000003 00000003 00000003");
  EXPECT_EQ(three("setp.ne.b32 %p0, %r9, 0; bar.red.popc.u32 %r0, 0, %p0;"),
            "00000002 00000002 00000002");
  EXPECT_EQ(three("setp.eq.b32 %p0, %r9, 0; @%p0 bra skip; add.s32 %r1, 0, 0; skip:"
                  "activemask.b32 %r0;"),
            "00000007 00000007 00000007");
  EXPECT_THAT(three("setp.eq.b32 %p0, %r9, 0; @%p0 bar.sync 0; redux.sync.or.b32 %r0, 0, -1;"),
              HasSubstr("forever"));
}

constexpr const char *factorial = R"(
.func (.param .b32 r) g(.param .b32 n) {
  .reg .pred %p; .reg .b32 %r<3>;
  ld.param.b32 %r0, [n]; setp.eq.b32 %p, %r0, 0; mov.b32 %r1, 1; @%p bra done;
  { .param .b32 a; .param .b32 b; sub.s32 %r2, %r0, 1; st.param.b32 [a], %r2;
    call.uni (b), g, (a); ld.param.b32 %r1, [b]; }
  mul.lo.s32 %r1, %r1, %r0;
done: st.param.b32 [r], %r1; ret; }
.func (.param .b32 r) same(.param .b32 n); .alias same, g; .global .u64 table = same;
)";

constexpr const char *indirectCall = R"(
ld.global.b64 %d0, [table]; add.s32 %r1, %r9, 2;
{ .param .b32 a; .param .b32 b; st.param.b32 [a], %r1;
  shape: .callprototype (.param .b32 _) _ (.param .b32 _);
  call (b), %d0, (a), shape; ld.param.b32 %r0, [b]; }
list: .branchtargets zero, done, done; brx.idx %r9, list;
zero: shfl.sync.idx.b32 %r0, 0, 0, 31, 1; done:
)";

TEST_F(Ptx, CallsAndJumpTables) {
  EXPECT_EQ(result(indirectCall, factorial, 3), "00000000 00000006 00000018");
}

TEST_F(Ptx, SaysWhyItStopped) {
  EXPECT_EQ(run("trap;").status, Status::Faulted);
  EXPECT_EQ(run("again: bra again;").status, Status::OutOfSteps);
  for (std::string name :
       {"wgmma.fence.sync.aligned", "add.rs.f32", "and.sat.b32", "mul.f32.f16"}) {
    Outcome outcome = run(name + " %r0, 1, 2;");
    EXPECT_EQ(outcome.status, Status::Unmodelled);
    EXPECT_EQ(outcome.detail, name);
  }
  EXPECT_EQ(result("mov.u32 %r0, %clock;"), "%clock");
  EXPECT_EQ(result("mov.b32 %r0, 1; bra done; tex.1d.v4.s32.s32 {%r0}, [t, {%r1}]; done:"),
            "00000001");
}

TEST_F(Ptx, LaysOutArgumentsAndResults) {
  Memory memory;
  Address value{Space::Private, Memory::privateInputBase};
  memory.map(value, 2);
  memory.write(value, 0, {0x34, 0x12});
  Outcome outcome = launch(
      "declare {i32, i32, <2 x i24>, i16} @f(i8 signext, i5, <2 x i24>, ptr byval(i16))",
      R"(.func (.param .align 8 .b8 r[24]) f(.param .b32 a, .param .b32 b, .param .align 8 .b8 v[8],
                                             .param .align 2 .b8 s[2]) {
        .reg .b32 %r<5>; .reg .b64 %d;
        ld.param.b32 %r0, [a]; ld.param.b32 %r1, [b]; ld.param.v2.b32 {%r2, %r3}, [v];
        mov.b64 %d, s; ld.local.b16 %r4, [%d];
        st.param.v2.b32 [r], {%r0, %r1}; st.param.v2.b32 [r+8], {%r3, %r2};
        st.param.b16 [r+16], %r4; ret; })",
      {.arguments = {{{scalar(8, 0x80)},
                      {scalar(5, 0x10)},
                      {scalar(24, 1), scalar(24, 2)},
                      {scalar(64, value.toGeneric())}}},
       .memory = memory});
  ASSERT_EQ(outcome.status, Status::Finished) << outcome.detail;
  EXPECT_THAT(llvm::to_vector(llvm::map_range(outcome.returned[0], show)),
              ElementsAre("FFFFFF80", "??????10", "000002", "000001", "1234"));
}

TEST_F(Ptx, AResultMustBeExtendedAsPromised) {
  std::string code = wrap("mov.b32 %r0, 0x80;", "");
  EXPECT_EQ(show(launch("declare zeroext i8 @f()", code, Launch()).returned[0][0]), "80");
  EXPECT_EQ(show(launch("declare signext i8 @f()", code, Launch()).returned[0][0]), "??");
}

TEST_F(Ptx, FindsVariablesUnderTheirIrNames) {
  Outcome outcome = launch("@a.b = internal addrspace(1) global i8 5 declare i32 @f()",
                           wrap("", ".global .u8 a_$_b = 5;"), Launch());
  uint8_t byte = 0;
  ASSERT_TRUE(outcome.memory.read(outcome.globals.lookup("a.b"), 0, byte));
  EXPECT_EQ(byte, 5);
}

TEST_F(Ptx, SurvivesMutatedText) {
  std::string original =
      wrap(std::string("mov.b32 {%h0, %h1}, %r9; cvt.rn.f16x2.f32 %r1, %r9, 1.5;"
                       "st.local.v2.b32 [stack+8], {%r1, %r9}; atom.global.add.u32 %r2, [w], 1;"
                       "setp.lt.f16x2 %p0|%p1, %r1, %r2; bfi.b32 %r3, %r1, %r2, 4, 4;"
                       "alloca.u64 %d1, 8, 8; add.cc.u32 %r1, %r1, 1;"
                       "vote.sync.any.pred %p2, %p0, -1; redux.sync.min.s32 %r4, %r9, -1;") +
               indirectCall,
           std::string(factorial) + ".global .align 4 .u8 w[4] = {1, 0xFF00(generic(table)+2)};");
  std::vector<std::string> pieces = {
      ".b128", ".pred", ".v8", ".b8",   ".f64",     ".e2m1x2", ".f32x2", ".tf32", "{",  "}",
      "(",     ")",     "[",   ";",     ",",        "|",       "-",      "\"",    "/*", "_",
      ":",     "@",     "%p0", "stack", "16777216", "0",       "g",      ", %r1", "<",  ".param"};
  Random random(1);
  std::map<Status, unsigned> seen;
  for (unsigned round = 0; round < 6000; ++round) {
    std::string text = original;
    for (uint64_t edits = random.between(1, 3); edits; --edits) {
      size_t at = std::min(text.find_first_of(" .,;", random.below(text.size())), text.size() - 1);
      size_t word = text.find_first_of(" .,;", at + 1) - at;
      if (random.oneIn(4))
        text.replace(at, random.below(9), text.substr(random.below(text.size()), random.below(40)));
      else
        text.replace(at, random.oneIn(2) ? word : 0, random.oneIn(5) ? "" : random.pick(pieces));
    }
    ++seen[launch("declare i32 @f()", text, {.lanes = 2, .memory = Memory(2)}).status];
  }
  for (Status status : {Status::Finished, Status::Faulted, Status::Unmodelled})
    EXPECT_GT(seen[status], 0U);
}

} // namespace
} // namespace lanefuzz
