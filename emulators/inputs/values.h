#pragma once

#include "core/random.h"
#include "emulators/inputs/survey.h"

namespace lanefuzz::ir {

enum class Flavour {
  /// Boundaries, the function's constants and their neighbours, bit patterns and noise.
  Varied,
  /// Only the few most extreme values, so that each pair of them soon meets.
  Extreme,
  /// Counts and indices that stay in bounds, and floats whose sums and products are exact.
  Small
};

/// Makes up the numbers of one lane's input.
class ValuePicker {
public:
  ValuePicker(const Survey &survey, Random &random) : survey(survey), random(random) {}

  /// The bits of an integer or floating-point number. `use` is the argument or read that gets it.
  llvm::APInt pick(llvm::Type *type, Flavour flavour, const llvm::Value *use = nullptr);

private:
  llvm::APInt integer(unsigned width, Flavour flavour);
  llvm::APInt real(const llvm::fltSemantics &format, Flavour flavour);
  llvm::APInt noise(unsigned width);
  llvm::APInt near(const llvm::APInt &value);
  /// Moves a number whose leading digit is at bit `leading` to where a narrower format must round
  /// a tie, or next to it: there, rounding twice differs from rounding once.
  llvm::APInt nearTie(llvm::APInt digits, unsigned leading);

  const Survey &survey;
  Random &random;
  /// The last few, of which a later one may be a neighbour.
  llvm::SmallVector<llvm::APInt, 4> recent;
};

} // namespace lanefuzz::ir
