// Structured control flow.
#include "fuzzers/programs/blocks.h"
#include "fuzzers/programs/operations.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/MDBuilder.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::BasicBlock;
using llvm::PHINode;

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
  Value *condition = w.guard(w.condition());
  BasicBlock *join = splitHere(w, "join");
  llvm::SmallVector<BasicBlock *> arms{blockBefore(join, "then")};
  if (w.random.oneIn(2))
    arms.push_back(blockBefore(join, "else"));
  terminate(w, llvm::BranchInst::Create(arms[0], arms.size() > 1 ? arms[1] : join, condition));
  if (w.random.oneIn(6)) // Weights move blocks, and turn branches into selects and back.
    w.ir.GetInsertPoint()->setMetadata(
        llvm::LLVMContext::MD_prof,
        llvm::MDBuilder(w.program.context)
            .createBranchWeights(w.random.pick({1, 2000}), w.random.pick({1, 2000})));
  writeArms(w, arms, join);
  return nullptr;
}

Value *multiway(Writer &w) {
  llvm::IntegerType *type = w.program.integerType();
  if (w.depth >= maxDepth || type->getBitWidth() < 8)
    return nullptr;
  unsigned count = w.random.between(2, 8);
  bool dense = w.random.percent(70);
  Value *key = dense ? w.below(type, count + 1) : w.guard(w.variable(type));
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
  llvm::SmallVector<Value *> starts(w.random.between(1, 3));
  std::ranges::generate(starts, [&] {
    return w.random.oneIn(4) ? w.program.constant(w.program.anyType()) : w.anyValue();
  });
  Loop loop = beginLoop(w, starts, /*uniform=*/false);
  w.add(loop.counter);
  for (PHINode *phi : loop.carried)
    w.add(phi);
  writeNested(w);

  llvm::SmallVector<Value *> updates;
  for (PHINode *phi : loop.carried) {
    Value *update = w.variable(phi->getType());
    if (update == phi)
      update = w.program.constant(phi->getType());
    updates.push_back(phi->use_empty() || llvm::isa<Constant>(update) ? w.mix(phi, update)
                                                                      : update);
  }
  for (Value *result : endLoop(w, loop, updates, w.random.oneIn(3) ? w.condition() : nullptr))
    w.add(result);
  return nullptr;
}

/// A vector that fits one register is taken apart in its own block, and used whole in a later one.
Value *packedAcrossBlocks(Writer &w) {
  Type *element = w.program.scalarType();
  unsigned bits = element->getPrimitiveSizeInBits();
  if (!w.has(Vectors) || w.depth >= maxDepth || !llvm::is_contained({8U, 16U, 32U}, bits))
    return nullptr;
  Type *type = llvm::FixedVectorType::get(element, bits == 8 ? 4 : 2);
  Value *packed = w.random.oneIn(3) ? w.variable(type) : w.input(type);
  for (unsigned at = 0; at < elementCount(type); ++at)
    if (at == 1 || !w.random.oneIn(3))
      w.add(w.ir.CreateExtractElement(packed, at));
  w.random.pick({diamond, diamond, loop})(w);
  return w.mix(packed, w.operand(type));
}

/// A block that some lanes leave the function from.
BasicBlock *sideExit(Writer &w, Value *condition) {
  BasicBlock *rest = splitHere(w, "rest");
  auto *exit = BasicBlock::Create(w.program.context, "leave", &w.function,
                                  w.random.oneIn(2) ? rest : nullptr);
  terminate(w, llvm::BranchInst::Create(exit, rest, w.guard(condition)));
  w.ir.SetInsertPoint(rest, rest->begin());
  return exit;
}

Value *returnEarly(Writer &w) {
  if (!w.fresh || w.has(CrossLane) || w.has(Matrix))
    return nullptr;
  llvm::ReturnInst::Create(w.program.context, sideExit(w, w.condition()));
  return nullptr;
}

Value *trap(Writer &w) {
  Type *type = w.ir.getInt32Ty();
  // Either is seldom or never true, so that most inputs run to the end.
  Value *condition =
      w.random.oneIn(2)
          ? w.ir.CreateICmpEQ(w.variable(type), w.ir.getInt32(w.random.next() >> 32))
          : w.ir.CreateICmpEQ(w.guard(w.ir.CreateMul(w.guard(w.ir.CreateShl(w.variable(type), 1)),
                                                     w.variable(type))),
                              w.ir.getInt32(1));
  llvm::IRBuilder<> exit(sideExit(w, condition));
  exit.CreateIntrinsic(llvm::Intrinsic::trap, {});
  exit.CreateUnreachable();
  return nullptr;
}

constexpr Operation table[] = {
    {diamond, 22, ControlFlow},    {multiway, 5, ControlFlow},
    {loop, 11, ControlFlow},       {packedAcrossBlocks, 10, ControlFlow},
    {returnEarly, 2, ControlFlow}, {trap, 6, Traps},
};

} // namespace

Operations controlOperations() { return table; }

} // namespace lanefuzz::programs
