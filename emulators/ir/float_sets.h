#pragma once

#include "emulators/ir/operation.h"

#include <llvm/ADT/APFloat.h>

namespace lanefuzz::ir {

using Floats = llvm::ArrayRef<llvm::APFloat>;
using Rounding = llvm::RoundingMode;
constexpr Rounding toNearest = Rounding::NearestTiesToEven;

/// The ends of the ranges that a floating-point Datum covers, for each sign, with the zeros that
/// flushing or `nsz` add. A NaN is one corner, which signals if the Datum may.
struct Corners {
  Corners(const Datum &datum, const llvm::fltSemantics &format, const FloatRules &rules);

  /// Empty if it may be a NaN and may be a number.
  llvm::SmallVector<llvm::APFloat, 2> values;
  /// Whether `nnan` or `ninf` may make it poison.
  bool poison = false;
};

/// Any quiet NaN, or any NaN at all.
Datum anyNaN(const llvm::fltSemantics &format, bool maySignal = false);

/// A value whose bits are about to be seen. A NaN becomes any NaN: back ends that promote a type
/// change payloads even in a copy, and nobody counts that as a fault.
Datum forgetPayload(const Datum &datum, llvm::Type *type);

/// The result of an operation on the first `count` operands that, for given signs, rises or falls
/// with each of them, so that its values at the corners bound all others. It applies the element's
/// rules.
Datum monotone(const Element &element, unsigned count,
               llvm::function_ref<llvm::APFloat(Floats, Rounding)> operation);

/// The result of an operation that is only near `function`. It is unknown unless the operands are
/// exact and they and the result are far from the ends of the format's range.
Datum approximately(const Element &element, unsigned count,
                    llvm::function_ref<double(llvm::ArrayRef<double>)> function);

/// A result of which nothing is known, not even that it keeps `nnan` and `ninf`.
Datum unknownOrPoison(const Element &element);

/// Adds the zero that a denormal may become.
void allowFlush(Datum &datum, const llvm::fltSemantics &format, const FloatRules &rules);

/// Applies `nnan`, `ninf` and `nsz` to a value that is only passed on.
void constrain(Datum &datum, llvm::Type *type, const FloatRules &rules);

llvm::APFloat convert(llvm::APFloat value, const llvm::fltSemantics &format,
                      Rounding rounding = toNearest);
double toDouble(const llvm::APFloat &value);

} // namespace lanefuzz::ir
