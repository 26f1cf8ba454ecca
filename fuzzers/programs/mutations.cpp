#include "fuzzers/programs/mutations.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

namespace lanefuzz::programs {

using llvm::Instruction;

Instruction *Subject::instruction(llvm::function_ref<bool(Instruction &)> fits) const {
  llvm::SmallVector<Instruction *, 64> candidates;
  for (Instruction &each : llvm::instructions(function))
    if (fits(each))
      candidates.push_back(&each);
  return candidates.empty() ? nullptr : program.random.pick(candidates);
}

llvm::Use *Subject::freeUse(llvm::function_ref<bool(llvm::Use &)> fits) const {
  llvm::SmallVector<llvm::Use *, 64> candidates;
  for (Instruction &each : llvm::instructions(function))
    for (llvm::Use &use : each.operands())
      if (!llvm::isa<llvm::PHINode>(each) && freedom.isFree(use) && (!fits || fits(use)))
        candidates.push_back(&use);
  return candidates.empty() ? nullptr : program.random.pick(candidates);
}

std::unique_ptr<Writer> Subject::writerAt(Instruction &before) const {
  bool open = function.use_empty() && !function.isUsedByMetadata() && !function.isVarArg();
  auto w = std::make_unique<Writer>(program, before, open ? Role::Entry : Role::Closed);
  for (llvm::Argument &argument : function.args()) {
    w->adoptRegion(&argument);
    if (isData(argument.getType()))
      w->inputs.push_back(&argument);
  }
  llvm::DominatorTree tree(function);
  llvm::SmallVector<llvm::BasicBlock *> dominators;
  for (llvm::DomTreeNode *node = tree[before.getParent()]; node; node = node->getIDom())
    dominators.push_back(node->getBlock());
  llvm::DenseSet<const Value *> doubtful;
  for (llvm::BasicBlock *block : llvm::reverse(dominators))
    for (Instruction &each : *block) {
      if (&each == &before)
        break;
      w->adoptRegion(&each);
      if (isDoubtful(each, doubtful))
        doubtful.insert(&each);
      else if (isData(each.getType()) && !each.isTerminator())
        w->pool.push_back(&each);
    }
  w->converged = open && before.getParent()->isEntryBlock();
  w->depth = w->converged ? 0 : 1 + llvm::LoopInfo(tree).getLoopDepth(before.getParent());
  return w;
}

} // namespace lanefuzz::programs
