#include "emulators/amdgpu/wave_memory.h"

#include "emulators/amdgpu/object.h"
#include "emulators/amdgpu/wave.h"

#include <llvm/Support/FormatVariadic.h>

namespace lanefuzz::amdgpu {
namespace {

/// The widest load, and so the furthest that a widened one reaches.
constexpr uint64_t widestLoad = 64;

[[noreturn]] void outside(llvm::StringRef verb, Address address) {
  if (Object::isExternal(address.offset))
    unmodelled("external variable");
  static constexpr const char *spaces[] = {"global memory", "LDS", "scratch"};
  fault(llvm::formatv("{0} unmapped {1} at {2:x}", verb, spaces[static_cast<int>(address.space)],
                      address.offset));
}

bool isNearMapped(const Memory &memory, Address address) {
  return llvm::any_of(memory.segments(), [&](const Segment &segment) {
    return segment.space == address.space &&
           address.offset + widestLoad - segment.base < segment.size + 2 * widestLoad;
  });
}

} // namespace

uint8_t &WaveMemory::stackByte(uint64_t offset, unsigned lane) {
  size_t index = offset / 4 * maxLanes + lane;
  if (size_t filled = stack.size(); index >= filled) {
    stack.resize(llvm::alignTo(index + 1, maxLanes));
    for (; filled < stack.size(); ++filled)
      stack[filled] = scramble(filled + 0x10'0000);
  }
  return reinterpret_cast<uint8_t *>(&stack[index])[offset % 4];
}

void WaveMemory::read(Address address, unsigned lane, llvm::MutableArrayRef<uint8_t> bytes) {
  if (isStack(address)) {
    for (uint8_t &byte : bytes)
      byte = stackByte(address.offset++, lane);
    return;
  }
  if (address.space == Space::Private && lane >= lanes)
    fault("an inactive lane reads the caller's scratch");
  if (mapped.read(address, lane, bytes))
    return;
  if (address.space == Space::Global && !isNearMapped(mapped, address))
    outside("reads", address);
  for (uint8_t &byte : bytes) {
    if (!mapped.read(address, lane, byte))
      byte = scramble(address.offset);
    ++address.offset;
  }
}

void WaveMemory::requireShallowStack(uint64_t stackTop, Address written) const {

  if (stackEnd == Memory::privateInputBase && stackTop > largestStack &&
      written.offset > largestStack)
    unmodelled("deep stack");
}

void WaveMemory::write(Address address, unsigned lane, llvm::ArrayRef<uint8_t> bytes) {
  if (!isStack(address)) {
    if (address.space == Space::Private && lane >= lanes)
      fault("an inactive lane writes the caller's scratch");
    if (!mapped.write(address, lane, bytes))
      outside("writes", address);
    return;
  }

  if (address.offset < stackBegin || address.offset + bytes.size() > stackEnd)
    fault("writes scratch outside its stack");
  for (uint8_t byte : bytes)
    stackByte(address.offset++, lane) = byte;
}

} // namespace lanefuzz::amdgpu
