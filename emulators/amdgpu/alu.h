#pragma once

#include "emulators/amdgpu/dpp.h"
#include "emulators/amdgpu/operation.h"
#include "emulators/amdgpu/wave.h"

namespace lanefuzz::amdgpu {

/// The bits of a register that an instruction reads or writes.
struct Field {
  uint8_t shift = 0;
  uint8_t bits = 64;
};

/// A source operand with all that the encoding does to it, in the order of the members.
struct Source {
  /// A constant is already expanded, as an Integer.
  Operand operand;
  Type type;
  /// For a pair, where each of its halves comes from.
  uint8_t lowShift = 0, highShift = 16;
  Field field;
  uint64_t cleared = 0, flipped = 0;

  uint64_t adjust(uint64_t raw) const;
};

struct Destination {
  /// What becomes of the register's bits outside the field.
  enum class Rest : uint8_t { Cleared, Kept, SignExtended };

  Operand operand;
  Field field;
  Rest rest = Rest::Cleared;
};

/// One operation with its operands. A packed or dual instruction has two, which both read before
/// either writes.
struct Computation {
  const Operation *operation = nullptr;
  /// The part of `Lane` that the instruction fixes.
  Lane lane;
  llvm::SmallVector<Source, 3> sources;
  Destination destination;
  /// The masks that `Lane::flag` comes from and goes to.
  Operand flagIn, flagOut;
  bool writesExec = false;
  bool clamps = false;
  /// `omod`, as a power of two.
  int outputScale = 0;
  std::optional<Dpp> dpp;
};

void runScalar(const Computation &computation, Wave &wave);
void runVector(llvm::ArrayRef<Computation> computations, Wave &wave);

} // namespace lanefuzz::amdgpu
