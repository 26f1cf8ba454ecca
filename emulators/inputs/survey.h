#pragma once

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>

#include <map>

namespace lanefuzz::ir {

/// What a function and all that it may call show of the inputs that matter to it.
struct Survey {
  explicit Survey(const llvm::Function &entry);

  /// A read of an argument's buffer.
  struct Read {
    const llvm::Instruction *instruction;
    llvm::Type *type;
    /// Nothing if it is not constant.
    std::optional<int64_t> offset;
  };

  llvm::SmallSetVector<const llvm::Function *, 4> functions;
  std::vector<llvm::APInt> integers;
  std::vector<llvm::APFloat> reals;
  /// For an argument or a read, bits that bring some comparison or switch to its turning point.
  std::map<const llvm::Value *, std::vector<llvm::APInt>> aims;
  /// By argument; under null, the reads whose buffer is not plain to see.
  std::map<const llvm::Value *, std::vector<Read>> reads;

  /// Whether lanes with the same arguments can still differ, or act on one another.
  bool tellsLanesApart = false;
  bool crossesLanes = false;
  bool multipliesMatrices = false;
  bool usesSharedVariables = false;

private:
  void visit(const llvm::Instruction &instruction);
  void visit(const llvm::Constant &constant);
  void aim(const llvm::Value *value, const llvm::APInt &wanted, unsigned depth);

  llvm::SetVector<const llvm::Constant *> constants;
};

} // namespace lanefuzz::ir
