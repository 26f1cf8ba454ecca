#pragma once

#include "fuzzers/programs/writer.h"

namespace lanefuzz::programs {

/// How deeply branches and loops nest.
constexpr unsigned maxDepth = 3;

/// Moves the code from the insertion point on to a new block, which the old one then branches to.
/// The insertion point is that branch.
llvm::BasicBlock *splitHere(Writer &w, const char *name);

/// Replaces the terminator of the current block.
void terminate(Writer &w, llvm::Instruction *terminator);

/// A new block that only branches to `next`.
llvm::BasicBlock *blockBefore(llvm::BasicBlock *next, const char *name);

/// Writes a few operations, one level deeper.
void writeNested(Writer &w);

/// A loop that runs at least once and at most eight times.
struct Loop {
  llvm::PHINode *counter;
  Value *lastCount;
  llvm::SmallVector<llvm::PHINode *> carried;
};

/// Starts a loop at the insertion point, with a phi for each of `starts`. If `uniform`, all lanes
/// run it equally often.
Loop beginLoop(Writer &w, llvm::ArrayRef<Value *> starts, bool uniform);

/// Ends it at the insertion point, with each phi's next value. It stops early if `goOn` is given
/// and false. Returns the last of each next value.
llvm::SmallVector<Value *> endLoop(Writer &w, const Loop &loop, llvm::ArrayRef<Value *> updates,
                                   Value *goOn = nullptr);

} // namespace lanefuzz::programs
