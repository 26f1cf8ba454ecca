#include "emulators/amdgpu/entry.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/Support/AMDGPUAddrSpace.h>
#include <llvm/Support/Endian.h>

namespace lanefuzz::amdgpu::dispatch {

using llvm::support::endian::write16le;
using llvm::support::endian::write32le;

uint64_t mapBytes(Memory &memory, llvm::ArrayRef<uint8_t> bytes) {
  Address address{Space::Global, memory.allocate(Space::Global, bytes.size(), 256).base};
  memory.write(address, 0, bytes);
  return address.offset;
}

uint64_t mapPacket(Memory &memory, unsigned lanes) {
  constexpr unsigned dimensions = 2, groupSizes = 4, gridSizes = 12;
  std::array<uint8_t, 64> packet{};
  write16le(&packet[dimensions], 1);
  for (unsigned axis = 0; axis < 3; ++axis) {
    write16le(&packet[groupSizes + 2 * axis], axis == 0 ? lanes : 1);
    write32le(&packet[gridSizes + 4 * axis], axis == 0 ? lanes : 1);
  }
  return mapBytes(memory, packet);
}

std::vector<uint8_t> hiddenArguments(const Object &object, unsigned lanes) {
  constexpr unsigned groupCounts = 0, groupSizes = 12, dimensions = 64;
  constexpr unsigned privateBase = 192, sharedBase = 196;
  std::vector<uint8_t> bytes(256);
  if (object.beforeVersion5)
    return bytes;
  for (unsigned axis = 0; axis < 3; ++axis) {
    write32le(&bytes[groupCounts + 4 * axis], 1);
    write16le(&bytes[groupSizes + 2 * axis], axis == 0 ? lanes : 1);
  }
  write16le(&bytes[dimensions], 1);
  write32le(&bytes[privateBase], llvm::Hi_32(privateAperture));
  write32le(&bytes[sharedBase], llvm::Hi_32(sharedAperture));
  return bytes;
}

void setArchitectedRegisters(Wave &wave) {
  if (wave.chip.architectedScratch)
    wave.setPair(FlatScratch, scratchBase);
  if (wave.chip.generation >= 12) {
    // These hold the group's ids and the wave's number in it.
    for (unsigned index : {7, 8, 9})
      wave.scalars[FirstTrapTemporary + index] = 0;
    // gfx12 has neither mode bit, and behaves as if they were set this way.
    wave.mode.bits = (wave.mode.bits | ModeRegister::dx10Clamp) & ~ModeRegister::ieee;
  }
}

std::vector<uint8_t> pointee(const llvm::Argument &argument, const Launch &launch, unsigned lane) {
  const llvm::DataLayout &data = argument.getParent()->getDataLayout();
  std::vector<uint8_t> bytes(data.getTypeAllocSize(argument.getPointeeInMemoryValueType()));
  uint64_t pointer = launch.arguments[lane][argument.getArgNo()][0].bits.getLimitedValue();
  Address address = Address::fromGeneric(pointer);
  if (argument.getType()->getPointerAddressSpace() == llvm::AMDGPUAS::PRIVATE_ADDRESS)
    address.space = Space::Private;
  if (!bytes.empty() && !launch.memory.read(address, lane, bytes))
    unmodelled("argument in unmapped memory");
  return bytes;
}

} // namespace lanefuzz::amdgpu::dispatch
