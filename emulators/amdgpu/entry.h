#pragma once

#include "emulators/amdgpu/object.h"
#include "emulators/amdgpu/wave.h"

namespace lanefuzz::amdgpu {

/// The outside of a kernel or function: what the runtime or a caller does before and after it.
class Entry {
public:
  /// The wave is done when it ends or jumps here.
  static constexpr uint64_t returnAddress = 0x7300'0000'0000;

  virtual ~Entry() = default;
  virtual void enter(const Launch &launch, Wave &wave) = 0;
  /// Checks what must have been preserved, and gives the results by lane.
  virtual std::vector<Scalars> leave(const Launch &launch, Wave &wave) = 0;
};

/// Both throw Stop for what they do not model. `address` is that of the code.
std::unique_ptr<Entry> kernelEntry(const llvm::Function &function, uint64_t address,
                                   const Object &object, const Chip &chip);
std::unique_ptr<Entry> functionEntry(const llvm::Function &function, uint64_t address,
                                     const Object &object, const Chip &chip);

/// What the runtime tells a wave about its grid.
namespace dispatch {

/// Maps the AQL packet of a grid of one work-group, and returns its address.
uint64_t mapPacket(Memory &memory, unsigned lanes);
std::vector<uint8_t> hiddenArguments(const Object &object, unsigned lanes);
/// Maps a Global copy of the bytes, and returns its address.
uint64_t mapBytes(Memory &memory, llvm::ArrayRef<uint8_t> bytes);
/// Sets the registers that the hardware fills for every wave.
void setArchitectedRegisters(Wave &wave);
/// The bytes that a `byval` or `byref` argument points to.
std::vector<uint8_t> pointee(const llvm::Argument &argument, const Launch &launch, unsigned lane);

} // namespace dispatch

} // namespace lanefuzz::amdgpu
