#include "triage/reductions/reductions.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace lanefuzz {

using namespace llvm;

namespace {

void dropUnreachableBlocks(Edit &edit) {
  for (Function *function : edit.functions())
    if (!function->isDeclaration())
      EliminateUnreachableBlocks(*function, nullptr, /*KeepOneInputPHIs=*/true);
}

/// Lays the blocks end to end, each once; a phi becomes the value from the latest block before it.
void flatten(Edit &edit, Function &function) {
  EliminateUnreachableBlocks(function, nullptr, /*KeepOneInputPHIs=*/true);
  auto order = to_vector(ReversePostOrderTraversal<Function *>(&function));
  Instruction *exit = nullptr;
  DenseMap<BasicBlock *, unsigned> place;
  for (BasicBlock *block : order) {
    if (!block->getTerminator()->use_empty() || block->hasAddressTaken())
      return edit.spoil();
    for (PHINode &phi : make_early_inc_range(block->phis())) {
      BasicBlock *latest = *max_element(phi.blocks(), [&](BasicBlock *a, BasicBlock *b) {
        return place.lookup(a) < place.lookup(b);
      });
      for (Value *incoming : phi.incoming_values())
        edit.keepAlive(incoming);
      edit.replace(phi, phi.getIncomingValueForBlock(latest));
    }
    place.try_emplace(block, place.size() + 1);
    if (isa<ReturnInst>(block->getTerminator()))
      exit = block->getTerminator();
  }
  if (!exit)
    return edit.spoil();

  // No block is ever without its terminator, which LLVM's moving of debug records cannot bear.
  for (BasicBlock *block : order)
    if (block->getTerminator() != exit)
      for (Value *operand : block->getTerminator()->operands())
        edit.keepAlive(operand);
  BasicBlock *entry = order.front();
  ReplaceInstWithInst(entry->getTerminator(), exit->clone());
  for (BasicBlock *block : drop_begin(order)) {
    entry->splice(entry->getTerminator()->getIterator(), block, block->begin(),
                  block->getTerminator()->getIterator());
    block->dropAllReferences();
  }
  for (BasicBlock *block : drop_begin(order))
    block->eraseFromParent();
}

ReturnInst *returnOfInput(Edit &edit, Function &function) {
  Type *result = function.getReturnType();
  return ReturnInst::Create(function.getContext(),
                            result->isVoidTy() ? nullptr : edit.input(function, result));
}

/// Straight code that is skipped or, if it `loops`, repeated on a condition.
void putUnderOneBranch(Edit &edit, Function &function, bool loops) {
  flatten(edit, function);
  if (function.size() > 1)
    return;
  LLVMContext &context = function.getContext();
  Value *condition = edit.input(function, Type::getInt1Ty(context));
  BasicBlock *entry = &function.getEntryBlock();
  BasicBlock *body = entry->splitBasicBlock(entry->getFirstNonPHIOrDbgOrAlloca());
  if (loops) {
    BasicBlock *exit = body->splitBasicBlock(body->getTerminator());
    return ReplaceInstWithInst(body->getTerminator(), BranchInst::Create(body, exit, condition));
  }
  BasicBlock *exit = BasicBlock::Create(context, "", &function);
  returnOfInput(edit, function)->insertInto(exit, exit->end());
  ReplaceInstWithInst(entry->getTerminator(), BranchInst::Create(body, exit, condition));
}

/// Makes the branch go to its successor number `kept`, or return if it has none with that number.
void keepOneSuccessor(Edit &edit, Instruction &branch, unsigned kept) {
  for (unsigned index : seq(branch.getNumSuccessors()))
    if (index != kept)
      branch.getSuccessor(index)->removePredecessor(branch.getParent(), true);
  if (kept < branch.getNumSuccessors())
    return ReplaceInstWithInst(&branch, BranchInst::Create(branch.getSuccessor(kept)));
  ReplaceInstWithInst(&branch, returnOfInput(edit, *branch.getFunction()));
}

void takeSuccessors(Edit &edit, bool first) {
  for (Instruction *branch : edit.instructions()) {
    if (!branch->isTerminator() || !branch->use_empty() || branch->getNumSuccessors() == 0 ||
        (isa<BranchInst>(branch) && branch->getNumSuccessors() == 1) || !edit.take())
      continue;
    keepOneSuccessor(edit, *branch, first ? 0 : branch->getNumSuccessors() - 1);
  }
  dropUnreachableBlocks(edit);
}

} // namespace

void flattenFunctions(Edit &edit) {
  for (Function *function : edit.functions())
    if (function->size() > 1 && edit.take())
      flatten(edit, *function);
}

