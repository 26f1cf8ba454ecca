#include "fuzzers/programs/blocks.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace lanefuzz::programs {

using llvm::BasicBlock;
using llvm::CmpInst;
using llvm::PHINode;

BasicBlock *splitHere(Writer &w, const char *name) {
  BasicBlock *head = w.ir.GetInsertBlock();
  BasicBlock *tail = head->splitBasicBlock(w.ir.GetInsertPoint(), name);
  w.ir.SetInsertPoint(head->getTerminator());
  return tail;
}

void terminate(Writer &w, llvm::Instruction *terminator) {
  llvm::ReplaceInstWithInst(w.ir.GetInsertBlock()->getTerminator(), terminator);
  w.ir.SetInsertPoint(terminator);
}

BasicBlock *blockBefore(BasicBlock *next, const char *name) {
  auto *block = BasicBlock::Create(next->getContext(), name, next->getParent(), next);
  llvm::BranchInst::Create(next, block);
  return block;
}

void writeNested(Writer &w) {
  ++w.depth;
  w.write(w.random.between(1, std::clamp(w.budget, 1U, 5U)));
  --w.depth;
}

Loop beginLoop(Writer &w, llvm::ArrayRef<Value *> starts, bool uniform) {
  Type *type = w.ir.getIntNTy(w.random.pick({8, 16, 32, 32, 32, 64}));
  Value *last = !uniform && w.random.oneIn(2)
                    ? w.below(type, w.random.pick({2, 4, 8}))
                    : llvm::ConstantInt::get(type, w.random.between(1, 4));
  BasicBlock *before = w.ir.GetInsertBlock();
  BasicBlock *header = splitHere(w, "loop");
  w.ir.SetInsertPoint(header, header->begin());
  auto carry = [&](Value *start) {
    PHINode *phi = w.ir.CreatePHI(start->getType(), 2);
    phi->addIncoming(start, before);
    return phi;
  };
  PHINode *counter = carry(Constant::getNullValue(type));
  w.guard(counter);
  return {counter, last, llvm::map_to_vector(starts, carry)};
}

llvm::SmallVector<Value *> endLoop(Writer &w, const Loop &loop, llvm::ArrayRef<Value *> updates,
                                   Value *goOn) {
  Value *next =
      w.guard(w.ir.CreateAdd(loop.counter, llvm::ConstantInt::get(loop.counter->getType(), 1), "",
                             w.random.oneIn(2), w.random.oneIn(2)));
  auto predicate = w.random.pick({CmpInst::ICMP_NE, CmpInst::ICMP_ULT, CmpInst::ICMP_SLT});
  Value *again = w.guard(w.ir.CreateICmp(predicate, loop.counter, loop.lastCount));
  if (goOn)
    again = w.guard(w.ir.CreateAnd(again, goOn));
  BasicBlock *latch = w.ir.GetInsertBlock();
  BasicBlock *exit = splitHere(w, "done");
  terminate(w, llvm::BranchInst::Create(loop.counter->getParent(), exit, again));
  loop.counter->addIncoming(next, latch);
  w.ir.SetInsertPoint(exit, exit->begin());
  llvm::SmallVector<Value *> results;
  for (auto [phi, update] : llvm::zip(loop.carried, updates)) {
    phi->addIncoming(update, latch);
    // A value of its own, so that the next round's use does not pass for a use of the result.
    PHINode *result = w.ir.CreatePHI(update->getType(), 1);
    result->addIncoming(update, latch);
    results.push_back(result);
  }
  return results;
}

} // namespace lanefuzz::programs
