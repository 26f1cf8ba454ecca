#pragma once

#include "fuzzers/programs/features.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace lanefuzz::programs {

using llvm::Constant;
using llvm::Type;
using llvm::Value;

struct Operation;

/// Both back ends number their address spaces alike.
enum Space : unsigned { Flat = 0, Global = 1, Shared = 3, ReadOnly = 4, Private = 5, Buffer = 7 };

/// A module being written, with the few types and operations that were drawn for it.
class Program {
public:
  Program(llvm::Module &module, const Case &flags, const Gpu &gpu, Features features,
          Random &random);

  bool has(Feature feature) const { return features.has(feature); }
  bool amdgpu() const { return gpu.backend == Backend::AMDGPU; }
  unsigned allocaSpace() const { return layout.getAllocaAddrSpace(); }
  uint64_t bytes(Type *type) const { return layout.getTypeStoreSize(type); }

  const Operation &operation();

  // types.cpp
  llvm::IntegerType *integer(unsigned bits) const;
  llvm::PointerType *pointer(unsigned space) const;
  llvm::IntegerType *integerType() { return random.pick(integers); }
  Type *floatType() { return random.pick(floats); }
  /// A width below `bits`, which is above 1.
  unsigned widthBelow(unsigned bits);
  unsigned vectorLength() { return random.pick(lengths); }
  Type *vectorOf(Type *element);
  /// The type itself or a vector of it.
  Type *shaped(Type *scalar);
  Type *scalarType();
  Type *aggregateType(unsigned depth = 0);
  /// Any type that holds no pointer.
  Type *anyType();
  /// Whether storing a value of the type defines every byte that it covers.
  bool isDense(Type *type) const;
  /// Whether it holds a vector whose elements lie closer than an array's would. Both back ends pass
  /// these wrongly and NVPTX stores them wrongly, so such uses are kept too rare to spoil many
  /// programs.
  bool isPacked(Type *type) const;

  // constants.cpp
  llvm::APInt integerBits(unsigned width);
  /// Mostly values at which instruction selection changes its mind.
  Constant *constant(Type *type);
  /// An integer or a vector of them, each from `low` to `high`.
  Constant *constantBetween(Type *type, uint64_t low, uint64_t high);
  /// The scalar, or a vector whose elements are all one draw or each their own.
  Constant *elementwise(Type *type, llvm::function_ref<Constant *(Type *)> scalar);

  llvm::Module &module;
  llvm::LLVMContext &context;
  const llvm::DataLayout &layout;
  const Case &flags;
  const Gpu &gpu;
  const Features features;
  Random &random;

private:
  void drawTypes();

  llvm::SmallVector<llvm::IntegerType *> integers;
  llvm::SmallVector<Type *> floats;
  llvm::SmallVector<unsigned> lengths;
  unsigned vectorPercent = 0;
  /// Each with the sum of the weights up to and including its own.
  std::vector<std::pair<unsigned, const Operation *>> operations;
};

} // namespace lanefuzz::programs
