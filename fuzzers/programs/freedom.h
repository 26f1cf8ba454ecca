#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Module.h>

namespace lanefuzz::programs {

/// Which parts of a module may change with no risk of undefined behaviour. A value is pinned if it
/// can reach an address, a divisor, a branch or the like, except through one of our guards.
class Freedom {
public:
  explicit Freedom(const llvm::Module &module);

  /// Whether any value of its type would do in its place, at all its uses at once.
  bool isFree(const llvm::Value &value) const;
  /// Whether any value would do for this one use.
  bool isFree(const llvm::Use &use) const;
  /// Whether the instruction may be skipped or repeated, its result aside.
  bool isOptional(const llvm::Instruction &instruction) const;

private:
  bool toleratesAnyValue(const llvm::Use &use) const;
  bool callTolerates(const llvm::Use &use) const;

  llvm::DenseSet<const llvm::Value *> pinned;
  /// Something pinned is read from memory, so no store may change.
  bool memoryPinned = false;
  /// Something pinned is a call's result, so no returned value may change.
  bool resultsPinned = false;
};

/// Whether the value may be poison or depend on an address, and is for its present users only.
bool isPartial(const llvm::Value &value);

/// Whether the result may be poison, or depend on the order of lanes, in a well-defined program.
/// `doubtful` holds the earlier instructions for which that is so.
bool isDoubtful(const llvm::Instruction &instruction,
                const llvm::DenseSet<const llvm::Value *> &doubtful);

} // namespace lanefuzz::programs
