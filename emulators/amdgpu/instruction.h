#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <optional>

namespace lanefuzz::amdgpu {

/// Scalar registers with names, by their encoding on gfx10. The last two encode nothing there.
enum : uint16_t { Vcc = 106, FirstTrapTemporary = 108, M0 = 124, Exec = 126, FlatScratch = 128 };
/// AGPRs follow the VGPRs in one file.
constexpr unsigned firstAgpr = 256;

struct Operand {
  enum class Kind : uint8_t {
    /// `off` or `null`: reads as 0 and drops writes.
    None,
    Scalar,
    Vector,
    Scc,
    /// An inline integer or an aperture: `value` is right for all 64 bits.
    Integer,
    /// An inline float: `value` is a double, which the operand's type rounds.
    Real,
    /// Up to 32 bits, which the operand's type widens.
    Literal,
    /// Such as `hwreg(...)`: only `text` says what it is.
    Other
  };
  Kind kind = Kind::None;
  uint16_t index = 0;
  uint16_t count = 0;
  /// The upper 16 bits of a register.
  bool high = false;
  bool negate = false;
  bool absolute = false;
  bool signExtend = false;
  uint64_t value = 0;
  llvm::StringRef text;

  static Operand scalar(uint16_t index) { return {Kind::Scalar, index, 1}; }
  bool isRegister() const { return kind == Kind::Scalar || kind == Kind::Vector; }
};

/// One instruction as LLVM prints it. It points into the text that it was parsed from.
class Instruction {
public:
  explicit Instruction(llvm::StringRef text);

  /// Without the suffix that names an encoding, and without `dual_`.
  std::string name;
  /// Half of a VOPD pair.
  bool dual = false;
  llvm::SmallVector<Operand, 6> operands;
  /// The first 32 bits of the encoding.
  uint32_t firstWord = 0;

  /// Stops as unmodelled unless there is one, of a kind that holds a value.
  const Operand &operand(unsigned index) const;

  /// The text after `modifier:`, or empty for a bare flag. Asking marks the modifier as understood.
  std::optional<llvm::StringRef> modifier(llvm::StringRef key);
  bool has(llvm::StringRef key) { return modifier(key).has_value(); }
  int64_t number(llvm::StringRef key, int64_t otherwise = 0);
  /// `[1,2,3]`; empty if the modifier is absent.
  llvm::SmallVector<unsigned, 8> list(llvm::StringRef key);
  /// A list of zeros and ones, with its first entry in bit 0.
  unsigned bits(llvm::StringRef key, unsigned otherwise = 0);

  /// Stops as unmodelled if a modifier was never asked for, so that none is ignored by accident.
  void requireUnderstood() const;

private:
  struct Modifier {
    llvm::StringRef key;
    llvm::StringRef value;
    bool understood = false;
  };
  llvm::SmallVector<Modifier, 6> modifiers;
};

/// The comma-separated parts of `name(a, b, c)`.
llvm::SmallVector<llvm::StringRef, 6> argumentsOf(llvm::StringRef call);

} // namespace lanefuzz::amdgpu
