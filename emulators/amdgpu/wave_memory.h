#pragma once

#include "emulators/memory.h"

namespace lanefuzz::amdgpu {

/// Repeatable noise.
inline uint32_t scramble(uint32_t seed) {
  seed *= 0x9E3779B1;
  seed = (seed ^ seed >> 15) * 0x85EBCA6B;
  return seed ^ seed >> 13;
}

/// Where the wave's scratch memory is said to be in descriptors and in FLAT_SCRATCH.
constexpr uint64_t scratchBase = 0x7200'0000'0000;

/// Memory as a wave sees it: the launch's, and below the Private inputs a stack for every lane,
/// active or not.
class WaveMemory {
public:
  static constexpr uint64_t largestStack = Memory::privateInputBase * 3 / 4;

  WaveMemory(Memory &mapped, unsigned lanes) : mapped(mapped), lanes(lanes) {}

  /// The compiler may widen a load, so bytes near mapped ones read as noise. LDS and scratch never
  /// fault on a read.
  void read(Address address, unsigned lane, llvm::MutableArrayRef<uint8_t> bytes);
  /// Faults outside mapped memory and the part of the stack that the code owns.
  void write(Address address, unsigned lane, llvm::ArrayRef<uint8_t> bytes);

  /// Stops as unmodelled if a stack of no fixed size has grown into the Private inputs' range.
  void requireShallowStack(uint64_t stackTop, Address written) const;

  static bool isStack(Address address) {
    return address.space == Space::Private && address.offset < Memory::privateInputBase;
  }

  Memory &mapped;
  uint64_t stackBegin = 0;
  uint64_t stackEnd = Memory::privateInputBase;

private:
  uint8_t &stackByte(uint64_t offset, unsigned lane);

  /// How many lanes have Private inputs.
  unsigned lanes;
  /// Interleaved by dword as in the hardware, so that it grows at its end.
  std::vector<uint32_t> stack;
};

} // namespace lanefuzz::amdgpu
