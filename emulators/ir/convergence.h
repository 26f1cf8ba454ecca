#pragma once

#include "emulators/ir/routine.h"

namespace lanefuzz::ir {

/// The step that a lane runs next.
Operation nextOperation(World &world, Lane &lane);

/// Decides which lanes run a convergent operation together. The IR leaves that open in many shapes
/// of control flow, and there this stops as a Race.
class Convergence {
public:
  /// Every lane has returned or waits at such an operation. Runs one group of waiting lanes past
  /// theirs; false if none waits.
  bool release(World &world, llvm::MutableArrayRef<Lane> lanes);

private:
  /// The lanes that last ran each operation.
  llvm::DenseMap<const Step *, uint64_t> lastGroup;
};

/// The lanes of a group, as a mask.
uint64_t maskOf(llvm::ArrayRef<Operation> group);

/// An operand as another lane has it; undefined if that lane is not in the group.
Datum valueInLane(llvm::ArrayRef<Operation> group, uint64_t lane, unsigned operand,
                  unsigned element = 0);

/// The lanes in which a condition holds.
Datum ballot(llvm::ArrayRef<Operation> group, unsigned operand, unsigned width);

/// Gives every lane the sum, minimum or the like of an operand, as the last word of the intrinsic's
/// name says.
void reduceGroup(llvm::ArrayRef<Operation> group, unsigned operand);

/// Orders the memory accesses of all lanes, which must all be in the group.
void barrier(llvm::ArrayRef<Operation> group);

} // namespace lanefuzz::ir
