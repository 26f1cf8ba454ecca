#include "emulators/ir/heap.h"

#include "emulators/ir/float_sets.h"

namespace lanefuzz::ir {
namespace {

constexpr uint64_t maxBytesInUse = 8 << 20;

/// Calls `visit(byte index, first bit in the byte, first bit in the leaf, bit count)` for each byte
/// that holds part of a leaf.
template <class Visit> void forEachPiece(const Leaf &leaf, Visit visit) {
  for (unsigned done = 0; done < leaf.width;) {
    uint64_t position = leaf.bitOffset + done;
    unsigned count = std::min<unsigned>(8 - position % 8, leaf.width - done);
    visit(position / 8, position % 8, done, count);
    done += count;
  }
}

/// Loading an `i20` is defined only after storing one. Back ends store zeros in the spare bits, so
/// a byte that has them will do as well.
bool endsWell(const Byte &last, unsigned spareBits) {
  return last.spareBits == spareBits || (last.value | last.loose) >> (8 - spareBits) == 0;
}

} // namespace

uint32_t Heap::add(Object object) {
  if (object.hidden) {
    uint64_t &next = nextAddress[static_cast<size_t>(object.address.space)];
    object.address.offset = llvm::alignTo(next, object.alignment);
    next = object.address.offset + std::min(object.size, maxBytesInUse) + 16;
  }
  objects.push_back(std::move(object));
  return lastId();
}

void Heap::keep() {
  kept = objects.size();
  while (functions < kept && llvm::isa<llvm::Function>(objects[functions].origin))
    ++functions;
  keptAddress = nextAddress;
}

void Heap::reset() {
  for (Object &object : llvm::drop_begin(objects, kept))
    if (!object.input.empty() && !object.bytes.empty())
      spare.push_back(std::move(object.bytes));
  objects.resize(kept);
  nextAddress = keptAddress;
  epoch = 1;
  bytesInUse = 0;
  // A function has no bytes, so no run changes it.
  for (Object &object : llvm::drop_begin(objects, functions)) {
    if (object.written)
      object.bytes.clear();
    object.uses.clear();
    object.claims.clear();
    object.written = object.assumedConstant = false;
  }
}

uint32_t Heap::findInput(Address address, unsigned lane) const {
  for (uint32_t id = firstInputId(); id <= lastId() && !(*this)[id].hidden; ++id) {
    const Object &object = (*this)[id];
    if (object.address.space == address.space &&
        address.offset - object.address.offset < object.size &&
        (object.owner == everyLane || object.owner == lane))
      return id;
  }
  return 0;
}

llvm::MutableArrayRef<Byte> Heap::contents(Object &object, uint64_t offset, uint64_t size) {
  if (object.bytes.empty()) {
    if (object.size > maxBytesInUse - bytesInUse)
      stop(Stop::OutOfSteps, "it needs too much memory");
    bytesInUse += object.size;
    std::vector<Byte> bytes;
    if (!object.input.empty() && !spare.empty()) {
      bytes = std::move(spare.back());
      spare.pop_back();
    }
    bytes.resize(object.size);
    if (llvm::isa<llvm::GlobalVariable>(object.origin))
      initialize(object, bytes);
    object.bytes = std::move(bytes);
    object.filledFrom = object.filledTo = offset;
  }
  if (!object.input.empty()) {
    auto fill = [&](uint64_t from, uint64_t to) {
      for (uint64_t index = from; index < to; ++index)
        object.bytes[index] = {.value = object.input[index], .loose = 0, .undef = false};
    };
    fill(offset, object.filledFrom);
    fill(object.filledTo, offset + size);
    object.filledFrom = std::min(object.filledFrom, offset);
    object.filledTo = std::max(object.filledTo, offset + size);
  }
  return llvm::MutableArrayRef(object.bytes).slice(offset, size);
}

bool Heap::noteAccess(Object &object, uint64_t offset, uint64_t size, unsigned lane,
                      Access access) {
  object.uses.resize(object.size);
  bool orderShows = false;
  for (Object::Use &use : llvm::MutableArrayRef(object.uses).slice(offset, size)) {
    if (use.epoch != epoch) {
      use = {epoch, static_cast<uint8_t>(lane), false, access};
      continue;
    }
    use.severalLanes |= use.lane != lane;
    use.access.writes |= access.writes;
    use.access.observed |= access.observed;
    if (use.access.commutes != access.commutes)
      use.access.commutes = 0;
    if (!use.severalLanes || !use.access.writes)
      continue;
    if (!use.access.commutes)
      stop(Stop::Race, "lanes race for memory");
    orderShows |= use.access.observed;
  }
  return orderShows;
}

void Heap::passBarrier() {
  if (++epoch == 0)
    stop(Stop::OutOfSteps, "it passes too many barriers");
}

void Heap::decode(llvm::ArrayRef<Byte> bytes, llvm::ArrayRef<Leaf> leaves,
                  llvm::MutableArrayRef<Datum> values) const {
  bool wellEnded = true;
  for (size_t position = 0; position < leaves.size(); ++position) {
    const Leaf &leaf = leaves[position];
    Datum value = Datum::of(leaf.width, 0);
    llvm::ArrayRef<Byte> own =
        bytes.slice(leaf.bitOffset / 8, llvm::divideCeil(leaf.bitOffset % 8 + leaf.width, 8));
    if (leaf.type->isPointerTy() &&
        llvm::all_of(own, [&](const Byte &byte) { return byte.object == own[0].object; }))
      value.object = own[0].object;
    forEachPiece(leaf, [&](uint64_t index, unsigned inByte, unsigned inLeaf, unsigned count) {
      const Byte &byte = bytes[index];
      uint8_t loose = !value.object && isHidden(byte) ? 0xFF : byte.loose;
      value.bits.insertBits((byte.value & ~loose) >> inByte, inLeaf, count);
      if (loose)
        value.loose.insertBits(loose >> inByte, inLeaf, count);
      value.poison |= byte.poison;
      value.undef |= byte.undef;
    });
    value.undef &= !value.exact();
    wellEnded &= !leaf.spareBits || endsWell(own.back(), leaf.spareBits);
    values[position] = value.poison ? Datum::poisoned(leaf.width) : std::move(value);
  }
  if (!wellEnded)
    for (Datum &value : values)
      value = Datum::poisoned(value.width());
}

void Heap::encode(llvm::ArrayRef<Datum> values, llvm::ArrayRef<Leaf> leaves,
                  llvm::MutableArrayRef<Byte> bytes) {
  llvm::fill(bytes, Byte());
  for (size_t position = 0; position < leaves.size(); ++position) {
    const Leaf &leaf = leaves[position];
    Datum value = forgetPayload(values[position], leaf.type);
    forEachPiece(leaf, [&](uint64_t index, unsigned inByte, unsigned inLeaf, unsigned count) {
      Byte &byte = bytes[index];
      if (inByte == 0)
        byte.undef = false;
      byte.value |= value.bits.extractBitsAsZExtValue(count, inLeaf) << inByte;
      byte.loose &= ~(((1U << count) - 1) << inByte);
      byte.loose |= value.loose.extractBitsAsZExtValue(count, inLeaf) << inByte;
      byte.poison |= value.poison;
      byte.undef |= value.undef;
      byte.object = value.object;
    });
    if (leaf.spareBits) {
      Byte &last = bytes[(leaf.bitOffset + leaf.width) / 8];
      last.spareBits = leaf.spareBits;
      last.undef = true;
    }
  }
}

} // namespace lanefuzz::ir
