// One instruction under a condition, which passes price in order to hoist or to predicate it.
#include "fuzzers/programs/blocks.h"
#include "fuzzers/programs/operations.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace lanefuzz::programs {
namespace {

Value *sometimes(Writer &w) {
  if (w.depth >= maxDepth)
    return nullptr;
  Value *condition = w.condition();
  size_t known = w.pool.size();
  w.write(1);
  auto *last = w.pool.size() > known ? llvm::cast<llvm::Instruction>(w.pool.back()) : nullptr;
  llvm::Instruction *here = &*w.ir.GetInsertPoint();
  auto *call = llvm::dyn_cast_if_present<llvm::CallBase>(last);
  if (!last || last->getNextNode() != here || llvm::isa<llvm::PHINode>(last) ||
      last->getName().starts_with(names::guard) || !last->use_empty() ||
      (call && call->isConvergent()))
    return nullptr;
  w.pool.pop_back();
  llvm::BasicBlock *head = here->getParent();
  last->moveBefore(llvm::SplitBlockAndInsertIfThen(condition, here, false)->getIterator());
  w.ir.SetInsertPoint(here);
  Value *otherwise = w.find([&](Type *type) { return type == last->getType(); });
  llvm::PHINode *phi = w.ir.CreatePHI(last->getType(), 2);
  phi->addIncoming(last, last->getParent());
  phi->addIncoming(otherwise ? otherwise : w.program.constant(last->getType()), head);
  return phi;
}

constexpr Operation table[] = {{sometimes, 14, Feature::ControlFlow}};

} // namespace

Operations speculationOperations() { return table; }

} // namespace lanefuzz::programs
