// Structured control flow.
#include "fuzzers/programs/operations.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::BasicBlock;
using llvm::PHINode;

constexpr unsigned maxDepth = 3;

/// Moves the code after the insertion point to a new block, and leaves the old one unterminated.
BasicBlock *splitHere(Writer &w, const char *name) {
  BasicBlock *head = w.ir.GetInsertBlock();
  BasicBlock *tail = head->splitBasicBlock(w.ir.GetInsertPoint(), name);
  w.ir.SetInsertPoint(head->getTerminator());
  return tail;
}

/// Replaces the terminator of the current block.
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

/// Fills the arms, which lead to `join`, and merges their results with phis. The current block
/// branches to them, and maybe straight to `join`.
void writeArms(Writer &w, llvm::ArrayRef<BasicBlock *> arms, BasicBlock *join) {
  llvm::MapVector<BasicBlock *, std::vector<Value *>> poolAt;
  const std::vector<Value *> outer = w.pool;
  if (llvm::is_contained(llvm::successors(w.ir.GetInsertBlock()), join))
    poolAt[w.ir.GetInsertBlock()] = outer;
  llvm::SmallVector<std::pair<BasicBlock *, Value *>> results;
  for (BasicBlock *arm : arms) {
    w.ir.SetInsertPoint(arm->getTerminator());
    w.pool = outer;
    writeNested(w);
    for (Value *value : w.unused(outer.size()))
      results.emplace_back(w.ir.GetInsertBlock(), value);
    poolAt[w.ir.GetInsertBlock()] = w.pool;
  }
  std::vector<Value *> merged = outer;
  for (auto [home, result] : results) {
    if (!result->use_empty())
      continue;
    auto *phi = PHINode::Create(result->getType(), 2, "", join->begin());
    for (auto &[block, pool] : poolAt) {
      w.ir.SetInsertPoint(block->getTerminator());
      w.pool = pool;
      Value *incoming =
          block == home ? result : w.find([&](Type *t) { return t == phi->getType(); });
      if (!incoming || (block != home && w.random.oneIn(4)))
        incoming = w.program.constant(phi->getType());
      for (auto edges = llvm::count(llvm::successors(block), join); edges; --edges)
        phi->addIncoming(incoming, block);
    }
    merged.push_back(phi);
  }
  w.pool = merged;
  w.ir.SetInsertPoint(join, join->getFirstNonPHIIt());
}

Value *diamond(Writer &w) {
  if (w.depth >= maxDepth)
    return nullptr;
  Value *condition = w.condition();
  BasicBlock *join = splitHere(w, "join");
  llvm::SmallVector<BasicBlock *> arms{blockBefore(join, "then")};
  if (w.random.oneIn(2))
    arms.push_back(blockBefore(join, "else"));
  terminate(w, llvm::BranchInst::Create(arms[0], arms.size() > 1 ? arms[1] : join, condition));
  writeArms(w, arms, join);
  return nullptr;
}

Value *multiway(Writer &w) {
  llvm::IntegerType *type = w.program.integerType();
  if (w.depth >= maxDepth || type->getBitWidth() < 8)
    return nullptr;
  unsigned count = w.random.between(2, 8);
  bool dense = w.random.percent(70);
  Value *key = dense ? w.below(type, count + 1) : w.variable(type);
  BasicBlock *join = splitHere(w, "join");
  llvm::SmallVector<BasicBlock *> arms(w.random.between(1, std::min(count, 4U)));
  std::ranges::generate(arms, [&] { return blockBefore(join, "case"); });
  auto *choice = llvm::SwitchInst::Create(key, arms[0], count);
  for (unsigned at = 1; at <= count; ++at) {
    auto *label = llvm::cast<llvm::ConstantInt>(dense ? llvm::ConstantInt::get(type, at)
                                                      : w.program.constant(type));
    while (choice->findCaseValue(label) != choice->case_default())
      label = llvm::ConstantInt::get(w.program.context, label->getValue() + 1);
    choice->addCase(label, at < arms.size()    ? arms[at]
                           : w.random.oneIn(3) ? join
                                               : w.random.pick(arms));
  }
  terminate(w, choice);
  writeArms(w, arms, join);
  return nullptr;
}

Value *loop(Writer &w) {
  if (w.depth >= maxDepth)
    return nullptr;
  Type *counterType = w.ir.getIntNTy(w.random.pick({8, 16, 32, 32, 32, 64}));
  Value *last = w.random.oneIn(2) ? w.below(counterType, w.random.pick({2, 4, 8}))
                                  : llvm::ConstantInt::get(counterType, w.random.between(1, 5));
  llvm::SmallVector<Value *> starts(w.random.between(1, 3));
  std::ranges::generate(starts, [&] {
    return w.random.oneIn(4) ? w.program.constant(w.program.anyType()) : w.anyValue();
  });
  BasicBlock *before = w.ir.GetInsertBlock();
  BasicBlock *exit = splitHere(w, "done");
  BasicBlock *header = blockBefore(exit, "loop");
  before->getTerminator()->setSuccessor(0, header);
  w.ir.SetInsertPoint(header->getTerminator());
  auto carry = [&](Value *start) {
    PHINode *phi = w.ir.CreatePHI(start->getType(), 2);
    phi->addIncoming(start, before);
    return phi;
  };
  PHINode *counter = carry(Constant::getNullValue(counterType));
  w.guard(counter);
  Value *next = nullptr;
  auto phis = llvm::map_to_vector(starts, carry);
  next = w.guard(w.ir.CreateAdd(counter, llvm::ConstantInt::get(counterType, 1), "",
                                w.random.oneIn(2), w.random.oneIn(2)));
  w.add(counter);
  for (PHINode *phi : phis)
    w.add(phi);
  writeNested(w);

  llvm::SmallVector<Value *> updates;
  for (PHINode *phi : phis) {
    Value *update = w.variable(phi->getType());
    if (update == phi)
      update = w.program.constant(phi->getType());
    updates.push_back(phi->use_empty() || llvm::isa<Constant>(update) ? w.mix(phi, update)
                                                                      : update);
  }
  Value *again = w.guard(w.ir.CreateICmp(
      w.random.pick({llvm::CmpInst::ICMP_NE, llvm::CmpInst::ICMP_ULT, llvm::CmpInst::ICMP_SLT}),
      counter, last));
  if (w.random.oneIn(3))
    again = w.guard(w.ir.CreateAnd(again, w.condition()));
  terminate(w, llvm::BranchInst::Create(header, exit, again));
  counter->addIncoming(next, w.ir.GetInsertBlock());
  for (auto [phi, update] : llvm::zip(phis, updates))
    phi->addIncoming(update, w.ir.GetInsertBlock());
  // A use by the next round alone would leave the whole cycle dead.
  w.ir.SetInsertPoint(exit, exit->begin());
  for (Value *update : updates) {
    PHINode *result = w.ir.CreatePHI(update->getType(), 1);
    result->addIncoming(update, exit->getSinglePredecessor());
    w.add(result);
  }
  return nullptr;
}

constexpr Operation table[] = {
    {diamond, 22, ControlFlow},
    {multiway, 5, ControlFlow},
    {loop, 11, ControlFlow},
};

} // namespace

Operations controlOperations() { return table; }

} // namespace lanefuzz::programs
