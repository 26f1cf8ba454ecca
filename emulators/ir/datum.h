#pragma once

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/Twine.h>

#include <string>

namespace lanefuzz::ir {

/// The values that the IR allows for one integer, floating-point number or pointer. The set may be
/// too large, which hides a fault, but never too small, which would invent one.
struct Datum {
  /// Zero where `loose` is set.
  llvm::APInt bits;
  /// Set for each bit that may be 0 or 1.
  llvm::APInt loose;
  /// The object that a pointer may reach; 0 for none.
  uint32_t object = 0;
  /// It may be poison. All its bits are then loose.
  bool poison = false;
  /// Its loose bits may come from `undef` or from memory that nothing wrote.
  bool undef = false;
  /// It is some NaN, even if the bits alone would allow an infinity.
  bool nan = false;

  static Datum of(llvm::APInt bits) {
    llvm::APInt none(bits.getBitWidth(), 0);
    return {std::move(bits), std::move(none)};
  }
  static Datum of(unsigned width, uint64_t value) {
    return of(llvm::APInt(width, value, /*isSigned=*/false, /*implicitTrunc=*/true));
  }
  static Datum partly(const llvm::APInt &bits, const llvm::APInt &loose) {
    return {bits & ~loose, loose};
  }
  static Datum unknown(unsigned width) {
    return {llvm::APInt(width, 0), llvm::APInt::getAllOnes(width)};
  }
  static Datum undefined(unsigned width) {
    Datum datum = unknown(width);
    datum.undef = true;
    return datum;
  }
  static Datum poisoned(unsigned width) {
    Datum datum = undefined(width);
    datum.poison = true;
    return datum;
  }
  /// Every number from `low` to `high`: the bits below their common prefix are loose.
  static Datum between(const llvm::APInt &low, const llvm::APInt &high) {
    return partly(low, llvm::APInt::getLowBitsSet(low.getBitWidth(), (low ^ high).getActiveBits()));
  }
  static Datum either(const Datum &a, const Datum &b) {
    if (a.poison || b.poison)
      return poisoned(a.width());
    Datum datum = a.object == b.object ? partly(a.bits, a.loose | b.loose | (a.bits ^ b.bits))
                                       : unknown(a.width());
    datum.object = datum.exact() ? a.object : 0;
    datum.undef = a.undef || b.undef;
    datum.nan = a.nan && b.nan;
    return datum;
  }

  unsigned width() const { return bits.getBitWidth(); }
  bool exact() const { return loose.isZero(); }
  /// The greatest value, read as unsigned; `bits` is the least.
  llvm::APInt greatest() const { return bits | loose; }
};

/// Thrown to end a lane whose input cannot be compared.
struct Stop {
  enum Kind {
    UndefinedBehaviour,
    /// A value that the IR leaves open decides what happens next.
    Undetermined,
    /// The result depends on the order or grouping of lanes; one lane alone may do.
    Race,
    OutOfSteps,
    /// The interpreter does not know the construct.
    Unsupported
  };
  Kind kind;
  std::string reason;
};

[[noreturn]] inline void stop(Stop::Kind kind, const llvm::Twine &reason) {
  throw Stop{kind, reason.str()};
}

/// The bits of a value that steers execution, such as a condition or an address.
inline const llvm::APInt &decided(const Datum &datum, const char *role) {
  if (datum.exact())
    return datum.bits;
  if (datum.undef)
    stop(Stop::UndefinedBehaviour, llvm::Twine(role) + " is poison or undef");
  stop(Stop::Undetermined, llvm::Twine(role) + " is not determined");
}

} // namespace lanefuzz::ir
