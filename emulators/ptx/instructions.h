#pragma once

#include "emulators/ptx/module.h"

namespace lanefuzz::ptx {

class Warp;
/// Bit n stands for lane n.
using LaneMask = uint32_t;

struct Value {
  uint64_t bits = 0;
  /// Set for each bit that comes from something never written. Such bits hold noise.
  uint64_t undefined = 0;

  Value extended(unsigned from, bool isSigned) const {
    return {arithmetic::extend(bits, from, isSigned),
            arithmetic::extend(undefined, from, isSigned)};
  }
  Value field(unsigned offset, unsigned length) const {
    return Value{bits >> offset, undefined >> offset}.extended(length, false);
  }
  /// Into bits that are still zero.
  void insert(Value part, unsigned offset, unsigned length) {
    part = part.extended(length, false);
    bits |= part.bits << offset;
    undefined |= part.undefined << offset;
  }
};

/// One element of each source operand, extended to 64 bits as its type says.
struct Inputs {
  uint64_t a = 0, b = 0, c = 0, d = 0;
  const Instruction &instruction;
  unsigned bits = instruction.type.bits;
  bool isSigned = instruction.type.isSigned();
  arithmetic::Format format = instruction.type.format;
  arithmetic::Mode mode = instruction.mode;
  /// Set by an operation whose result the ISA leaves open.
  mutable bool unspecified = false;
};

using Execute = void (*)(Warp &warp, const Instruction &instruction, LaneMask lanes);
using Compute = uint64_t (*)(const Inputs &x);
/// Which bits of the result are undefined, given which bits of the inputs are. It is called only
/// if some are.
using Track = uint64_t (*)(Compute compute, const Inputs &x, const Inputs &undefined);

/// One row of an instruction table.
struct Definition {
  /// The mnemonic without types and without the modifiers that `decode` knows.
  llvm::StringRef name;
  /// A mask of the Type::Kind that the last type may have.
  unsigned kinds = 0;
  /// A mask of the Modifier that it may have.
  unsigned modifiers = 0;
  /// For an instruction that computes each element from the same element of its sources: a letter
  /// for the result and for each source. `T` has the last type, `F` the first, `W` is twice as wide
  /// as `T`, `U` is .u32 and `P` a predicate.
  llvm::StringRef signature;
  Compute compute = nullptr;
  /// Null if one undefined bit spoils the whole element.
  Track track = nullptr;
  /// For any other instruction.
  Execute execute = nullptr;
  /// If set, a lane waits here until the lanes that this names have come to the same kind of
  /// instruction. `execute` then gets them all, and each may be at an instruction of its own.
  LaneMask (*members)(Warp &warp, const Instruction &instruction, unsigned lane) = nullptr;
};

constexpr unsigned integers = Type::Unsigned | Type::Signed;
constexpr unsigned anyType = ~0U;

/// A row for an instruction that is not element-wise.
constexpr Definition action(llvm::StringRef name, Execute execute, unsigned modifiers = 0,
                            unsigned kinds = anyType) {
  return {.name = name, .kinds = kinds, .modifiers = modifiers, .execute = execute};
}

llvm::ArrayRef<Definition> integerInstructions();
llvm::ArrayRef<Definition> floatInstructions();
llvm::ArrayRef<Definition> conversionInstructions();
llvm::ArrayRef<Definition> memoryInstructions();
llvm::ArrayRef<Definition> controlInstructions();
llvm::ArrayRef<Definition> warpInstructions();

Opcode decode(llvm::StringRef mnemonic);
/// Moves on to a later row of the same name if the instruction has more sources than its row.
void fitToOperands(Instruction &instruction);
/// Both take a name without its dot.
std::optional<Type> findType(llvm::StringRef name);
std::optional<StateSpace> findStateSpace(llvm::StringRef name);

} // namespace lanefuzz::ptx
