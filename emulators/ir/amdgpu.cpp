// AMDGPU intrinsics that each lane computes alone.

#include "emulators/arithmetic.h"
#include "emulators/ir/float_sets.h"
#include "emulators/ir/routine.h"

#include <cmath>

namespace lanefuzz::ir {
namespace {

using llvm::APFloat;
using llvm::APInt;
using Doubles = llvm::ArrayRef<double>;

APInt countLanesBelow(const Element &e) {
  uint64_t below = (uint64_t{1} << e.operation.lane.id) - 1;
  return e.bits(1) + llvm::popcount(below >> e.variant() & e.number(0));
}

APInt permuteBytes(const Element &e) {
  uint64_t bytes = e.number(0) << 32 | e.number(1), result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    unsigned selector = e.number(2) >> shift & 0xFF;
    uint64_t byte = selector < 8     ? arithmetic::selectByte(bytes, selector)
                    : selector < 12  ? arithmetic::selectByte(bytes, 2 * selector - 15, true)
                    : selector == 12 ? 0
                                     : 0xFF;
    result |= byte << shift;
  }
  return e.wrap(result);
}

Datum extractField(const Element &e) {
  // LLVM and the hardware differ on a field that does not fit.
  if (!e.exact() || e.number(1) + e.number(2) > e.width || e.number(2) == e.width ||
      e.number(1) == e.width)
    return e.unknown();
  return Datum::of(e.width,
                   arithmetic::extend(e.number(0) >> e.number(1), e.number(2), e.variant()));
}

template <unsigned Shift> APInt multiply24(const Element &e) {
  return e.wrap(arithmetic::extend(e.number(0), 24, e.variant()) *
                    arithmetic::extend(e.number(1), 24, e.variant()) >>
                Shift);
}

template <unsigned Bits, unsigned Shift = 0, bool Masked = false>
APInt sumDifferences(const Element &e) {
  uint64_t sum = 0;
  for (unsigned low = 0; low < 32; low += Bits) {
    int64_t a = e.bits(0).extractBitsAsZExtValue(Bits, low);
    int64_t b = e.bits(1).extractBitsAsZExtValue(Bits, low);
    sum += Masked && b == 0 ? 0 : std::abs(a - b);
  }
  return e.bits(2) + (sum << Shift);
}

APInt average(const Element &e) {
  APInt result(32, 0);
  for (unsigned low = 0; low < 32; low += 8)
    result.insertBits((e.bits(0).extractBitsAsZExtValue(8, low) +
                       e.bits(1).extractBitsAsZExtValue(8, low) + e.bits(2)[low]) /
                          2,
                      low, 8);
  return result;
}

/// Operands: two packed vectors, the sum so far, and whether to clamp.
template <unsigned Bits> void dot(const Operation &op) {
  bool isSigned = op.variant();
  for (unsigned index = 0; index < 3; ++index)
    if (!llvm::all_of(op[index], std::mem_fn(&Datum::exact))) {
      op.lane.usedUndefined = true;
      op.result()[0] = Datum::poisoned(32);
      return;
    }
  auto item = [&](unsigned operand, unsigned index) -> int64_t {
    uint64_t bits = op[operand].size() > 1 ? op[operand][index].bits.getZExtValue()
                                           : op.number(operand) >> index * Bits;
    return arithmetic::extend(bits, Bits, isSigned);
  };
  int64_t sum = arithmetic::extend(op.number(2), 32, isSigned);
  for (unsigned index = 0; index < 32 / Bits; ++index)
    sum += item(0, index) * item(1, index);
  op.give(op.number(3) ? arithmetic::clampInteger(sum, 32, isSigned) : sum);
}

/// Two scalars become the elements of a vector.
template <Datum (*Convert)(const Element &)> void packPair(const Operation &op) {
  FloatRules rules = op.step.rules;
  rules.rounding = Rounding::TowardZero;
  for (unsigned index : {0, 1}) {
    const Datum *value = op[index].data();
    op.lane.usedUndefined |= value->undef;
    op.result()[index] = op[0][0].undef || op[1][0].undef
                             ? Datum::poisoned(16)
                             : Convert({op, value, rules, op.step.result.type, 16});
  }
}

Datum narrowInteger(const Element &e) {
  if (!e.exact())
    return e.unknown();
  return Datum::of(e.variant() ? e.bits(0).truncSSat(16) : e.bits(0).truncUSat(16));
}

Datum narrowFloat(const Element &e) {
  return monotone(e, 1, [](Floats x, Rounding rounding) {
    return convert(x[0], APFloat::IEEEhalf(), rounding);
  });
}

/// What these do with infinities and NaNs varies between GPUs, so it is left open.
template <APFloat (*Function)(Floats)> Datum onFiniteNumbers(const Element &e) {
  bool finite = e.exact();
  Datum result = monotone(e, e.operands.size(), [&](Floats x, Rounding) {
    finite &= llvm::all_of(x, std::mem_fn(&APFloat::isFinite));
    return Function(x);
  });
  constrain(result, e.type, {.noSignedZeros = true});
  return finite ? result : unknownOrPoison(e);
}

APFloat median(Floats x) {
  return maximum(minimum(x[0], x[1]), minimum(maximum(x[0], x[1]), x[2]));
}

APFloat fraction(Floats x) {
  APFloat floor = x[0], belowOne = APFloat::getOne(x[0].getSemantics());
  floor.roundToIntegral(Rounding::TowardNegative);
  belowOne.next(/*nextDown=*/true);
  return minimum(x[0] - floor, belowOne);
}

APFloat product(Floats x) { return x[0] * x[1]; }

Datum splitPart(const Element &e) {
  Element part = e;
  part.field = e.variant();
  Datum result = findMeaning("llvm.frexp")->elementwise(part);
  result.undef = result.poison;
  return result;
}

void makeDescriptor(const Operation &op) {
  const Datum &pointer = op[0][0];
  Address address = op.world.kindOf(op.step.operands[0].type).decode(decided(pointer, "a base"));
  // Any data format will do, and from gfx10 on the bounds must be those of a raw buffer.
  constexpr uint64_t format = 0x7F000, swizzle = 0xFFF, level = 1 << 24, rawBounds = 3 << 28;
  uint64_t flags = op.number(3);
  bool plain = (flags & format) &&
               (flags & ~(format | swizzle | level)) == (op.world.generation >= 10 ? rawBounds : 0);
  if (!plain || op.number(1) != 0 || op.number(2) > UINT32_MAX || address.space != Space::Global)
    stop(Stop::Unsupported, "a buffer descriptor that is not raw");
  APInt bits(op.step.leaves[0].width, 0);
  unsigned low = bits.getBitWidth() - descriptorBits;
  bits.insertBits(address.offset, low, descriptorBaseBits);
  bits.insertBits(op.number(2), low + descriptorSizeBit, 32);
  bits.insertBits(flags, low + descriptorFlagsBit, 32);
  op.result()[0] = Datum::of(bits);
  op.result()[0].object = pointer.object;
}

/// The operands from `first` on are a descriptor, two offsets and the cache policy.
llvm::MutableArrayRef<Byte> inBuffer(const Operation &op, unsigned first, llvm::Type *type,
                                     Access access) {
  constexpr uint64_t swizzled = 1 << 3 | 1 << 6;
  if (op.number(first + 3) & swizzled)
    stop(Stop::Unsupported, "a swizzled buffer");
  uint64_t offset = std::min<uint64_t>(op.number(first + 1) + op.number(first + 2), UINT32_MAX);
  Datum pointer =
      Datum::of(decided(op[first][0], "a descriptor").concat(APInt(fatOffsetBits, offset)));
  pointer.object = op[first][0].object;
  uint64_t size = op.world.layout.getTypeStoreSize(type);
  return op.access(pointer, llvm::PointerType::get(type->getContext(), 7), size,
                   llvm::Align(std::min<uint64_t>(llvm::bit_ceil(size), 4)), access);
}

void loadFromBuffer(const Operation &op) {
  op.world.heap.decode(inBuffer(op, 0, op.step.source->getType(), {.reads = true}), op.step.leaves,
                       op.result());
}

void storeToBuffer(const Operation &op) {
  llvm::Type *type = op.step.source->getOperand(0)->getType();
  Heap::encode(op[0], leavesOf(type, op.world.layout), inBuffer(op, 1, type, {.writes = true}));
}

} // namespace