void plainControlFlow(Edit &edit) {
  for (Function *function : edit.functions()) {
    for (bool loops : {false, true})
      if (function->size() > 3 && edit.take())
        return putUnderOneBranch(edit, *function, loops);
  }
}

void takeFirstSuccessors(Edit &edit) { takeSuccessors(edit, true); }

void takeLastSuccessors(Edit &edit) { takeSuccessors(edit, false); }

void makeReducible(Edit &edit) {
  for (Function *function : edit.functions()) {
    if (function->isDeclaration())
      continue;
    DominatorTree tree(*function);
    SmallPtrSet<BasicBlock *, 16> seen;
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(function)) {
      seen.insert(block);
      auto reentersLoop = [&](BasicBlock *to) {
        return seen.contains(to) && !tree.dominates(to, block);
      };
      auto next = successors(block);
      if (none_of(next, reentersLoop) || !block->getTerminator()->use_empty() || !edit.take())
        continue;
      auto leadsOn = [&](BasicBlock *to) {
        return !reentersLoop(to) && !isa<UnreachableInst>(to->getTerminator());
      };
      keepOneSuccessor(edit, *block->getTerminator(),
                       std::distance(next.begin(), find_if(next, leadsOn)));
    }
  }
  dropUnreachableBlocks(edit);
}

void asmGotosToSwitches(Edit &edit) {
  for (Instruction *instruction : edit.instructions()) {
    auto *jump = dyn_cast<CallBrInst>(instruction);
    if (!jump || !edit.take())
      continue;
    IntegerType *type = Type::getInt32Ty(jump->getContext());
    SwitchInst *choice = SwitchInst::Create(edit.input(*jump->getFunction(), type),
                                            jump->getDefaultDest(), 0, jump->getIterator());
    for (auto [index, target] : enumerate(jump->getIndirectDests()))
      choice->addCase(ConstantInt::get(type, index + 1), target);
    edit.replace(*jump);
  }
}

void leaveEarly(Edit &edit) {
  for (Function *function : edit.functions()) {
    auto exit =
        find_if(*function, [](BasicBlock &block) { return isa<ReturnInst>(block.front()); });
    for (BasicBlock &block : *function) {
      BasicBlock *next = block.size() == 1 ? block.getSingleSuccessor() : nullptr;
      if (exit == function->end() || !next || next == &*exit || block.isEntryBlock() ||
          block.hasAddressTaken() || !edit.take())
        continue;
      for (BasicBlock *before : to_vector(predecessors(&block)))
        before->getTerminator()->replaceSuccessorWith(&block, &*exit);
      return dropUnreachableBlocks(edit);
    }
  }
}

void dropSwitchCases(Edit &edit) {
  for (Instruction *instruction : edit.instructions()) {
    auto *choice = dyn_cast<SwitchInst>(instruction);
    if (!choice)
      continue;
    for (unsigned index : reverse(seq(choice->getNumCases()))) {
      if (!edit.take())
        continue;
      auto each = choice->case_begin() + index;
      each->getCaseSuccessor()->removePredecessor(choice->getParent(), true);
      choice->setMetadata(LLVMContext::MD_prof, nullptr);
      choice->removeCase(each);
    }
    if (choice->getNumCases() == 1 && edit.take()) {
      auto only = choice->case_begin();
      Value *matches = new ICmpInst(choice->getIterator(), CmpInst::ICMP_EQ, choice->getCondition(),
                                    only->getCaseValue());
      ReplaceInstWithInst(
          choice, BranchInst::Create(only->getCaseSuccessor(), choice->getDefaultDest(), matches));
    }
  }
  dropUnreachableBlocks(edit);
}

void mergeBlocks(Edit &edit) {
  std::vector<WeakVH> chosen;
  for (Function *function : edit.functions()) {
    for (BasicBlock &block : *function) {
      BasicBlock *before = block.getSinglePredecessor();
      bool onlyJumps = !block.isEntryBlock() && block.getFirstNonPHIIt()->isTerminator() &&
                       block.getSingleSuccessor();
      if (((before && before->getSingleSuccessor()) || onlyJumps) && edit.take())
        chosen.emplace_back(&block);
    }
  }
  for (Value *value : chosen) {
    auto *block = cast_or_null<BasicBlock>(value);
    if (block && !MergeBlockIntoPredecessor(block) && !block->isEntryBlock() &&
        isa<BranchInst>(block->getFirstNonPHIIt()) && block->getSingleSuccessor())
      TryToSimplifyUncondBranchFromEmptyBlock(block);
  }
}

} // namespace lanefuzz
