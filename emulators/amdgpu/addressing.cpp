#include "emulators/amdgpu/addressing.h"

namespace lanefuzz::amdgpu {
namespace {

// Fields of a buffer descriptor's second and fourth words.
constexpr uint32_t strideAndSwizzle = 0xFFFF'0000;
constexpr uint32_t swizzles = 0x8000'0000;
constexpr uint32_t addsLaneId = 1 << 23;

/// Scratch memory interleaves the lanes' dwords. So an offset into the wave's memory, as in a
/// descriptor or a scaled stack pointer, is the wave size times an offset into one lane's.
Address inScratch(const Wave &wave, uint64_t waveAddress, uint32_t laneOffset) {
  int64_t waveOffset = waveAddress - scratchBase;
  if (!llvm::isUInt<32>(waveOffset))
    fault("uses scratch memory that was not set up");
  if (waveOffset % (4 * wave.chip.waveSize) != 0)
    fault("uses a scratch offset that is not scaled by the wave size");
  return {Space::Private, llvm::Lo_32(waveOffset / wave.chip.waveSize + laneOffset)};
}

Address throughFlatScratch(const Wave &wave, uint32_t offset) {
  Address address{Space::Private, offset};
  // An input buffer is handed in from outside, with no prologue to set the register up for it.
  return WaveMemory::isStack(address) ? inScratch(wave, wave.pair(FlatScratch), offset) : address;
}

} // namespace

Addressing::Addressing(Family family, Instruction &instruction, llvm::ArrayRef<Operand> operands)
    : family(family), offset(instruction.number("offset")) {
  if (operands.size() > parts.size())
    unmodelled(instruction.name);
  llvm::copy(operands, parts.begin());
  // Without `offen` the address operand is `off`, and `idxen` is left as not understood.
  instruction.has("offen");
}

std::array<uint32_t, 4> Addressing::scratchDescriptor() {
  return {llvm::Lo_32(scratchBase), llvm::Hi_32(scratchBase) | swizzles, UINT32_MAX, addsLaneId};
}

Addressing::Place Addressing::inBuffer(Wave &wave, const Operand &descriptor, uint32_t scalarOffset,
                                       uint32_t laneOffset) const {
  const uint32_t *words = &wave.scalars[descriptor.index];
  uint64_t base = arithmetic::truncate(wave.pair(descriptor.index), 48);
  if ((words[1] & swizzles) && (words[3] & addsLaneId))
    return {inScratch(wave, base + scalarOffset, laneOffset)};
  if (words[1] & strideAndSwizzle)
    unmodelled("buffer with a stride");
  uint64_t total = uint64_t{scalarOffset} + laneOffset;
  return {{Space::Global, base + total}, words[2] - std::min<uint64_t>(total, words[2])};
}

Addressing::Place Addressing::locate(Wave &wave, unsigned lane) const {
  uint64_t first = wave.read(parts[0], lane), second = wave.read(parts[1], lane);
  switch (family) {
  case Family::Scalar:
  case Family::Global:
    return {{Space::Global, first + second + offset}};
  case Family::ScalarBuffer:
    return inBuffer(wave, parts[0], second, offset);
  case Family::Buffer:
    return inBuffer(wave, parts[1], wave.read(parts[2]), first + offset);
  case Family::Scratch:
    return {throughFlatScratch(wave, first + second + offset)};
  case Family::Lds:
    return {{Space::Shared, llvm::Lo_32(first + offset)}};
  case Family::Flat:
    break;
  }
  // The hardware picks the aperture before it adds the offset.
  Address address = Address::fromGeneric(first);
  address.offset += offset;
  return {address.space == Space::Private ? throughFlatScratch(wave, address.offset) : address};
}

} // namespace lanefuzz::amdgpu
