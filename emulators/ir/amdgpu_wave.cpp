// AMDGPU intrinsics that reach across a wave.

#include "emulators/ir/convergence.h"

namespace lanefuzz::ir {
namespace {

using Group = llvm::ArrayRef<Operation>;

/// An operand that lives in a scalar register, so that the lanes must agree on it.
uint64_t uniformNumber(Group group, unsigned operand) {
  for (const Operation &each : group)
    if (each.number(operand) != group[0].number(operand))
      stop(Stop::Race, "an operand that must be uniform differs between lanes");
  return group[0].number(operand);
}

/// Gives each lane an operand as the lane that `source` names has it.
void gather(Group group, unsigned operand, llvm::function_ref<uint64_t(const Operation &)> source) {
  for (const Operation &each : group) {
    uint64_t lane = source(each);
    for (auto [element, result] : llvm::enumerate(each.result()))
      result = valueInLane(group, lane, operand, element);
  }
}

unsigned maskWidth(Group group) {
  unsigned width = group[0].step.leaves[0].width;
  if (width < group[0].world.waveSize)
    stop(Stop::Unsupported, "a lane mask that is narrower than the wave");
  return width;
}

void vote(Group group) {
  Datum mask = ballot(group, 0, maskWidth(group));
  for (const Operation &each : group)
    each.result()[0] = mask;
}

void compareAcross(Group group) {
  llvm::APInt mask(maskWidth(group), 0);
  auto predicate = static_cast<llvm::CmpInst::Predicate>(group[0].number(2));
  if (!llvm::CmpInst::isIntPredicate(predicate))
    stop(Stop::UndefinedBehaviour, "a comparison has no valid predicate");
  for (const Operation &each : group)
    mask.setBitVal(each.lane.id, llvm::ICmpInst::compare(decided(each[0][0], "a vote"),
                                                         decided(each[1][0], "a vote"), predicate));
  for (const Operation &each : group)
    each.result()[0] = Datum::of(mask);
}

void spreadMask(Group group) {
  uint64_t mask = uniformNumber(group, 0);
  for (const Operation &each : group)
    each.give(mask >> each.lane.id & 1);
}

void readFirstLane(Group group) {
  gather(group, 0, [&](const Operation &) { return group[0].lane.id; });
}

void readLane(Group group) {
  uint64_t lane = uniformNumber(group, 1);
  gather(group, 0, [&](const Operation &) { return lane; });
}

void writeLane(Group group) {
  uint64_t lane = uniformNumber(group, 1);
  // The write ignores EXEC, so it would hit a register of a lane that is elsewhere.
  if (lane >= group[0].world.waveSize || !(maskOf(group) >> lane & 1))
    stop(Stop::Undetermined, "writelane names a lane that is not active");
  for (const Operation &each : group) {
    for (auto [value, first] : llvm::zip(each[0], group[0][0]))
      if (!Datum::either(value, first).exact())
        stop(Stop::Race, "an operand that must be uniform differs between lanes");
    llvm::copy(each[each.lane.id == lane ? 0 : 2], each.result().begin());
  }
}

constexpr uint64_t noLane = 64;

void permuteBackward(Group group) {
  gather(group, 1, [](const Operation &each) {
    const Datum &address = each[0][0];
    each.lane.usedUndefined |= address.undef;
    if (!address.exact())
      return noLane;
    uint64_t lane = address.bits.getZExtValue() / 4 % each.world.waveSize;
    // From gfx10 on, some GPUs keep to each half of a wide wave.
    return each.world.generation != 9 && (lane ^ each.lane.id) >= 32 ? noLane : lane;
  });
}

void swizzle(Group group) {
  uint64_t pattern = group[0].number(1), kind = pattern >> 14;
  gather(group, 0, [&](const Operation &each) -> uint64_t {
    uint64_t lane = each.lane.id;
    if (kind == 3)
      return noLane;
    if (kind == 2)
      return (lane & ~3) | (pattern >> lane % 4 * 2 & 3);
    return (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
  });
}

/// The lane that a DPP control reads, or nothing where it falls off the end of a row or the wave.
std::optional<uint64_t> dppSource(uint64_t control, uint64_t lane) {
  uint64_t row = lane & ~15, place = lane % 16, amount = control % 16;
  auto inRow = [&](uint64_t to) { return to < 16 ? std::optional(row + to) : std::nullopt; };
  auto inWave = [](uint64_t to) { return to < 64 ? std::optional(to) : std::nullopt; };
  if (control < 0x100)
    return (lane & ~3) | (control >> lane % 4 * 2 & 3);
  switch (control - amount) {
  case 0x100:
    return inRow(place + amount);
  case 0x110:
    return inRow(place - amount);
  case 0x120:
    return inRow((place - amount) % 16);
  case 0x130:
    return amount == 0   ? inWave(lane + 1)
           : amount == 4 ? (lane + 1) % 64
           : amount == 8 ? inWave(lane - 1)
                         : (lane - 1) % 64;
  case 0x140:
    return amount == 0   ? lane ^ 15
           : amount == 1 ? lane ^ 7
           : amount == 2 ? std::min(row - 1, noLane)
           : lane >= 32  ? 31
                         : noLane;
  case 0x150:
    return row + amount;
  case 0x160:
    return lane ^ amount;
  default:
    return noLane;
  }
}

/// Operands: the old value (which `mov.dpp` lacks), the source, the control, the row and bank
/// masks, and whether a missing source reads as zero.
void moveAcross(Group group) {
  unsigned source = group[0].variant();
  for (const Operation &each : group) {
    unsigned lane = each.lane.id;
    bool enabled =
        (each.number(source + 2) >> lane / 16) & (each.number(source + 3) >> lane / 4 % 4) & 1;
    std::optional<uint64_t> from = dppSource(each.number(source + 1), lane);
    for (auto [element, result] : llvm::enumerate(each.result())) {
      unsigned width = each[0][element].width();
      if (enabled && from)
        result = valueInLane(group, *from, source, element);
      else if (enabled && each.number(source + 4))
        result = Datum::of(width, 0);
      else
        result = source ? each[0][element] : Datum::poisoned(width);
    }
  }
}

/// The variant is 16 to read the neighbouring row.
void permuteInRows(Group group) {
  uint64_t selectors = uniformNumber(group, 2) | uniformNumber(group, 3) << 32;
  gather(group, 1, [&](const Operation &each) {
    return ((each.lane.id & ~15) ^ each.variant()) | (selectors >> each.lane.id % 16 * 4 & 15);
  });
}

void swapHalves(Group group) {
  gather(group, 0, [](const Operation &each) { return each.lane.id ^ 32; });
}

void reduceAcross(Group group) { reduceGroup(group, 0); }

} // namespace

llvm::ArrayRef<Meaning> amdgpuWaveMeanings() {
  static const Meaning table[] = {
      {"llvm.amdgcn.s.barrier", barrier},
      {"llvm.amdgcn.ballot", vote},
      {"llvm.amdgcn.icmp", compareAcross},
      {"llvm.amdgcn.inverse.ballot", spreadMask},
      {"llvm.amdgcn.readfirstlane", readFirstLane},
      {"llvm.amdgcn.readlane", readLane},
      {"llvm.amdgcn.writelane", writeLane},
      {"llvm.amdgcn.ds.bpermute", permuteBackward},
      {"llvm.amdgcn.ds.swizzle", swizzle},
      {"llvm.amdgcn.mov.dpp", moveAcross, 0},
      {"llvm.amdgcn.update.dpp", moveAcross, 1},
      {"llvm.amdgcn.permlane16", permuteInRows, 0},
      {"llvm.amdgcn.permlanex16", permuteInRows, 16},
      {"llvm.amdgcn.permlane64", swapHalves},
      {"llvm.amdgcn.wave.reduce.", reduceAcross},
  };
  return table;
}

} // namespace lanefuzz::ir
