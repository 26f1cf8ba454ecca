// NVVM intrinsics that each thread computes alone. Names are as `withoutModifiers` leaves them.

#include "emulators/arithmetic.h"
#include "emulators/ir/float_sets.h"

#include <llvm/IR/Constants.h>

#include <cmath>

namespace lanefuzz::ir {
namespace {

using llvm::APFloat;
using llvm::APInt;
using Doubles = llvm::ArrayRef<double>;

void constant(const Operation &op) { op.give(op.variant()); }
void laneId(const Operation &op) { op.give(op.lane.id); }

enum Lanes { Below = 1, Own = 2, Above = 4 };

void laneMask(const Operation &op) {
  uint64_t own = uint64_t{1} << op.lane.id;
  op.give((op.variant() & Below ? own - 1 : 0) | (op.variant() & Own ? own : 0) |
          (op.variant() & Above ? ~(2 * own - 1) : 0));
}

void reflect(const Operation &op) {
  const llvm::Module &module = *op.step.instruction().getModule();
  auto *variable =
      llvm::dyn_cast<llvm::GlobalVariable>(op.step.source->getOperand(0)->stripPointerCasts());
  auto *text = variable && variable->hasInitializer()
                   ? llvm::dyn_cast<llvm::ConstantDataArray>(variable->getInitializer())
                   : nullptr;
  if (!text || !text->isCString() || !op.world.generation)
    stop(Stop::Unsupported, "__nvvm_reflect of something unknown");
  llvm::StringRef question = text->getAsCString();
  auto *flushes = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(
      module.getModuleFlag("nvvm-reflect-ftz"));
  if (question == "__CUDA_PREC_SQRT" && module.getModuleFlag("nvvm-reflect-prec-sqrt"))
    stop(Stop::Unsupported, "__nvvm_reflect of something unknown");
  op.give(question == "__CUDA_ARCH"             ? op.world.generation * 10
          : question == "__CUDA_FTZ" && flushes ? flushes->getZExtValue()
                                                : 0);
}

APInt permute(const Element &e, uint64_t high, uint64_t selectors) {
  uint64_t result = 0;
  for (unsigned index = 0; index < 4; ++index, selectors >>= 4)
    result |=
        uint64_t{arithmetic::selectByte(high << 32 | e.number(0), selectors & 7, selectors & 8)}
        << 8 * index;
  return e.wrap(result);
}

/// A mode of `prmt` is four fixed selectors, of which the last operand picks one.
template <uint16_t... Selectors> APInt permuteByMode(const Element &e) {
  constexpr uint16_t selectors[] = {Selectors...};
  return permute(e, e.operands.size() == 3 ? e.number(1) : 0,
                 selectors[e.number(e.operands.size() - 1) % 4]);
}

APInt multiplyHigh(const Element &e) {
  return e.variant() ? llvm::APIntOps::mulhs(e.bits(0), e.bits(1))
                     : llvm::APIntOps::mulhu(e.bits(0), e.bits(1));
}

APInt multiply24(const Element &e) {
  return e.wrap(arithmetic::extend(e.number(0), 24, e.variant()) *
                arithmetic::extend(e.number(1), 24, e.variant()));
}

APInt sumDifference(const Element &e) {
  return e.bits(2) + (e.variant() ? llvm::APIntOps::abds(e.bits(0), e.bits(1))
                                  : llvm::APIntOps::abdu(e.bits(0), e.bits(1)));
}

APInt clampedFunnelShift(const Element &e) {
  unsigned amount = std::min<uint64_t>(e.number(2), e.width);
  bool left = e.variant();
  return e.bits(0).concat(e.bits(1)).extractBits(e.width, left ? e.width - amount : amount);
}

APInt findLeadingBit(const Element &e) {
  APInt value = e.variant() && e.bits(0).isNegative() ? ~e.bits(0) : e.bits(0);
  if (value.isZero())
    return APInt::getAllOnes(e.width);
  return e.wrap(e.number(1) ? value.countl_zero() : value.logBase2());
}

template <bool Clamps> unsigned fieldBound(uint64_t number) {
  return Clamps ? std::min<uint64_t>(number, 32) : number % 32;
}

template <bool Clamps> APInt extendField(const Element &e) {
  return e.wrap(arithmetic::extend(e.number(0), fieldBound<Clamps>(e.number(1)), e.variant()));
}

template <bool Clamps> APInt bitMask(const Element &e) {
  return e.wrap(llvm::maskTrailingOnes<uint64_t>(fieldBound<Clamps>(e.number(1)))
                << fieldBound<Clamps>(e.number(0)));
}

/// `idp4a` multiplies four bytes by four; `idp2a` two halves by the low or high two bytes.
template <unsigned Count, bool FirstSigned, bool SecondSigned> APInt dot(const Element &e) {
  constexpr unsigned bits = 32 / Count;
  uint64_t bytes = e.number(1) >> (Count == 2 && e.number(2) ? 16 : 0);
  uint64_t sum = e.number(e.operands.size() - 1);
  for (unsigned index = 0; index < Count; ++index)
    sum += arithmetic::extend(e.number(0) >> index * bits, bits, FirstSigned) *
           arithmetic::extend(bytes >> index * 8, 8, SecondSigned);
  return e.wrap(sum);
}

Datum wordOfDouble(const Element &e) {
  return {e.bits(0).extractBits(32, e.variant()), e[0].loose.extractBits(32, e.variant())};
}

Datum reciprocal(const Element &e) {
  Datum one = Datum::of(APFloat::getOne(e.type->getFltSemantics()).bitcastToAPInt());
  return combine(e.operation, "fdiv", e.type, {&one, &e[0]}, e.rules);
}

Datum saturate(const Element &e) {
  Datum result = monotone(e, 1, [](Floats x, Rounding) {
    const llvm::fltSemantics &format = x[0].getSemantics();
    return minimumnum(maximumnum(x[0], APFloat::getZero(format)), APFloat::getOne(format));
  });
  constrain(result, e.type, {.noSignedZeros = true});
  return result;
}

} // namespace

llvm::ArrayRef<Meaning> nvvmMeanings() {
  using E = const Element &;
  auto like = [](const char *name, llvm::StringRef original) {
    return Meaning::like(name, floatMeanings(), original);
  };
  static const Meaning table[] = {
      {"llvm.nvvm.read.ptx.sreg.tid.x", laneId},
      {"llvm.nvvm.read.ptx.sreg.tid.", constant, 0},
      {"llvm.nvvm.read.ptx.sreg.ntid.x", [](const Operation &op) { op.give(op.world.lanes); }},
      {"llvm.nvvm.read.ptx.sreg.ntid.y", constant, 1},
      {"llvm.nvvm.read.ptx.sreg.ntid.z", constant, 1},
      {"llvm.nvvm.read.ptx.sreg.ctaid.", constant, 0},
      {"llvm.nvvm.read.ptx.sreg.nctaid.x", constant, 1},
      {"llvm.nvvm.read.ptx.sreg.nctaid.y", constant, 1},
      {"llvm.nvvm.read.ptx.sreg.nctaid.z", constant, 1},
      {"llvm.nvvm.read.ptx.sreg.laneid", laneId},
      {"llvm.nvvm.read.ptx.sreg.warpsize", constant, 32},
      {"llvm.nvvm.read.ptx.sreg.lanemask.eq", laneMask, Own},
      {"llvm.nvvm.read.ptx.sreg.lanemask.lt", laneMask, Below},
      {"llvm.nvvm.read.ptx.sreg.lanemask.le", laneMask, Below | Own},
      {"llvm.nvvm.read.ptx.sreg.lanemask.gt", laneMask, Above},
      {"llvm.nvvm.read.ptx.sreg.lanemask.ge", laneMask, Above | Own},
      {"llvm.nvvm.reflect", reflect},
      {"llvm.nvvm.membar.", nothing},
      {"llvm.nvvm.nanosleep", nothing},

      {"llvm.nvvm.prmt", [](E e) { return permute(e, e.number(1), e.number(2)); }},
      {"llvm.nvvm.prmt.f4e", permuteByMode<0x3210, 0x4321, 0x5432, 0x6543>},
      {"llvm.nvvm.prmt.b4e", permuteByMode<0x5670, 0x6701, 0x7012, 0x0123>},
      {"llvm.nvvm.prmt.rc8", permuteByMode<0x0000, 0x1111, 0x2222, 0x3333>},
      {"llvm.nvvm.prmt.ecl", permuteByMode<0x3210, 0x3211, 0x3222, 0x3333>},
      {"llvm.nvvm.prmt.ecr", permuteByMode<0x0000, 0x1110, 0x2210, 0x3210>},
      {"llvm.nvvm.prmt.rc16", permuteByMode<0x1010, 0x3232, 0x1010, 0x3232>},
      {"llvm.nvvm.mulhi.s", multiplyHigh, true},
      {"llvm.nvvm.mulhi.i", multiplyHigh, true},
      {"llvm.nvvm.mulhi.ll", multiplyHigh, true},
      {"llvm.nvvm.mulhi.", multiplyHigh, false},
      {"llvm.nvvm.mul24.i", multiply24, true},
      {"llvm.nvvm.mul24.ui", multiply24, false},
      {"llvm.nvvm.sad.s", sumDifference, true},
      {"llvm.nvvm.sad.i", sumDifference, true},
      {"llvm.nvvm.sad.ll", sumDifference, true},
      {"llvm.nvvm.sad.", sumDifference, false},
      {"llvm.nvvm.fshl.clamp", clampedFunnelShift, true},
      {"llvm.nvvm.fshr.clamp", clampedFunnelShift, false},
      {"llvm.nvvm.flo.s", findLeadingBit, true},
      {"llvm.nvvm.flo.u", findLeadingBit, false},
      {"llvm.nvvm.sext.wrap", extendField<false>, true},
      {"llvm.nvvm.sext.clamp", extendField<true>, true},
      {"llvm.nvvm.zext.wrap", extendField<false>, false},
      {"llvm.nvvm.zext.clamp", extendField<true>, false},
      {"llvm.nvvm.bmsk.wrap", bitMask<false>},
      {"llvm.nvvm.bmsk.clamp", bitMask<true>},
      {"llvm.nvvm.idp4a.u.u", dot<4, false, false>},
      {"llvm.nvvm.idp4a.u.s", dot<4, false, true>},
      {"llvm.nvvm.idp4a.s.u", dot<4, true, false>},
      {"llvm.nvvm.idp4a.s.s", dot<4, true, true>},
      {"llvm.nvvm.idp2a.u.u", dot<2, false, false>},
      {"llvm.nvvm.idp2a.u.s", dot<2, false, true>},
      {"llvm.nvvm.idp2a.s.u", dot<2, true, false>},
      {"llvm.nvvm.idp2a.s.s", dot<2, true, true>},

      {"llvm.nvvm.d2i.lo", wordOfDouble, 0},
      {"llvm.nvvm.d2i.hi", wordOfDouble, 32},
      {"llvm.nvvm.lohi.i2d",
       [](E e) { return Datum{e.bits(1).concat(e.bits(0)), e[1].loose.concat(e[0].loose)}; }},
      {"llvm.nvvm.rcp", reciprocal},
      {"llvm.nvvm.rsqrt",
       [](E e) { return approximately(e, 1, [](Doubles x) { return 1 / std::sqrt(x[0]); }); }},
      {"llvm.nvvm.saturate", saturate},
      like("llvm.nvvm.add", "fadd"),
      like("llvm.nvvm.mul", "fmul"),
      like("llvm.nvvm.div", "fdiv"),
      like("llvm.nvvm.fma", "llvm.fma"),
      like("llvm.nvvm.sqrt", "llvm.sqrt"),
      like("llvm.nvvm.fabs", "llvm.fabs"),
      like("llvm.nvvm.neg", "fneg"),
      like("llvm.nvvm.fmin", "llvm.minnum"),
      like("llvm.nvvm.fmax", "llvm.maxnum"),
      like("llvm.nvvm.fmin.nan", "llvm.minimum"),
      like("llvm.nvvm.fmax.nan", "llvm.maximum"),
      like("llvm.nvvm.floor", "llvm.floor"),
      like("llvm.nvvm.ceil", "llvm.ceil"),
      like("llvm.nvvm.trunc", "llvm.trunc"),
      like("llvm.nvvm.round", "llvm.roundeven"),
      like("llvm.nvvm.ex2", "llvm.exp2"),
      like("llvm.nvvm.lg2", "llvm.log2"),
      like("llvm.nvvm.sin", "llvm.sin"),
      like("llvm.nvvm.cos", "llvm.cos"),
      like("llvm.nvvm.d2f", "fptrunc"),
      like("llvm.nvvm.f2bf16", "fptrunc"),
      like("llvm.nvvm.f2h", "llvm.convert.to.fp16"),
      like("llvm.nvvm.i2f", "sitofp"),
      like("llvm.nvvm.i2d", "sitofp"),
      like("llvm.nvvm.ll2f", "sitofp"),
      like("llvm.nvvm.ll2d", "sitofp"),
      like("llvm.nvvm.ui2f", "uitofp"),
      like("llvm.nvvm.ui2d", "uitofp"),
      like("llvm.nvvm.ull2f", "uitofp"),
      like("llvm.nvvm.ull2d", "uitofp"),
      like("llvm.nvvm.f2ll", "llvm.nvvm.f2i"),
      like("llvm.nvvm.d2i", "llvm.nvvm.f2i"),
      like("llvm.nvvm.d2ll", "llvm.nvvm.f2i"),
      like("llvm.nvvm.f2ull", "llvm.nvvm.f2ui"),
      like("llvm.nvvm.d2ui", "llvm.nvvm.f2ui"),
      like("llvm.nvvm.d2ull", "llvm.nvvm.f2ui"),
  };
  return table;
}

} // namespace lanefuzz::ir