llvm::ArrayRef<Meaning> amdgpuMeanings() {
  using E = const Element &;
  auto likeFloat = [](const char *name, llvm::StringRef original) {
    return Meaning::like(name, floatMeanings(), original);
  };
  static const Meaning table[] = {
      {"llvm.amdgcn.wavefrontsize", [](const Operation &op) { op.give(op.world.waveSize); }},
      {"llvm.amdgcn.mbcnt.lo", countLanesBelow, 0},
      {"llvm.amdgcn.mbcnt.hi", countLanesBelow, 32},
      {"llvm.amdgcn.perm", permuteBytes},
      {"llvm.amdgcn.alignbyte",
       [](E e) {
         // GPUs differ in how many bits of the count they read.
         return e.exact() && e.number(2) % 32 < 4
                    ? Datum::of(e.bits(0).concat(e.bits(1)).extractBits(32, e.number(2) % 4 * 8))
                    : e.unknown();
       }},
      {"llvm.amdgcn.ubfe", extractField, false},
      {"llvm.amdgcn.sbfe", extractField, true},
      {"llvm.amdgcn.mul.u24", multiply24<0>, false},
      {"llvm.amdgcn.mul.i24", multiply24<0>, true},
      {"llvm.amdgcn.mulhi.u24", multiply24<32>, false},
      {"llvm.amdgcn.mulhi.i24", multiply24<32>, true},
      {"llvm.amdgcn.sad.u8", sumDifferences<8>},
      {"llvm.amdgcn.sad.hi.u8", sumDifferences<8, 16>},
      {"llvm.amdgcn.sad.u16", sumDifferences<16>},
      {"llvm.amdgcn.msad.u8", sumDifferences<8, 0, true>},
      {"llvm.amdgcn.lerp", average},
      {"llvm.amdgcn.sffbh",
       [](E e) {
         unsigned count = e.bits(0).getNumSignBits();
         return e.wrap(count == e.width ? ~uint64_t{0} : count);
       }},
      {"llvm.amdgcn.bitop3",
       [](E e) {
         return e.wrap(
             arithmetic::lookUpBits(e.number(0), e.number(1), e.number(2), e.number(3), e.width));
       }},
      {"llvm.amdgcn.udot2", dot<16>, false},
      {"llvm.amdgcn.sdot2", dot<16>, true},
      {"llvm.amdgcn.udot4", dot<8>, false},
      {"llvm.amdgcn.sdot4", dot<8>, true},
      {"llvm.amdgcn.udot8", dot<4>, false},
      {"llvm.amdgcn.sdot8", dot<4>, true},
      {"llvm.amdgcn.cvt.pk.u16", packPair<narrowInteger>, false},
      {"llvm.amdgcn.cvt.pk.i16", packPair<narrowInteger>, true},
      {"llvm.amdgcn.cvt.pkrtz", packPair<narrowFloat>},
      {"llvm.amdgcn.fmed3", onFiniteNumbers<median>},
      {"llvm.amdgcn.fract", onFiniteNumbers<fraction>},
      {"llvm.amdgcn.fmul.legacy", onFiniteNumbers<product>},
      {"llvm.amdgcn.frexp.mant", splitPart, 0},
      {"llvm.amdgcn.frexp.exp", splitPart, 1},
      likeFloat("llvm.amdgcn.class", "llvm.is.fpclass"),
      likeFloat("llvm.amdgcn.exp2", "llvm.exp2"),
      likeFloat("llvm.amdgcn.log", "llvm.log2"),
      {"llvm.amdgcn.rcp",
       [](E e) { return approximately(e, 1, [](Doubles x) { return 1 / x[0]; }); }},
      {"llvm.amdgcn.sqrt",
       [](E e) { return approximately(e, 1, [](Doubles x) { return std::sqrt(x[0]); }); }},
      {"llvm.amdgcn.rsq",
       [](E e) { return approximately(e, 1, [](Doubles x) { return 1 / std::sqrt(x[0]); }); }},
      {"llvm.amdgcn.sin", unknownOrPoison},
      {"llvm.amdgcn.cos", unknownOrPoison},
      {"llvm.amdgcn.trig.preop", unknownOrPoison},
      {"llvm.amdgcn.make.buffer.rsrc", makeDescriptor},
      {"llvm.amdgcn.raw.ptr.buffer.load", loadFromBuffer},
      {"llvm.amdgcn.raw.ptr.buffer.store", storeToBuffer},
      {"llvm.amdgcn.s.sleep", nothing},
      {"llvm.amdgcn.s.nop", nothing},
      {"llvm.amdgcn.s.setprio", nothing},
      {"llvm.amdgcn.s.waitcnt", nothing},
      {"llvm.amdgcn.sched.", nothing},
      {"llvm.amdgcn.iglp.opt", nothing},
      {"llvm.amdgcn.wave.barrier", nothing},
  };
  return table;
}

} // namespace lanefuzz::ir
