#pragma once

#include "emulators/ir/float_rules.h"
#include "emulators/ir/heap.h"

#include <llvm/IR/Operator.h>

#include <map>

namespace lanefuzz::ir {

struct Meaning;
struct Routine;

/// Where a value's scalars are: among the constants, or in a frame's registers.
struct Operand {
  const Datum *constant = nullptr;
  unsigned slot = 0;
  unsigned count = 0;
  /// The type, or a vector's element type.
  llvm::Type *type = nullptr;
};

/// A jump to a block, with the copies that its phis stand for.
struct Edge {
  unsigned target = 0;
  struct Copy {
    Operand from;
    unsigned to;
    FloatRules rules;
  };
  std::vector<Copy> copies;
};

/// An instruction or constant expression, decoded once for all lanes and inputs.
struct Step {
  const llvm::User *source = nullptr;
  unsigned opcode = 0;
  /// Null for jumps, returns and calls of functions.
  const Meaning *meaning = nullptr;
  /// Why it cannot run; empty if it can.
  std::string obstacle;
  /// Of a call, only the arguments, and then the callee unless it is an intrinsic.
  llvm::SmallVector<Operand, 3> operands;
  Operand result;
  /// The result's scalars or, for a store or return, the value's.
  llvm::ArrayRef<Leaf> leaves;
  /// The length of the result, or of its first field if it is a pair such as `frexp` gives.
  unsigned elements = 1;
  /// A bound on the machine instructions that it needs, up to a constant factor.
  unsigned work = 1;
  /// Whether attributes or metadata promise something of its operands or result.
  bool promises = false;
  FloatRules rules;
  std::vector<Edge> edges;

  const llvm::Instruction &instruction() const { return *llvm::cast<llvm::Instruction>(source); }
};

/// One call in progress.
struct Frame {
  const Routine *routine = nullptr;
  unsigned next = 0;
  /// Its first register in the lane's.
  size_t base = 0;
  /// Objects with a higher number were made during this call.
  uint32_t lastOuterObject = 0;
  llvm::SmallVector<uint32_t, 4> stackObjects;
};

/// A 32-bit word of an input buffer.
struct InputWord {
  /// The buffer's place among the trial's.
  unsigned buffer;
  uint64_t offset;
  auto operator<=>(const InputWord &) const = default;
};

struct Lane {
  unsigned id = 0;
  std::vector<Datum> registers;
  std::vector<Frame> frames;
  uint64_t steps = 0;
  /// A hash of the jumps taken; lanes with the same one have never parted.
  uint64_t path = 0;
  /// Whether it did arithmetic on poison or undef, which emitted code may do in any way.
  bool usedUndefined = false;
  /// The first few that it read, which a report shows as its input.
  std::vector<InputWord> wordsRead;
};

/// What the lanes of one run share.
struct World {
  Backend backend;
  const llvm::DataLayout &layout;
  unsigned waveSize;
  /// As `Gpu::generation`; 0 if the CPU is not known.
  unsigned generation;
  Heap heap;
  unsigned lanes = 1;
  /// Whether lanes were seen to update memory in an order that the program can observe.
  bool atomicOrderShows = false;
  /// Whether the first weak `cmpxchg` that could succeed fails.
  bool failWeakExchange = false;
  unsigned weakExchanges = 0;
  /// What each operand that must be the same in all lanes has been so far.
  std::map<const Operand *, llvm::SmallVector<llvm::APInt, 1>> uniformValues;

  PointerKind kindOf(const llvm::Type *pointer) const {
    return PointerKind::of(backend, pointer->getPointerAddressSpace());
  }
};

/// One lane's run of one step.
struct Operation {
  World &world;
  Lane &lane;
  const Step &step;
  Datum *registers;

  llvm::ArrayRef<Datum> valuesOf(const Operand &operand) const {
    return {operand.constant ? operand.constant : registers + operand.slot, operand.count};
  }
  llvm::ArrayRef<Datum> operator[](unsigned index) const { return valuesOf(step.operands[index]); }
  /// A scalar operand that must be exact.
  uint64_t number(unsigned index) const {
    return decided((*this)[index][0], "an operand").getLimitedValue();
  }
  llvm::MutableArrayRef<Datum> result() const {
    return {registers + step.result.slot, step.result.count};
  }
  void give(uint64_t value) const { result()[0] = Datum::of(step.leaves[0].width, value); }
  int variant() const;
  /// The called intrinsic's name without its types.
  llvm::StringRef intrinsicName() const {
    return llvm::Intrinsic::getBaseName(llvm::cast<llvm::CallBase>(step.source)->getIntrinsicID());
  }

