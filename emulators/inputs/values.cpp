#include "emulators/inputs/values.h"

#include "emulators/ir/float_sets.h"

#include <cmath>

namespace lanefuzz::ir {

using llvm::APFloat;
using llvm::APInt;

APInt ValuePicker::pick(llvm::Type *type, Flavour flavour, const llvm::Value *use) {
  unsigned width = type->getScalarSizeInBits();
  auto aims = use ? survey.aims.find(use) : survey.aims.end();
  APInt value;
  if (flavour == Flavour::Varied && aims != survey.aims.end() && random.percent(35))
    value = near(random.pick(aims->second).sextOrTrunc(width));
  else if (flavour == Flavour::Varied && !recent.empty() && random.percent(10))
    value = near(random.pick(recent).sextOrTrunc(width));
  else if (type->isIntegerTy())
    value = integer(width, flavour);
  else
    value = real(type->getFltSemantics(), flavour);
  if (recent.size() < recent.capacity())
    recent.push_back(value);
  else
    recent[random.below(recent.size())] = value;
  return value;
}

APInt ValuePicker::noise(unsigned width) {
  llvm::SmallVector<uint64_t, 2> words(llvm::divideCeil(width, 64));
  for (uint64_t &word : words)
    word = random.next();
  return {width, words};
}

APInt ValuePicker::near(const APInt &value) {
  return value +
         APInt(64, random.pick({0, 0, 1, -1}), /*isSigned=*/true).sextOrTrunc(value.getBitWidth());
}

APInt ValuePicker::nearTie(APInt digits, unsigned leading) {
  // The precisions of bfloat, half, float and double.
  unsigned kept = random.oneIn(5) ? random.between(1, 24) : random.pick({8, 11, 24, 53});
  if (kept > leading)
    return digits;
  digits.clearLowBits(leading - kept);
  digits.setBit(leading - kept);
  return near(digits);
}

APInt ValuePicker::integer(unsigned width, Flavour flavour) {
  auto number = [&](int64_t value) { return APInt(64, value, true).sextOrTrunc(width); };
  if (flavour == Flavour::Small)
    return number(random.below(random.oneIn(4) ? 33 : 8));
  if (flavour == Flavour::Extreme)
    return random.oneIn(3) ? APInt::getSignedMinValue(width) - random.oneIn(3)
                           : number(random.pick({0, 1, -1, -1, -2, 2}));
  // Back ends narrow to these widths.
  unsigned narrow =
      std::min<unsigned>(width, random.oneIn(4) ? random.between(1, width)
                                                : random.pick({8U, 16U, 24U, 32U, 64U, width}));
  auto widen = [&](const APInt &value) {
    return random.oneIn(2) ? value.sextOrTrunc(width) : value.zextOrTrunc(width);
  };
  switch (random.below(10)) {
  case 0:
    return number(static_cast<int64_t>(random.below(80)) - 8);
  case 1:
  case 2:
    return near(widen(integer(narrow, Flavour::Extreme)));
  case 3:
  case 4:
    if (survey.integers.empty())
      return noise(width);
    return near(widen(random.pick(survey.integers)) * (random.oneIn(6) ? number(-1) : number(1)));
  case 5:
    return widen(noise(narrow));
  case 6: {
    APInt bytes(llvm::alignTo(width, 8), 0);
    for (unsigned low = 0; low < width; low += 8)
      bytes.insertBits(random.pick<uint64_t>({0, 0xFF, 0x80, 0x7F, 1, random.below(256)}), low, 8);
    return bytes.trunc(width);
  }
  case 7: {
    APInt size = noise(narrow).lshr(random.below(narrow) / 2).zext(width);
    size = nearTie(size, std::max(size.getActiveBits(), 1U) - 1);
    return random.oneIn(3) ? -size : size;
  }
  default:
    return noise(width);
  }
}

APInt ValuePicker::real(const llvm::fltSemantics &format, Flavour flavour) {
  auto number = [&](double value) { return convert(APFloat(value), format); };
  auto eitherSign = [&](const APFloat &value) {
    return (random.oneIn(2) ? value : -value).bitcastToAPInt();
  };
  if (flavour == Flavour::Small)
    return eitherSign(
        number(random.oneIn(8) ? 0 : random.below(17) / (random.oneIn(3) ? 4.0 : 1.0)));
  if (flavour == Flavour::Extreme) {
    switch (random.below(10)) {
    case 0:
      return eitherSign(APFloat::getInf(format));
    case 1:
      return eitherSign(APFloat::getQNaN(format));
    case 2:
      return eitherSign(APFloat::getLargest(format));
    case 3:
      return eitherSign(APFloat::getSmallest(format));
    case 4:
      return eitherSign(APFloat::getSmallestNormalized(format));
    default:
      return eitherSign(number(random.pick({0, 0, 0, 1, 1})));
    }
  }
  unsigned width = APFloat::getSizeInBits(format);
  switch (random.below(10)) {
  case 0:
    return real(format, Flavour::Small);
  case 1:
    return near(real(format, Flavour::Extreme));
  case 2:
    // Where conversions to integers and to narrower formats turn.
    return near(
        eitherSign(number(std::ldexp(1, random.pick({-149, -126, -25, -24, -14, -1, 7, 8, 15, 16,
                                                     23, 24, 31, 32, 52, 53, 63, 64, 128})) -
                          random.pick({0.0, 0.0, 0.5, 1.0}))));
  case 3:
    if (survey.reals.empty())
      return near(eitherSign(number(random.below(300) + 0.5)));
    return near(eitherSign(convert(random.pick(survey.reals), format)));
  case 4:
  case 5:
    return integer(width, Flavour::Varied);
  default: {
    int exponent = random.oneIn(3) ? static_cast<int>(random.below(72)) - 28
                                   : static_cast<int>(random.below(12)) - 4;
    APInt bits = eitherSign(
        number(std::ldexp(1, std::min(exponent, APFloat::semanticsMaxExponent(format)))));
    unsigned digits = APFloat::semanticsPrecision(format) - 1;
    bits.insertBits(noise(digits), 0);
    return random.oneIn(2) ? nearTie(bits, digits) : bits;
  }
  }
}

} // namespace lanefuzz::ir
