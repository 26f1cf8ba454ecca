// Operations that compute pointers.

#include "emulators/ir/operation.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>

namespace lanefuzz::ir {
namespace {

using llvm::APInt;

bool inBounds(const World &world, const Datum &pointer, PointerKind kind) {
  if (!pointer.object)
    return false;
  const Object &object = world.heap[pointer.object];
  Address address = kind.decode(pointer.bits);
  return address.space == object.address.space &&
         address.offset - object.address.offset <= object.size;
}

Datum elementPointer(const Element &e) {
  const World &world = e.operation.world;
  auto &source = llvm::cast<llvm::GEPOperator>(e.source());
  llvm::GEPNoWrapFlags flags = source.getNoWrapFlags();
  bool promises = flags != llvm::GEPNoWrapFlags::none();
  if (!e.exact())
    return promises ? e.poison() : e.unknown();
  PointerKind kind = world.kindOf(e.type);
  unsigned width = world.layout.getIndexTypeSizeInBits(e.type);
  Datum result = e[0];
  unsigned position = 1;
  for (auto each = llvm::gep_type_begin(source); position < e.operands.size(); ++each, ++position) {
    const APInt &given = e.bits(position);
    APInt index = given.sextOrTrunc(width), stride(width, 1);
    if (llvm::StructType *record = each.getStructTypeOrNull())
      index = world.layout.getStructLayout(record)->getElementOffset(given.getZExtValue());
    else
      stride = each.getSequentialElementStride(world.layout);
    APInt offset = index * stride, before = result.bits.trunc(width);
    result.bits.insertBits(before + offset, 0);
    if (!promises || given.isZero())
      continue;
    bool overflow = false;
    (void)index.smul_ov(stride, overflow);
    overflow |= !given.isSignedIntN(width);
    if (overflow || (flags.hasNoUnsignedWrap() && offset.isNegative()))
      return e.poison();
    // Only inside an object is it sure that the address does not wrap.
    bool wraps = result.bits.trunc(width).ult(before) != offset.isNegative();
    if (wraps || ((flags.isInBounds() || !world.heap.visible(result).exact()) &&
                  !(inBounds(world, result, kind) && inBounds(world, e[0], kind))))
      return e.poison();
  }
  return result;
}

Datum castAddressSpace(const Element &e) {
  const World &world = e.operation.world;
  PointerKind from = world.kindOf(e.typeOf(0)), to = world.kindOf(e.type);
  if (!e.exact())
    return e.poison();
  Datum result = e[0];
  if (from.form == PointerKind::Descriptor && to.form == PointerKind::DescriptorAndOffset) {
    result = Datum::of(e.bits(0).zext(e.width) << fatOffsetBits);
  } else if (std::max(e.width, e[0].width()) > 64) {
    stop(Stop::Unsupported, "a cast of a buffer pointer");
  } else {
    Address address = from.decode(e.bits(0));
    bool fits = to.form == PointerKind::Generic || to.space == address.space;
    // Each target has its own idea of null, and of what a stray pointer becomes.
    if (!fits || !inBounds(world, e[0], from))
      return e.poison();
    result = Datum::of(to.encode(address, e.width));
    if (to.decode(result.bits).offset != address.offset)
      return e.poison();
  }
  result.object = e[0].object;
  return result;
}

Datum resizeBits(const Element &e) {
  Datum value = e.operation.world.heap.visible(e[0]);
  return {value.bits.zextOrTrunc(e.width), value.loose.zextOrTrunc(e.width)};
}

Datum toPointer(const Element &e) {
  const World &world = e.operation.world;
  Datum result = resizeBits(e);
  if (result.exact())
    result.object =
        world.heap.findInput(world.kindOf(e.type).decode(result.bits), e.operation.lane.id);
  return result;
}

Datum mask(const Element &e) {
  if (!e.exact())
    return e.unknown();
  Datum result = e[0];
  unsigned width = e[1].width();
  result.bits.insertBits(result.bits.trunc(width) & e.bits(1), 0);
  const Heap &heap = e.operation.world.heap;
  if (!heap.visible(result).exact() && (~e.bits(1)).uge(heap[result.object].alignment))
    return e.unknown();
  return result;
}

/// Whether a generic pointer points into the variant's space.
Datum isInSpace(const Element &e) {
  const World &world = e.operation.world;
  if (!e.exact() || !inBounds(world, e[0], world.kindOf(e.typeOf(0))))
    return e.unknown();
  const Object &object = world.heap[e[0].object];
  // A back end chooses where constants and copies of arguments live.
  if (object.hidden && (object.readOnly || llvm::isa<llvm::Argument>(object.origin)))
    return e.unknown();
  return Datum::of(1, object.address.space == static_cast<Space>(e.variant()));
}

Datum same(const Element &e) { return e[0]; }

} // namespace

llvm::ArrayRef<Meaning> pointerMeanings() {
  static const Meaning table[] = {
      {"getelementptr", elementPointer},
      {"addrspacecast", castAddressSpace},
      {"ptrtoint", resizeBits},
      {"ptrtoaddr", resizeBits},
      {"inttoptr", toPointer},
      {"llvm.ptrmask", mask},
      {"llvm.launder.invariant.group", same},
      {"llvm.strip.invariant.group", same},
      {"llvm.amdgcn.addrspacecast.nonnull", castAddressSpace},
      {"llvm.amdgcn.is.shared", isInSpace, static_cast<int>(Space::Shared)},
      {"llvm.amdgcn.is.private", isInSpace, static_cast<int>(Space::Private)},
      {"llvm.nvvm.isspacep.global", isInSpace, static_cast<int>(Space::Global)},
      {"llvm.nvvm.isspacep.shared", isInSpace, static_cast<int>(Space::Shared)},
      {"llvm.nvvm.isspacep.local", isInSpace, static_cast<int>(Space::Private)},
  };
  return table;
}

} // namespace lanefuzz::ir
