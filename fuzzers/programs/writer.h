#pragma once

#include "fuzzers/programs/program.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/NoFolder.h>

namespace lanefuzz::programs {

/// Names carry what the mutator must know through a case's text.
namespace names {
/// Part of a guard: its result is in range for any inputs, as long as it is left as it is.
constexpr llvm::StringLiteral guard = "safe";
/// A value that is still partly poison.
constexpr llvm::StringLiteral partial = "part";
/// A pointer to results, which must not be read.
constexpr llvm::StringLiteral output = "out";
} // namespace names

/// Memory that holds defined bytes, aligned to `regionAlignment`.
struct Region {
  Value *base;
  uint64_t size;
  /// Only the running lane touches it. No lane writes to the other regions.
  bool writable;
  /// Whether it is a parameter that is passed by value.
  bool isCopy = false;

  unsigned space() const { return base->getType()->getPointerAddressSpace(); }
};

constexpr uint64_t regionAlignment = 16;
/// A lane's share of a buffer that all lanes are given.
constexpr uint64_t slotBytes = 64;
/// What any pointer argument points to.
constexpr uint64_t bufferBytes = 512;
constexpr unsigned maxLanes = 64;

struct Address {
  Value *pointer;
  llvm::Align align;
};

/// Who supplies a function's arguments, which decides what parameters it may gain.
enum class Role {
  /// The launch.
  Entry,
  /// A call that is not written yet. A pointer parameter gets one lane's `slotBytes`.
  Callee,
  /// Existing calls, so the parameters are fixed.
  Closed
};

/// Adds code in the middle of a function, from the values that are available there. The function
/// gains parameters as they are needed.
class Writer {
public:
  Writer(Program &program, llvm::Instruction &before, Role role);
  ~Writer();
  Writer(const Writer &) = delete;
  Writer &operator=(const Writer &) = delete;

  bool has(Feature feature) const { return program.has(feature); }
  bool inKernel() const;
  bool inShader() const;
  /// In a shader that never returns, but may jump to another.
  bool inChain() const;

  /// Writes this many random operations; one that nests others shares the count with them.
  void write(unsigned count);
  /// Offers the value to later operations.
  Value *add(Value *value);
  /// Values from `pool[from]` on that nothing uses yet.
  llvm::SmallVector<Value *> unused(size_t from = 0) const;
  /// Gives the function its new parameters, and makes it return `result`, if any, from the current
  /// block. Returns its replacement; the writer is then spent.
  llvm::Function &finish(Value *result = nullptr);

  // operands.cpp
  /// An available value whose type fits, mostly a recent or unused one; null if there is none.
  Value *find(llvm::function_ref<bool(Type *)> fits);
  /// Not a constant, if the function has any inputs.
  Value *variable(Type *type);
  /// A variable or a constant.
  Value *operand(Type *type);
  /// A value that nothing else has used: an argument or a load.
  Value *input(Type *type);
  /// A value that is the same in all lanes: an argument in scalar registers, or else a constant.
  Value *uniform(Type *type);
  Value *anyValue();
  /// A scalar or a vector.
  Value *anyInteger();
  Value *anyFloat();
  Value *anyVector();
  /// `i1`, or a vector of them as long as `shape`.
  Value *condition(Type *shape = nullptr);
  /// The value's bits as another type; neither is an aggregate.
  Value *reinterpret(Value *value, Type *type);
  /// A value of the same type that depends on both.
  Value *mix(Value *a, Value *b);
  Value *laneId();

  // guards.cpp
  Value *guard(Value *value);
  /// An integer of the type that is below `bound`, read as unsigned.
  Value *below(Type *type, uint64_t bound);
  /// An integer that extends one of `bits` bits.
  Value *narrow(Type *type, unsigned bits, bool isSigned);
  /// Makes `divisor` fit to divide `dividend` by.
  Value *safeDivisor(Value *dividend, Value *divisor, bool isSigned);

  // regions.cpp
  /// Nothing if the function cannot have a region of this size.
  std::optional<Region> region(uint64_t size, bool writable);
  std::optional<Region> argumentRegion(unsigned space, bool writable);
  Region stackRegion(uint64_t size);
  /// A new variable in AMDGPU's LDS; null outside a kernel, or if the module has many.
  llvm::GlobalVariable *sharedVariable(Type *type);
  /// A region for results, which nothing reads.
  std::optional<Region> outputRegion();
  /// The pointer as a generic one.
  Value *flat(Value *pointer);
  /// Finds again the regions that an earlier writer made.
  void adoptRegion(Value *value);
  /// Where `size` bytes lie within the region, at a multiple of `align`.
  Address address(const Region &region, uint64_t size, llvm::Align align);
  Value *offset(Value *pointer, uint64_t bytes);
  /// Stores the value where nothing overwrites it.
  void output(Value *value);

  /// A new parameter, or null if the function cannot gain one.
  llvm::Argument *parameter(Type *type, const llvm::Twine &name,
                            llvm::ArrayRef<llvm::Attribute> attributes = {});
  /// Until the result is destroyed, code goes to the function's start.
  [[nodiscard]] std::unique_ptr<llvm::IRBuilderBase::InsertPointGuard> atEntry();

  Program &program;
  Random &random;
  llvm::Function &function;
  const Role role;
  llvm::IRBuilder<llvm::NoFolder> ir;
  /// Instructions whose values are available here, oldest first.
  std::vector<Value *> pool;
  /// Values that are available everywhere.
  std::vector<Value *> inputs;
  /// Operations that `write` still owes.
  unsigned budget = 0;
  /// How many branches and loops surround this point.
  unsigned depth = 0;
  /// Whether all lanes of the launch come here together.
  bool converged = false;
  /// Whether the function is new, so that its return type is still open.
  bool fresh = false;

private:
  std::optional<Region> byValueRegion(uint64_t size, bool writable);
  std::optional<Region> sharedRegion();
  Value *loadUniform(Type *type);
  llvm::ArrayType *arrayOfSize(uint64_t size);

  std::vector<Region> regions;
  std::optional<Region> results;
  std::optional<Region> uniformTable;
  uint64_t resultBytes = 0;
  llvm::Instruction *lane = nullptr;
  std::vector<std::pair<llvm::Argument *, llvm::AttributeSet>> parameters;
};

/// Whether operations may take a value of this type: numbers, and vectors and aggregates of them.
bool isData(Type *type);
/// Half, bfloat, float or double, or a vector of them. Wider types need a runtime library.
bool isFloat(Type *type);
/// 1 for a scalar.
unsigned elementCount(Type *type);
/// Of a struct or array.
unsigned memberCount(Type *type);

} // namespace lanefuzz::programs
