#include "core/random.h"
#include "emulators/amdgpu/mfma_layout.h"
#include "emulators/amdgpu/testing.h"

#include <gmock/gmock.h>

#include <set>

namespace lanefuzz::amdgpu {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Status = Outcome::Status;

class AmdgpuTargets : public testing::TestWithParam<const char *> {};

INSTANTIATE_TEST_SUITE_P(All, AmdgpuTargets,
                         testing::Values("gfx900", "gfx900 -O0", "gfx90a", "gfx942", "gfx950",
                                         "gfx1030", "gfx1030 -mattr=+enable-flat-scratch",
                                         "gfx1100", "gfx1100 -mattr=-real-true16,+wavefrontsize64",
                                         "gfx1200 -O0", "gfx900 -mtriple=amdgcn",
                                         "gfx1100 -mtriple=amdgcn"));

TEST_P(AmdgpuTargets, LanesDivergeThroughCallsAndStacks) {
  Compiled code(GetParam(), R"(
    @table = addrspace(1) global [3 x i32] [i32 100, i32 200, i32 300]
    define i32 @sum(i32 %n) noinline {
      %slot = alloca i32, addrspace(5)
      %flat = addrspacecast ptr addrspace(5) %slot to ptr
      store volatile i32 %n, ptr %flat
      %done = icmp eq i32 %n, 0
      br i1 %done, label %exit, label %more
    more:
      %less = sub i32 %n, 1
      %rest = call i32 @sum(i32 %less)
      br label %exit
    exit:
      %below = phi i32 [0, %0], [%rest, %more]
      %own = load volatile i32, ptr addrspace(5) %slot
      %total = add i32 %below, %own
      ret i32 %total
    }
    define i32 @f(i32 inreg %base, i32 %n, i8 zeroext %index) {
      %sum = call i32 @sum(i32 %n)
      %at = getelementptr i32, ptr addrspace(1) @table, i8 %index
      %entry = load i32, ptr addrspace(1) %at
      %both = add i32 %sum, %entry
      %all = add i32 %both, %base
      ret i32 %all
    })");
  EXPECT_THAT(code.results({{1000, 4, 0}, {1000, 0, 2}, {1000, 2, 1}}),
              ElementsAre(1110, 1300, 1203));
}

TEST_P(AmdgpuTargets, KernelsSeeArgumentsIdsAndLds) {
  Compiled code(GetParam(), R"(
    @count = addrspace(3) global i32 poison
    define amdgpu_kernel void @f(i8 %step, ptr addrspace(1) %out) {
      store i32 0, ptr addrspace(3) @count
      %id = call i32 @llvm.amdgcn.workitem.id.x()
      %wide = zext i8 %step to i32
      %old = atomicrmw add ptr addrspace(3) @count, i32 %wide monotonic
      %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
      store i32 %old, ptr addrspace(1) %at
      ret void
    })");
  constexpr uint64_t buffer = 0x1'0000'0000;
  Launch launch = code.launch({{5, buffer}, {5, buffer}, {5, buffer}});
  launch.memory.map({Space::Global, buffer}, 12);
  Outcome outcome = code.machine->run(launch);
  ASSERT_EQ(outcome.status, Status::Finished) << outcome.detail;
  EXPECT_THAT(outcome.memory.segments()[0].bytes, ElementsAre(0, 0, 0, 0, 5, 0, 0, 0, 10, 0, 0, 0));
}

template <class Float, class Bits> void expectExactDivision(const std::string &type) {
  Compiled code("gfx900", "define " + type + " @f(" + type + " %a, " + type + " %b) {\n%r = fdiv " +
                              type + " %a, %b\nret " + type + " %r\n}");
  Random random(2);
  // Half of the operands are near an end of the range, where the hardware scales.
  auto operand = [&] {
    auto bits = static_cast<Bits>(random.next());
    Bits middle = Bits{0x3E} << (sizeof(Bits) * 8 - 8);
    return random.pick<Bits>({bits, bits, bits | middle, bits & ~middle, bits >> 12});
  };
  for (int round = 0; round < 300; ++round) {
    std::vector<std::vector<uint64_t>> lanes(64);
    for (std::vector<uint64_t> &lane : lanes)
      lane = {operand(), operand()};
    for (auto [lane, result] : llvm::zip(lanes, code.results(lanes))) {
      Float quotient = llvm::bit_cast<Float>(static_cast<Bits>(lane[0])) /
                       llvm::bit_cast<Float>(static_cast<Bits>(lane[1]));
      if (!std::isnan(quotient))
        ASSERT_EQ(result, llvm::bit_cast<Bits>(quotient)) << lane[0] << " / " << lane[1];
    }
  }
}

TEST(AmdgpuMachine, DivisionIsCorrectlyRounded) {
  expectExactDivision<float, uint32_t>("float");
  expectExactDivision<double, uint64_t>("double");
}

TEST(AmdgpuMachine, ArgumentsAndResultsOverflowToTheStack) {
  Compiled code("gfx900", R"(
    define [40 x i32] @f(i1024 %filler, i64 %late) {
      %high = lshr i64 %late, 32
      %word = trunc i64 %high to i32
      %all = insertvalue [40 x i32] zeroinitializer, i32 %word, 39
      ret [40 x i32] %all
    })");
  EXPECT_THAT(code.results({{0, 0x7'0000'0001}, {0, 0x9'0000'0001}}), ElementsAre(7, 9));
}

TEST(AmdgpuMachine, BrokenConventionsFault) {
  for (auto [assembly, detail] : {std::pair{"v_mov_b32 v40, 0", "callee-saved VGPR v40"},
                                  {"s_mov_b32 s34, 0", "callee-saved SGPR s34"},
                                  {"s_add_u32 s32, s32, 256", "stack pointer"},
                                  {"s_mov_b64 exec, -1", "EXEC"},
                                  {"v_writelane_b32 v5, 0, 9", "inactive lane"},
                                  {"buffer_store_dword v0, off, s[0:3], 0", "outside its stack"},
                                  {"buffer_load_dword v0, off, s[0:3], 4", "not scaled"},
                                  {"global_store_dword v[0:1], v2, off", "unmapped"},
                                  {"s_trap 2", "traps"}}) {
    Outcome outcome = Compiled("gfx900", assemblyFunction(assembly)).run({{0, 0, 0, 0}});
    EXPECT_EQ(outcome.status, Status::Faulted) << assembly;
    EXPECT_THAT(outcome.detail, HasSubstr(detail));
  }
}

TEST(AmdgpuMachine, AnEndlessLoopRunsOutOfSteps) {
  EXPECT_EQ(Compiled("gfx900", assemblyFunction("s_branch -1")).run({{0, 0, 0, 0}}).status,
            Status::OutOfSteps);
}

TEST(AmdgpuMachine, AStackThatOutgrowsItsRoomIsUnmodelled) {
  Compiled code("gfx942", R"(
    define void @f(i32 %size) {
      %bytes = alloca i8, i32 %size, addrspace(5)
      %last = sub i32 %size, 1
      %at = getelementptr i8, ptr addrspace(5) %bytes, i32 %last
      store volatile i8 1, ptr addrspace(5) %at
      ret void
    })");
  EXPECT_EQ(code.run({{1000}}).status, Status::Finished);
  EXPECT_EQ(code.run({{100'000}}).detail, "deep stack");
}

TEST(AmdgpuMachine, OtherCpusAreUnmodelled) {
  Outcome outcome = Compiled("gfx803", "define void @f() { ret void }").run({{}});
  EXPECT_EQ(outcome.status, Status::Unmodelled);
  EXPECT_EQ(outcome.detail, "CPU gfx803");
}

TEST(AmdgpuMachine, MfmaMultipliesAcrossLanes) {
  Compiled code("gfx90a", R"(
    define float @f(float %a, float %b) {
      %d = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %a, float %b, <4 x float> splat (float 1.0), i32 0, i32 0, i32 0)
      %row = extractelement <4 x float> %d, i32 2
      ret float %row
    })");
  auto bits = [](unsigned value) { return llvm::bit_cast<uint32_t>(static_cast<float>(value)); };
  std::vector<std::vector<uint64_t>> lanes;
  std::vector<uint64_t> expected;
  for (unsigned lane = 0; lane < 64; ++lane) {
    lanes.push_back({bits(lane), bits(lane + 100)});
    expected.push_back(bits((lane / 4 * 4 + 2) * (lane + 100) + 1));
  }
  EXPECT_EQ(code.results(lanes), expected);
}

TEST(AmdgpuMachine, MfmaLayoutsGiveEveryElementItsOwnPlace) {
  for (MfmaLayout layout : {MfmaLayout{32, 32, 1, 32, false},
                            {16, 16, 4, 16, false},
                            {4, 4, 4, 4, false},
                            {16, 16, 32, 4, false},
                            {16, 16, 4, 4, true},
                            {4, 4, 4, 1, true}}) {
    std::set<unsigned> places;
    for (unsigned index = 0; index < layout.resultItems * 64; ++index) {
      auto [lane, item] =
          layout.d(index / layout.n / layout.m, index / layout.n % layout.m, index % layout.n);
      EXPECT_LT(lane, 64U);
      EXPECT_LT(item, layout.resultItems);
      EXPECT_TRUE(places.insert(item * 64 + lane).second);
    }
  }
}

TEST_P(AmdgpuTargets, RandomInstructionsNeverCrash) {
  const std::string marker = "replace this";
  Compiled code(GetParam(), assemblyFunction(".ascii \\22" + marker + "\\22"));
  Launch launch = code.launch({{0, 1, 2, 3}, {4, 5, 6, 7}});
  launch.stepLimit = 20;
  size_t start = code.object.find(marker);
  Random random(4);
  unsigned finished = 0;
  for (int round = 0; round < 2000; ++round) {
    // Sparse bits leave reserved fields clear, so that more of the words decode.
    uint64_t words[] = {(random.next() & random.next()) | (random.next() & 0xFFFF'0000),
                        0xBF80'0000};
    std::memcpy(&code.object[start], words, marker.size());
    finished += loadAmdgpu(code.object, code.target)->run(launch).status == Status::Finished;
  }
  EXPECT_GT(finished, 0U);
}

TEST_P(AmdgpuTargets, CorruptedObjectsNeverCrash) {
  Compiled code(GetParam(), R"(
    @value = addrspace(1) global i32 7
    define amdgpu_kernel void @f(i32 %a) {
      %id = call i32 @llvm.amdgcn.workitem.id.x()
      %old = atomicrmw xchg ptr addrspace(1) @value, i32 %id monotonic
      %quotient = udiv i32 %a, %old
      store i32 %quotient, ptr addrspace(1) @value
      ret void
    })");
  Launch launch = code.launch({{50}});
  launch.stepLimit = 500;
  Random random(3);
  std::set<Status> seen;
  for (int round = 0; round < 1000; ++round) {
    std::string object = code.object;
    for (int edits = 0; edits < 4; ++edits)
      object[random.below(object.size())] = static_cast<char>(random.next());
    if (random.oneIn(20))
      object.resize(random.below(object.size()));
    seen.insert(loadAmdgpu(object, code.target)->run(launch).status);
  }
  EXPECT_THAT(seen, testing::IsSupersetOf({Status::Finished, Status::Faulted, Status::Unmodelled}));
}

} // namespace
} // namespace lanefuzz::amdgpu