  /// The bytes behind a pointer. Stops if the access is undefined or races.
  llvm::MutableArrayRef<Byte> access(const Datum &pointer, const llvm::Type *pointerType,
                                     uint64_t size, llvm::Align alignment, Access access) const;
  /// Stops as a Race unless the operand has had one value in all lanes.
  void requireUniform(unsigned index) const;
};

/// One element of an operation that treats a vector's elements alike. No operand is poison.
struct Element {
  const Operation &operation;
  llvm::ArrayRef<const Datum *> operands;
  const FloatRules &rules;
  /// The result's type and width.
  llvm::Type *type;
  unsigned width;
  /// Which field of a pair is wanted.
  unsigned field = 0;

  const Datum &operator[](unsigned index) const { return *operands[index]; }
  const llvm::APInt &bits(unsigned index) const { return operands[index]->bits; }
  uint64_t number(unsigned index) const { return bits(index).getLimitedValue(); }
  llvm::Type *typeOf(unsigned index) const { return operation.step.operands[index].type; }
  const llvm::User &source() const { return *operation.step.source; }
  int variant() const { return operation.variant(); }
  bool exact() const {
    return llvm::all_of(operands, [](const Datum *operand) { return operand->exact(); });
  }
  /// The low bits of a number, as wide as the result.
  llvm::APInt wrap(uint64_t value) const { return llvm::APInt(64, value).zextOrTrunc(width); }
  Datum unknown() const { return Datum::unknown(width); }
  Datum poison() const { return Datum::poisoned(width); }
};

/// What an instruction or intrinsic does: one row of a table. The kind of function says how it is
/// called.
struct Meaning {
  /// Element by element, on exact operands; others give an unknown result.
  using Exact = llvm::APInt (*)(const Element &);
  /// Element by element, on operands that may have loose bits.
  using Elementwise = Datum (*)(const Element &);
  /// Once, on whole operands that may be poison.
  using Whole = void (*)(const Operation &);
  /// Once for the lanes that reach it together, in ascending order.
  using Together = void (*)(llvm::ArrayRef<Operation>);

  /// An opcode's name, or an intrinsic's without its types. `variant` lets rows share a function.
  Meaning(const char *name, Exact run, int variant = 0)
      : name(name), exact(run), variant(variant) {}
  Meaning(const char *name, Elementwise run, int variant = 0)
      : name(name), elementwise(run), variant(variant) {}
  Meaning(const char *name, Whole run, int variant = 0)
      : name(name), whole(run), variant(variant) {}
  Meaning(const char *name, Together run, int variant = 0)
      : name(name), together(run), variant(variant) {}

  /// The row of another table that has the name `original`, under a new name.
  static Meaning like(const char *name, llvm::ArrayRef<Meaning> table, llvm::StringRef original);

  const char *name;
  Exact exact = nullptr;
  Elementwise elementwise = nullptr;
  Whole whole = nullptr;
  Together together = nullptr;
  int variant;
};

inline int Operation::variant() const { return step.meaning->variant; }

inline void nothing(const Operation &) {}

/// The tables, one to a file.
llvm::ArrayRef<Meaning> integerMeanings();
llvm::ArrayRef<Meaning> fixedPointMeanings();
llvm::ArrayRef<Meaning> floatMeanings();
llvm::ArrayRef<Meaning> vectorMeanings();
llvm::ArrayRef<Meaning> pointerMeanings();
llvm::ArrayRef<Meaning> memoryMeanings();
llvm::ArrayRef<Meaning> amdgpuMeanings();
llvm::ArrayRef<Meaning> amdgpuDispatchMeanings();
llvm::ArrayRef<Meaning> amdgpuWaveMeanings();
llvm::ArrayRef<Meaning> mfmaMeanings();
llvm::ArrayRef<Meaning> nvvmWarpMeanings();
llvm::ArrayRef<Meaning> nvvmMeanings();

/// A pointer to a new stack object, which lasts until the lane's present call returns.
Datum pushObject(World &world, Lane &lane, Object object, llvm::Type *pointerType);

/// Null if no table has the name.
const Meaning *findMeaning(llvm::StringRef name);

/// Runs a step whose meaning is not of the Together kind.
void perform(const Operation &operation);

/// Another operation's meaning on scalars of one type, as reductions and atomics need it.
Datum combine(const Operation &operation, llvm::StringRef name, llvm::Type *type,
              llvm::ArrayRef<const Datum *> operands, const FloatRules &rules = {});

} // namespace lanefuzz::ir
