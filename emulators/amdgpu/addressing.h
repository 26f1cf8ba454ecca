#pragma once

#include "emulators/amdgpu/wave.h"

namespace lanefuzz::amdgpu {

/// How a memory instruction finds each lane's address.
class Addressing {
public:
  enum class Family { Scalar, ScalarBuffer, Flat, Global, Scratch, Buffer, Lds };

  struct Place {
    Address address;
    /// How many bytes from there on are inside the buffer. The rest read as 0 and are not written.
    uint64_t inRange = UINT64_MAX;
  };

  /// `operands` are those that make up the address, in the order printed.
  Addressing(Family family, Instruction &instruction, llvm::ArrayRef<Operand> operands);

  Place locate(Wave &wave, unsigned lane) const;

  /// A descriptor of the wave's scratch memory, as the runtime would make it.
  static std::array<uint32_t, 4> scratchDescriptor();

private:
  Place inBuffer(Wave &wave, const Operand &descriptor, uint32_t scalarOffset,
                 uint32_t laneOffset) const;

  Family family;
  std::array<Operand, 3> parts;
  int64_t offset;
};

} // namespace lanefuzz::amdgpu
