#include "triage/reductions/reductions.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace lanefuzz {

using namespace llvm;

namespace {

bool mayReturnValue(const Function &function) {
  return function.getCallingConv() != CallingConv::AMDGPU_KERNEL &&
         function.getCallingConv() != CallingConv::PTX_Kernel;
}

/// Makes the function return `value`, or nothing if that is null. A `ret` that the value does not
/// reach gets a new argument.
void setResult(Edit &edit, Function &function, Value *value) {
  DominatorTree tree(function);
  for (BasicBlock &block : function) {
    auto *exit = dyn_cast<ReturnInst>(block.getTerminator());
    if (!exit)
      continue;
    bool reaches = !value || tree.dominates(value, exit);
    ReturnInst::Create(function.getContext(),
                       reaches ? value : edit.input(function, value->getType()),
                       exit->getIterator());
    exit->eraseFromParent();
  }
  edit.reshape(function, value ? value->getType() : Type::getVoidTy(function.getContext()));
}

} // namespace

void dropArguments(Edit &edit) {
  for (Function *function : edit.functions()) {
    SmallVector<Argument *> kept;
    for (Argument &argument : function->args())
      if (!argument.use_empty() || !edit.take())
        kept.push_back(&argument);
    if (kept.size() < function->arg_size())
      edit.reshape(*function, function->getReturnType(), kept);
  }
}

void splitArguments(Edit &edit) {
  SmallPtrSet<Value *, 16> seen;
  for (Instruction *instruction : edit.instructions())
    for (Use &use : instruction->operands())
      if (isa<Argument>(use) && !isa<PHINode>(instruction) && !use->getType()->isPointerTy() &&
          !seen.insert(use).second && edit.take())
        use.set(edit.input(*instruction->getFunction(), use->getType()));
}

void orderArguments(Edit &edit) {
  for (Function *function : edit.functions()) {
    SmallSetVector<Argument *, 8> order;
    for (Instruction &instruction : instructions(*function))
      for (Value *operand : instruction.operands())
        if (auto *argument = dyn_cast<Argument>(operand); argument && argument->getParent())
          order.insert(argument);
    order.insert_range(make_pointer_range(function->args()));
    if (!is_sorted(order) && edit.take())
      edit.reshape(*function, function->getReturnType(), order.getArrayRef());
  }
}

void dropResult(Edit &edit, Function &function) {
  if (function.isDeclaration())
    edit.reshape(function, Type::getVoidTy(function.getContext()));
  else
    setResult(edit, function, nullptr);
}

void dropResults(Edit &edit) {
  for (Function *function : edit.functions())
    if (!function->getReturnType()->isVoidTy() && edit.take())
      dropResult(edit, *function);
}

void returnEarly(Edit &edit) {
  for (Instruction *instruction : edit.instructions()) {
    Function &function = *instruction->getFunction();
    if (!mayReturnValue(function) || !instruction->getType()->isSized() ||
        instruction->isTerminator() || isa<AllocaInst>(instruction))
      continue;
    Instruction *next = &**instruction->getInsertionPointAfterDef();
    // A result that the fault does not need would stay, as the search never goes back to a case.
    bool endsAlready = isa<ReturnInst>(next) &&
                       (is_contained(next->operands(), instruction) ||
                        (next->getNumOperands() == 0 && instruction->mayHaveSideEffects()));
    if (endsAlready || !edit.take())
      continue;
    BasicBlock *block = instruction->getParent();
    SplitBlock(block, next);
    ReplaceInstWithInst(block->getTerminator(), ReturnInst::Create(function.getContext()));
    WeakVH survivor = instruction;
    EliminateUnreachableBlocks(function, nullptr, /*KeepOneInputPHIs=*/true);
    if (survivor)
      setResult(edit, function, instruction);
    else
      edit.spoil();
    return;
  }
}

void returnArguments(Edit &edit) {
  for (Function *function : edit.functions())
    for (Argument &argument : function->args())
      if (mayReturnValue(*function) && !function->getReturnType()->isVoidTy() &&
          any_of(argument.users(), [](User *user) { return !isa<ReturnInst>(user); }) &&
          edit.take())
        return setResult(edit, *function, &argument);
}

void storesToReturns(Edit &edit) {
  for (Instruction *instruction : edit.instructions()) {
    Function &function = *instruction->getFunction();
    auto *store = dyn_cast<StoreInst>(instruction);
    if (!store || !mayReturnValue(function) || !edit.take())
      continue;
    Value *value = store->getValueOperand();
    store->eraseFromParent();
    setResult(edit, function, value);
    return;
  }
}

} // namespace lanefuzz
