#pragma once

#include "emulators/arithmetic.h"
#include "emulators/machine.h"

#include <optional>

/// A PTX module, decoded once so that running it looks up no names.
namespace lanefuzz::ptx {

/// Ends a load or a run early.
struct Stop {
  Outcome::Status status;
  std::string detail;
};

[[noreturn]] inline void fault(const llvm::Twine &what) {
  throw Stop{Outcome::Status::Faulted, what.str()};
}

[[noreturn]] inline void unmodelled(const llvm::Twine &name) {
  throw Stop{Outcome::Status::Unmodelled, name.str()};
}

struct Type {
  /// Each kind is a bit, so that an instruction can name several. Narrow is a float format that
  /// only `cvt` knows.
  enum Kind : uint8_t {
    None = 1,
    Predicate = 2,
    Unsigned = 4,
    Signed = 8,
    Float = 16,
    Narrow = 32
  };
  Kind kind = None;
  /// Of one element.
  uint8_t bits = 0;
  uint8_t elements = 1;
  arithmetic::Format format = arithmetic::Format::F32;
  llvm::APFloat::Semantics narrowFormat = llvm::APFloat::S_IEEEsingle;

  bool isSigned() const { return kind == Signed; }
  unsigned totalBits() const { return bits * elements; }
};

enum class StateSpace : uint8_t { Generic, Global, Const, Shared, Local, Param };

/// Its value is that of its kind and index, plus `constant`.
struct Operand {
  enum class Kind : uint8_t {
    Constant,
    /// `index` is a slot of the frame. A 128-bit register takes two.
    Register,
    /// The address of a parameter or local variable, `index` bytes into the frame.
    FrameVariable,
    Variable,
    Function,
    Label,
    SpecialRegister,
    Sink
  };
  Kind kind = Kind::Constant;
  /// The state space of a variable.
  StateSpace space = StateSpace::Generic;
  /// A predicate written with `!`.
  bool negated = false;
  uint32_t index = 0;
  /// Bits of a register; bytes of a frame variable.
  uint32_t size = 0;
  uint64_t constant = 0;
};

/// The kinds of modifier that change what an instruction does.
enum Modifier : uint16_t {
  Ftz = 1 << 0,
  Sat = 1 << 1,
  Relu = 1 << 2,
  PropagateNaN = 1 << 3,
  Abs = 1 << 4,
  XorSign = 1 << 5,
  SatFinite = 1 << 6,
  Rounding = 1 << 7,
  IntegerRounding = 1 << 8,
  InSpace = 1 << 9,
  Vector = 1 << 10,
  Comparison = 1 << 11,
  SecondType = 1 << 12,
};

struct Definition;

/// What a mnemonic such as `cvt.rn.ftz.f32.s32` says.
struct Opcode {
  llvm::StringRef mnemonic;
  /// Null if the instruction is not modelled.
  const Definition *definition = nullptr;
  /// What `atom`, `red` or `redux` applies; for any other instruction, its own definition.
  const Definition *operation = nullptr;
  /// The first and last type that it names, which are often one and the same.
  Type resultType, type;
  uint16_t modifiers = 0;
  arithmetic::Mode mode;
  StateSpace space = StateSpace::Generic;
  uint8_t vectorLength = 1;
  /// A mask of arithmetic::Relation.
  uint8_t relations = 0;

  bool has(Modifier modifier) const { return modifiers & modifier; }
};

struct Instruction : Opcode {
  std::optional<Operand> guard;
  /// In the order written, with lists such as `{a, b}`, `(a, b)` and `a|b` flattened.
  llvm::SmallVector<Operand, 4> operands;
  /// The length of the first list; for `call`, the number of results.
  unsigned firstListLength = 0;

  const Operand &operand(size_t index) const {
    if (index >= operands.size())
      unmodelled(mnemonic);
    return operands[index];
  }
};

struct Function {
  llvm::StringRef name;
  /// Its place in the module, or its aliasee's.
  uint32_t identity = 0;
  bool isKernel = false;
  /// Its first instruction, if it has a body.
  std::optional<uint32_t> entry;
  std::vector<Operand> results, parameters;
  uint32_t registerSlots = 0;
  uint32_t frameSize = 0;
  uint32_t frameAlignment = 16;
};

/// A variable that outlives calls.
struct Variable {
  /// Bytes of an address that the initializer holds.
  struct Relocation {
    uint64_t offset = 0;
    unsigned size = 0;
    Operand target;
    bool generic = false;
    /// Applied by `mask()`.
    unsigned shift = 0;
  };
  llvm::StringRef name;
  StateSpace space = StateSpace::Global;
  uint64_t size = 0;
  uint64_t alignment = 1;
  bool isExternal = false;
  /// May be shorter than the variable.
  std::vector<uint8_t> initializer;
  std::vector<Relocation> relocations;
};

/// Its names point into the text that it was parsed from.
struct Module {
  std::vector<Instruction> instructions;
  /// The instruction that each label stands before.
  std::vector<uint32_t> labels;
  std::vector<Function> functions;
  llvm::StringMap<uint32_t> functionsByName;
  std::vector<Variable> variables;
};

/// Throws Stop for text that is not PTX as LLVM writes it. An instruction that is not understood
/// stops only a run that reaches it.
Module parse(llvm::StringRef text);

} // namespace lanefuzz::ptx
