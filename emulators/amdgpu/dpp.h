#pragma once

#include "emulators/amdgpu/wave.h"

namespace lanefuzz::amdgpu {

/// Which lane each lane takes its first source from.
struct Dpp {
  /// Nothing if the instruction has no DPP control.
  static std::optional<Dpp> parse(Instruction &instruction);

  /// Permutes `values`, and returns the lanes of `exec` that still write their result.
  uint64_t apply(PerLane<uint64_t> &values, uint64_t exec) const;

  /// Negative where the source would be outside the row or the wave.
  PerLane<int8_t> from;
  /// The lanes that the row and bank masks allow.
  uint64_t enabled = 0;
  /// A lane with no valid source reads 0; otherwise it is disabled.
  bool readsZero = false;
  bool fetchesInactive = false;
};

} // namespace lanefuzz::amdgpu
