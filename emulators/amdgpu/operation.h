#pragma once

#include "emulators/amdgpu/instruction.h"
#include "emulators/arithmetic.h"

namespace lanefuzz::amdgpu {

/// How an instruction reads or writes one operand.
struct Type {
  enum class Kind : uint8_t { Unsigned, Signed, Float, Flag };
  Kind kind = Kind::Unsigned;
  uint8_t bits = 32;
  arithmetic::Format format = arithmetic::Format::F32;
  /// Two 16-bit elements, which the operation takes apart itself.
  bool isPair = false;

  /// From a word such as `b32`, `i24`, `bf16`, `f16x2` or `flag`.
  static std::optional<Type> parse(llvm::StringRef word);
  bool isFloat() const { return kind == Kind::Float && !isPair; }
  bool isSigned() const { return kind == Kind::Signed && !isPair; }

  /// What an inline constant or literal expands to in an operand of this type.
  uint64_t expand(const Operand &constant) const;
};

/// What an operation sees of one lane.
struct Lane {
  /// The sources, after modifiers, extended to 64 bits as their types say.
  uint64_t a = 0, b = 0, c = 0;
  /// SCC, or the lane's bit of a mask: carry, condition or comparison. In and out.
  bool flag = false;
  unsigned id = 0;

  /// The type that ends the mnemonic, which is that of the main source.
  Type type;
  Type result;
  arithmetic::Mode mode;
  /// The whole MODE register.
  uint32_t modeBits = 0;
  /// A comparison's relations, a truth table, or one bit per source.
  unsigned variant = 0;

  arithmetic::Format format() const { return type.format; }
  unsigned bits() const { return type.bits; }
  bool isSigned() const { return type.isSigned(); }
};

enum Trait : unsigned {
  /// A scalar instruction sets SCC to whether the result is not 0.
  TestsResult = 1 << 0,
  /// The result's old value is the last source.
  Accumulates = 1 << 1,
  /// A vector instruction's last operand is the mask that `flag` comes from.
  ReadsFlag = 1 << 2,
  ReadsVcc = 1 << 3,
  /// A vector instruction's second operand takes `flag`. Any name with `_co_` has this too.
  WritesFlag = 1 << 4,
  /// The integer result is exact in 64 bits, so `clamp` can saturate it.
  Saturates = 1 << 5,
  /// A 16-bit result keeps the register's other half on gfx9 too, where older instructions clear
  /// it. Any instruction with three sources does.
  KeepsOtherHalf = 1 << 6,
  /// `op_sel_hi` says which sources are f16, and is the variant.
  Mixed = 1 << 7,
  /// `neg_lo` says which sources are signed, and is the variant.
  SignedByModifier = 1 << 8,
};

/// The meaning of the ALU instructions that `names` spells (see name_table.h), in every encoding.
struct Operation {
  const char *names;
  uint64_t (*compute)(Lane &);
  unsigned traits = 0;
  /// The types of the result and the sources; the last one repeats. `S` is the type that ends the
  /// mnemonic and `D` the one before it, or the same if there is only one. A `pk_` name with only
  /// one type runs once for each half of its operands.
  const char *types = "D S";
};

/// Each returns null for a name that it does not know.
const Operation *findIntegerOperation(llvm::StringRef name);
const Operation *findFloatOperation(llvm::StringRef name);
/// Also gives the variant.
const Operation *findComparison(llvm::StringRef name, unsigned &relations);
/// By its stem alone, such as `smin`. `a` is in memory, `b` is the data and `c` the second data.
const Operation *findAtomicOperation(llvm::StringRef stem);

/// The steps of a division, in float_division.cpp.
uint64_t divideScale(Lane &lane);
uint64_t divideFma(Lane &lane);
uint64_t divideFixup(Lane &lane);
/// A slice of 2 / pi, for reducing the argument of a sine.
uint64_t trigPreop(Lane &lane);

} // namespace lanefuzz::amdgpu
