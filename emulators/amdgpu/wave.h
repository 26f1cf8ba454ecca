#pragma once

#include "emulators/amdgpu/chip.h"
#include "emulators/amdgpu/instruction.h"
#include "emulators/amdgpu/stop.h"
#include "emulators/amdgpu/wave_memory.h"
#include "emulators/arithmetic.h"
#include "emulators/lanes.h"

#include <array>
#include <bitset>
#include <functional>

namespace lanefuzz::amdgpu {

constexpr unsigned maxLanes = 64;
/// By convention, s32.
constexpr unsigned stackPointer = 32;
template <class T> using PerLane = std::array<T, maxLanes>;

inline bool hasBit(uint64_t mask, unsigned bit) { return mask >> bit & 1; }

/// The MODE register.
struct ModeRegister {
  static constexpr unsigned roundingShift = 0, denormalShift = 4;
  static constexpr uint32_t dx10Clamp = 1 << 8, ieee = 1 << 9;

  /// How an operation from one format to another rounds and flushes.
  arithmetic::Mode between(arithmetic::Format from, arithmetic::Format to) const;

  uint32_t bits = 0;
};

/// The state of one wave. Every register starts as noise.
class Wave {
public:
  static constexpr unsigned vectorCount = 512;

  /// The first `lanes` lanes are active.
  Wave(const Chip &chip, Memory &memory, unsigned lanes);

  /// What a vector register holds until it is written.
  static uint32_t noise(unsigned index, unsigned lane) {
    return scramble((index + 1) * maxLanes + lane);
  }

  /// Registers are filled on first use, so that a launch pays only for those that it names.
  PerLane<uint32_t> &vector(unsigned index) {
    if (index >= vectorCount || !used[index])
      fill(index);
    return vectors[index];
  }
  bool hasUsed(unsigned index) const { return used[index]; }

  /// The operand's bits in one lane, without modifiers: 64 for a register pair, otherwise 32.
  uint64_t read(const Operand &operand, unsigned lane = 0);
  /// Writes a scalar register or pair.
  void write(const Operand &operand, uint64_t value);

  uint64_t pair(unsigned index) const { return llvm::Make_64(scalars[index + 1], scalars[index]); }
  void setPair(unsigned index, uint64_t value);

  /// One bit per lane: a register in wave32, a pair in wave64.
  uint64_t mask(unsigned index) const { return pair(index) & allLanes; }
  void setMask(unsigned index, uint64_t value);
  uint64_t exec() const { return mask(Exec); }
  LanesIn activeLanes() const { return LanesIn(exec()); }
  /// How many units of the stack pointer stand for one byte of a lane's stack.
  unsigned stackScale() const { return chip.flatStack ? 1 : chip.waveSize; }

  const Chip &chip;
  const uint64_t allLanes;
  WaveMemory memory;
  /// With room past the last one for the widest operand.
  std::array<uint32_t, FlatScratch + 32> scalars;
  bool scc = true;
  ModeRegister mode;
  /// Which operands M0 offsets under `s_set_gpr_idx_on`: bits 0 to 2 for sources, 3 for the result.
  unsigned indexedOperands = 0;
  /// While an instruction runs, the address of the next.
  uint64_t pc = 0;
  bool ended = false;

private:
  void fill(unsigned index);

  std::bitset<vectorCount> used;
  std::unique_ptr<PerLane<uint32_t>[]> vectors;
};

/// A decoded instruction, ready to run.
using Step = std::function<void(Wave &)>;

/// One function per family of instructions. Each returns null for an instruction of another family,
/// and throws Stop for a form that it does not model.
Step bindAlu(Instruction &instruction, const Chip &chip);
Step bindControl(Instruction &instruction, const Chip &chip);
Step bindCrossLane(Instruction &instruction, const Chip &chip);
Step bindMemoryAccess(Instruction &instruction, const Chip &chip);
Step bindMfma(Instruction &instruction, const Chip &chip);
/// The two halves of a VOPD instruction.
Step bindDual(Instruction &first, Instruction &second, const Chip &chip);

/// A row in a table of instructions that each have a binder of their own.
struct Binder {
  const char *names;
  Step (*bind)(Instruction &instruction, const Chip &chip);
};

} // namespace lanefuzz::amdgpu
