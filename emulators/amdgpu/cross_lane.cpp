// Instructions that move values between lanes, or between a lane and a scalar register.

#include "emulators/amdgpu/name_table.h"
#include "emulators/amdgpu/wave.h"

namespace lanefuzz::amdgpu {
namespace {

using llvm::StringRef;

Step readLane(Instruction &instruction, const Chip &) {
  return [result = instruction.operand(0), source = instruction.operand(1),
          lane = instruction.operand(2)](Wave &wave) {
    wave.write(result, wave.read(source, wave.read(lane) % wave.chip.waveSize));
  };
}

Step readFirstLane(Instruction &instruction, const Chip &) {
  return [result = instruction.operand(0), source = instruction.operand(1)](Wave &wave) {
    wave.write(result, wave.read(source, wave.exec() == 0 ? 0 : *wave.activeLanes()));
  };
}

Step writeLane(Instruction &instruction, const Chip &) {
  return [result = instruction.operand(0), source = instruction.operand(1),
          lane = instruction.operand(2)](Wave &wave) {
    wave.vector(result.index)[wave.read(lane) % wave.chip.waveSize] = wave.read(source);
  };
}

Step swap(Instruction &instruction, const Chip &) {
  unsigned bits = instruction.name == "v_swap_b16" ? 16 : 32;
  return [bits, first = instruction.operand(0), second = instruction.operand(1)](Wave &wave) {
    unsigned firstShift = first.high ? 16 : 0, secondShift = second.high ? 16 : 0;
    for (unsigned lane : wave.activeLanes()) {
      uint32_t &a = wave.vector(first.index)[lane], &b = wave.vector(second.index)[lane];
      uint32_t difference = arithmetic::truncate(a >> firstShift ^ b >> secondShift, bits);
      a ^= difference << firstShift;
      b ^= difference << secondShift;
    }
  };
}

/// What a lane gets when the lane that it reads is inactive.
enum class Inactive { Zero, Fetched, Unwritten };

/// Each active lane reads `source` in the lane that `choose` names.
template <class Choose>
Step gather(const Operand &result, const Operand &source, Inactive inactive, Choose choose) {
  return [=](Wave &wave) {
    PerLane<uint32_t> values = wave.vector(result.index);
    for (unsigned lane : wave.activeLanes()) {
      unsigned from = choose(wave, lane) % wave.chip.waveSize;
      if (inactive == Inactive::Fetched || hasBit(wave.exec(), from))
        values[lane] = wave.read(source, from);
      else if (inactive == Inactive::Zero)
        values[lane] = 0;
    }
    wave.vector(result.index) = values;
  };
}

Step permuteRows(Instruction &instruction, const Chip &) {
  StringRef name = instruction.name;
  unsigned otherRow = name.contains("x16") ? 16 : 0, controls = instruction.bits("op_sel");
  Inactive inactive = controls & 1   ? Inactive::Fetched
                      : controls & 2 ? Inactive::Zero
                                     : Inactive::Unwritten;
  bool perLane = name.contains("_var_");
  Operand low = instruction.operand(2), high = instruction.operand(perLane ? 2 : 3);
  return gather(instruction.operand(0), instruction.operand(1), inactive,
                [=](Wave &wave, unsigned lane) {
                  uint64_t selector = perLane ? wave.read(low, lane)
                                              : wave.read(lane & 8 ? high : low) >> lane % 8 * 4;
                  return ((lane & ~15) ^ otherRow) | (selector & 15);
                });
}

Step swapWaveHalves(Instruction &instruction, const Chip &chip) {
  if (chip.waveSize == 32)
    return [](Wave &) {};
  return gather(instruction.operand(0), instruction.operand(1), Inactive::Fetched,
                [](Wave &, unsigned lane) { return lane ^ 32; });
}

/// The lane that a DS permutation's address names. On gfx10 and gfx11 it stays in its own half.
auto addressedLane(Instruction &instruction, const Chip &chip) {
  unsigned span = chip.generation == 10 || chip.generation == 11 ? 32 : chip.waveSize;
  return [span, address = instruction.operand(1),
          offset = instruction.number("offset")](Wave &wave, unsigned lane) -> unsigned {
    return lane / span * span + (wave.read(address, lane) + offset) / 4 % span;
  };
}

Step permuteBackward(Instruction &instruction, const Chip &chip) {
  Inactive inactive = instruction.name == "ds_bpermute_b32" ? Inactive::Zero : Inactive::Fetched;
  return gather(instruction.operand(0), instruction.operand(2), inactive,
                addressedLane(instruction, chip));
}

Step permuteForward(Instruction &instruction, const Chip &chip) {
  return [result = instruction.operand(0), source = instruction.operand(2),
          target = addressedLane(instruction, chip)](Wave &wave) {
    PerLane<uint32_t> values{};
    for (unsigned lane : wave.activeLanes())
      values[target(wave, lane)] = wave.read(source, lane);
    for (unsigned lane : wave.activeLanes())
      wave.vector(result.index)[lane] = values[lane];
  };
}

/// The printer names a pattern only where that is lossless, so this reads the encoding's bits.
Step swizzle(Instruction &instruction, const Chip &) {
  instruction.modifier("offset");
  unsigned pattern = instruction.firstWord & 0xFFFF;
  if (pattern >= 0xC000)
    unmodelled(instruction.name + " in rotate or FFT mode");
  return gather(instruction.operand(0), instruction.operand(1), Inactive::Zero,
                [pattern](Wave &, unsigned lane) {
                  if (pattern & 0x8000)
                    return (lane & ~3) | (pattern >> lane % 4 * 2 & 3);
                  return (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
                });
}

} // namespace

Step bindCrossLane(Instruction &instruction, const Chip &chip) {
  static const NameTable<Binder> table = {
      {"v_readlane_b32", readLane},
      {"v_readfirstlane_b32", readFirstLane},
      {"v_writelane_b32", writeLane},
      {"v_swap_b{16,32}", swap},
      {"v_permlane{,x}16{,_var}_b32", permuteRows},
      {"v_permlane64_b32", swapWaveHalves},
      {"ds_bpermute{,_fi}_b32", permuteBackward},
      {"ds_permute_b32", permuteForward},
      {"ds_swizzle_b32", swizzle},
  };
  const Binder *binder = table.find(instruction.name);
  return binder ? binder->bind(instruction, chip) : nullptr;
}

} // namespace lanefuzz::amdgpu
