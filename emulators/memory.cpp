#include "emulators/memory.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace lanefuzz {
namespace {

size_t indexIn(const Segment &segment, Address address, unsigned lane) {
  return address.offset - segment.base +
         (segment.space == Space::Private ? lane * segment.size : 0);
}

} // namespace

Address Address::fromGeneric(uint64_t generic) {
  uint64_t offset = llvm::Lo_32(generic);
  if (generic - offset == sharedAperture)
    return {Space::Shared, offset};
  if (generic - offset == privateAperture)
    return {Space::Private, offset};
  return {Space::Global, generic};
}

uint64_t Address::toGeneric() const {
  if (space == Space::Global)
    return offset;
  return (space == Space::Shared ? sharedAperture : privateAperture) + offset;
}

Segment &Memory::map(Address address, uint64_t size) {
  size_t total = address.space == Space::Private ? size * lanes : size;
  static const std::array<uint8_t, 256> noise = [] {
    std::array<uint8_t, 256> period;
    for (auto [index, byte] : llvm::enumerate(period))
      byte = (index * 167 + 0xA5) | 1;
    return period;
  }();
  Segment segment{address.space, address.offset, size, {}, std::vector<uint8_t>(total)};
  segment.bytes.reserve(total);
  while (segment.bytes.size() < total)
    llvm::append_range(segment.bytes,
                       llvm::ArrayRef(noise).take_front(total - segment.bytes.size()));
  return mapped.emplace_back(std::move(segment));
}

Segment &Memory::allocate(Space space, uint64_t size, uint64_t alignment) {
  // The gap makes a small overrun fault instead of landing in a neighbour.
  constexpr uint64_t gap = 16;
  constexpr uint64_t pastInputs = 0x100'0000;
  uint64_t &next = nextFree[static_cast<size_t>(space)];
  uint64_t inputs = space == Space::Shared ? sharedInputBase : privateInputBase;
  if (next < pastInputs && llvm::alignTo(next, alignment) + size > inputs)
    next = pastInputs;
  uint64_t base = llvm::alignTo(next, alignment);
  next = base + size + gap;
  return map({space, base}, size);
}

const Segment *Memory::find(Address address, uint64_t size) const {
  for (const Segment &segment : mapped)
    if (segment.space == address.space && size <= segment.size &&
        address.offset - segment.base <= segment.size - size)
      return &segment;
  return nullptr;
}

bool Memory::read(Address address, unsigned lane, llvm::MutableArrayRef<uint8_t> bytes,
                  llvm::MutableArrayRef<uint8_t> known) const {
  const Segment *segment = find(address, bytes.size());
  if (!segment)
    return false;
  size_t index = indexIn(*segment, address, lane);
  std::copy_n(segment->bytes.data() + index, bytes.size(), bytes.data());
  std::copy_n(segment->known.data() + index, known.size(), known.data());
  return true;
}

bool Memory::write(Address address, unsigned lane, llvm::ArrayRef<uint8_t> bytes,
                   llvm::ArrayRef<uint8_t> known) {
  auto *segment = const_cast<Segment *>(find(address, bytes.size()));
  if (!segment)
    return false;
  size_t index = indexIn(*segment, address, lane);
  llvm::copy(bytes, segment->bytes.data() + index);
  if (known.empty())
    std::fill_n(segment->known.data() + index, bytes.size(), 0xFF);
  else
    llvm::copy(known, segment->known.data() + index);
  return true;
}

} // namespace lanefuzz
