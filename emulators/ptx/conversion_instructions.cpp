#include "emulators/ptx/float_result.h"
#include "emulators/ptx/warp.h"

#include <cmath>

namespace lanefuzz::ptx {
namespace {

using namespace arithmetic;
using llvm::APFloat;

constexpr uint64_t all = ~uint64_t{0};

/// `.ftz` applies only to the side that is .f32.
Mode modeOf(const Opcode &opcode) {
  auto flushes = [&](Type type) {
    return opcode.has(Ftz) && type.kind == Type::Float && type.format == Format::F32;
  };
  return {opcode.mode.rounding, flushes(opcode.type), flushes(opcode.resultType)};
}

/// tf32 sits at the top of its 32 bits, and the other narrow formats at the bottom of theirs.
unsigned paddingBelow(Type type) { return type.narrowFormat == APFloat::S_FloatTF32 ? 13 : 0; }

double fromNarrow(Type type, uint64_t a) {
  const llvm::fltSemantics &format = APFloat::EnumToSemantics(type.narrowFormat);
  unsigned bits = APFloat::getSizeInBits(format);
  return APFloat(format, llvm::APInt(bits, truncate(a >> paddingBelow(type), bits)))
      .convertToDouble();
}

uint64_t toNarrow(const Opcode &opcode, double a) {
  const llvm::fltSemantics &format = APFloat::EnumToSemantics(opcode.resultType.narrowFormat);
  APFloat largest = APFloat::getLargest(format);
  if (std::isnan(a))
    return APFloat::semanticsHasNaN(format) ? truncate(all, opcode.resultType.bits - 1)
                                            : largest.bitcastToAPInt().getZExtValue();
  if (opcode.has(Relu) && std::signbit(a))
    a = 0;
  if (opcode.has(SatFinite))
    a = std::clamp(a, -largest.convertToDouble(), largest.convertToDouble());
  APFloat result(a);
  bool inexact = false;
  result.convert(format, opcode.mode.rounding, &inexact);
  return result.bitcastToAPInt().getZExtValue() << paddingBelow(opcode.resultType);
}

uint64_t convertFloat(const Opcode &opcode, uint64_t a) {
  Type to = opcode.resultType, from = opcode.type;
  Mode mode = modeOf(opcode);
  if (to.kind & integers) {
    if (isNaN(from.format, a) && (from.bits == 64 || to.bits == 64))
      return uint64_t{1} << (to.bits - 1);
    return floatToInteger(from.format, a, to.bits, to.isSigned(), mode);
  }
  if (opcode.has(IntegerRounding))
    a = roundToIntegral(from.format, a, mode);
  double value = from.kind == Type::Narrow ? fromNarrow(from, a) : toDouble(from.format, a, mode);
  if (to.kind == Type::Narrow)
    return toNarrow(opcode, value);
  return finishFloat(opcode, to.format, fromDouble(to.format, value, mode));
}

Value clamp(Value a, Type from, Type to) {
  __int128 number = from.isSigned() ? __int128{static_cast<int64_t>(a.bits)} : __int128{a.bits};
  return {clampInteger(number, to.bits, to.isSigned()), a.undefined ? all : 0};
}

Value convertElement(const Opcode &opcode, Value a) {
  Type to = opcode.resultType, from = opcode.type;
  a = a.extended(from.bits, from.isSigned());
  uint64_t undefined = a.undefined ? all : 0;
  if (!(from.kind & integers))
    return {convertFloat(opcode, a.bits), undefined};
  if (to.kind & integers)
    return opcode.has(Sat) ? clamp(a, from, to) : a;
  uint64_t result = integerToFloat(to.format, a.bits, from.bits, from.isSigned(), modeOf(opcode));
  return {finishFloat(opcode, to.format, result), undefined};
}

void convertValue(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  Type to = instruction.resultType, from = instruction.type;
  // A packed result comes from a packed source, or from two sources with the high element first.
  unsigned sources = to.elements / from.elements;
  if (instruction.operands.size() != 1 + sources || sources == 0 || to.bits > 64 || from.bits > 64)
    unmodelled(instruction.mnemonic);
  for (unsigned lane : LanesIn(lanes)) {
    Value result;
    for (unsigned element = 0; element < to.elements; ++element) {
      Value source = warp.read(lane, instruction.operands[sources - element % sources]);
      source = source.field(element % from.elements * from.bits, from.bits);
      result.insert(convertElement(instruction, source), element * to.bits, to.bits);
    }
    warp.write(lane, instruction.operands[0], result.extended(to.totalBits(), to.isSigned()));
  }
}

/// Copies, packs `{a, b}` into one register, or unpacks one.
void move(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  llvm::ArrayRef<Operand> operands = instruction.operands;
  auto results = operands.take_front(instruction.firstListLength);
  auto sources = operands.drop_front(results.size());
  unsigned bits = instruction.type.totalBits();
  if (!llvm::isPowerOf2_64(results.size()) || !llvm::isPowerOf2_64(sources.size()))
    unmodelled(instruction.mnemonic);
  for (unsigned lane : LanesIn(lanes)) {
    if (operands.size() == 2 && bits <= 64) {
      warp.write(lane, results[0], warp.read(lane, sources[0]).extended(bits, false));
      continue;
    }
    Data data(bits / 8);
    warp.gather(lane, sources, data);
    warp.scatter(lane, results, data, /*isSigned=*/false);
  }
}

constexpr Definition rows[] = {
    action("mov", move, 0, ~Type::None),
    action("cvt", convertValue,
           SecondType | Rounding | IntegerRounding | Ftz | Sat | SatFinite | Relu,
           integers | Type::Float | Type::Narrow),
};

} // namespace

llvm::ArrayRef<Definition> conversionInstructions() { return rows; }

} // namespace lanefuzz::ptx
