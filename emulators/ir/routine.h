#pragma once

#include "emulators/ir/operation.h"

#include <unordered_map>

namespace lanefuzz::ir {

/// A decoded function. Its blocks are in reverse post-order.
struct Routine {
  const llvm::Function *function = nullptr;
  std::vector<Operand> parameters;
  std::vector<Step> steps;
  unsigned registerCount = 0;
};

/// Decodes a module's functions and constants when they are first needed, and gives its globals
/// their objects.
class Decoder {
public:
  Decoder(const llvm::Module &module, const Case &program, World &world);

  const Routine &routine(const llvm::Function &function);
  llvm::ArrayRef<Leaf> leaves(llvm::Type *type);
  /// The object of a variable or function.
  uint32_t objectOf(const llvm::GlobalObject &global) const { return objects.lookup(&global); }

private:
  using Slots = llvm::DenseMap<const llvm::Value *, unsigned>;

  Operand operand(const llvm::Value *value, const Slots &slots);
  void decode(const llvm::User &source, const Slots &slots, Step &step);
  Edge edge(const llvm::BasicBlock *from, const llvm::BasicBlock *to, const Slots &slots);
  const std::vector<Datum> &constant(const llvm::Constant *value);
  std::vector<Datum> evaluate(const llvm::Constant *value);
  void encode(const llvm::Constant *value, llvm::MutableArrayRef<Byte> bytes);

  World &world;
  FloatPolicy policy;
  llvm::DenseMap<const llvm::GlobalObject *, uint32_t> objects;
  std::unordered_map<const llvm::Function *, Routine> routines;
  std::unordered_map<const llvm::Constant *, std::vector<Datum>> constants;
  std::unordered_map<llvm::Type *, std::vector<Leaf>> layouts;
};

} // namespace lanefuzz::ir
