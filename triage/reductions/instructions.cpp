#include "triage/reductions/reductions.h"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <map>

namespace lanefuzz {

using namespace llvm;

namespace {

bool isRemovable(const Instruction &instruction) {
  return !instruction.isTerminator() && !instruction.isEHPad() &&
         (instruction.use_empty() || instruction.getType()->isSized());
}

/// An addition in the place of other arithmetic on the same operands.
void tryAddition(Edit &edit, Instruction &instruction) {
  Type *type = instruction.getType();
  auto opcode = type->isFPOrFPVectorTy() ? Instruction::FAdd : Instruction::Add;
  if (!isa<BinaryOperator, IntrinsicInst>(instruction) || instruction.getOpcode() == opcode ||
      !(type->isFPOrFPVectorTy() || type->isIntOrIntVectorTy()) ||
      instruction.getOperand(0)->getType() != type || !edit.take())
    return;
  Value *second = instruction.getOperand(1)->getType() == type
                      ? instruction.getOperand(1)
                      : edit.input(*instruction.getFunction(), type);
  edit.replace(instruction, BinaryOperator::Create(opcode, instruction.getOperand(0), second, "",
                                                   instruction.getIterator()));
}

} // namespace

void instructionsToArguments(Edit &edit) {
  for (Instruction *instruction : edit.instructions()) {
    // This is how a cautious edit brings in such a value.
    bool isInput = edit.caution == Caution::PlainSignatures && isa<TruncInst>(instruction) &&
                   isa<Argument>(instruction->getOperand(0)) &&
                   hasOddElements(instruction->getType());
    if (!isRemovable(*instruction) || isInput || !edit.take())
      continue;
    // Keeping the operands makes each instruction a choice of its own, which halving needs.
    if (!isa<StoreInst>(instruction))
      for (Value *operand : instruction->operands())
        edit.keepAlive(operand);
    edit.replace(*instruction);
  }
}

void dropEffects(Edit &edit) {
  std::vector<Instruction *> chosen;
  for (Instruction *instruction : edit.instructions())
    if (isRemovable(*instruction) && instruction->use_empty() && edit.take())
      chosen.push_back(instruction);
  for (Instruction *instruction : chosen)
    edit.replace(*instruction);
}

void storesToVolatile(Edit &edit) {
  for (Function *function : edit.functions()) {
    SmallVector<StoreInst *> stores;
    for (Instruction &instruction : instructions(*function))
      if (auto *store = dyn_cast<StoreInst>(&instruction))
        stores.push_back(store);
    if (stores.size() != 2 || function->size() == 1)
      continue;
    // One may be there only to keep the other in its block.
    for (auto [store, other] : zip(stores, reverse(stores))) {
      if (!other->isVolatile() && edit.take()) {
        other->setVolatile(true);
        return edit.replace(*store);
      }
    }
  }
}

void mergeTwins(Edit &edit) {
  std::map<std::pair<unsigned, std::vector<Value *>>, Instruction *> firsts;
  for (Instruction *instruction : edit.instructions()) {
    if (!isRemovable(*instruction) || instruction->use_empty() || isa<AllocaInst>(instruction))
      continue;
    std::vector<Value *> operands(instruction->op_begin(), instruction->op_end());
    operands.push_back(instruction->getParent());
    Instruction *first =
        firsts.try_emplace({instruction->getOpcode(), operands}, instruction).first->second;
    if (first != instruction && first->isIdenticalToWhenDefined(instruction) && edit.take())
      edit.replace(*instruction, first);
  }
}

void dropLastUsers(Edit &edit) {
  for (Instruction *instruction : edit.instructions()) {
    if (!isRemovable(*instruction) || !instruction->use_empty() ||
        none_of(instruction->operands(), IsaPred<Instruction>) || !edit.take())
      continue;
    for (Value *operand : instruction->operands())
      edit.spare(operand);
    return edit.replace(*instruction);
  }
}

void bypassInstructions(Edit &edit) {
  for (Instruction *instruction : edit.instructions()) {
    if (!isRemovable(*instruction) || instruction->use_empty())
      continue;
    // The operands' operands too, since a cast and its inverse can only go together.
    SmallSetVector<Value *, 8> sources(instruction->op_begin(), instruction->op_end());
    for (Value *operand : instruction->operands())
      if (auto *inner = dyn_cast<Instruction>(operand))
        sources.insert(inner->op_begin(), inner->op_end());
    for (Value *source : sources)
      if (source != instruction && source->getType() == instruction->getType() &&
          !isa<UndefValue, Function, InlineAsm>(source) && edit.take())
        return edit.replace(*instruction, source);
  }
}

void foldInstructions(Edit &edit) {
  std::vector<std::pair<Instruction *, WeakTrackingVH>> folds;
  for (Instruction *instruction : edit.instructions())
    if (isRemovable(*instruction) && !instruction->use_empty())
      if (Value *value = simplifyInstruction(instruction, edit.module.getDataLayout());
          value && !isa<ConstantExpr, UndefValue>(value) && edit.take())
        folds.emplace_back(instruction, value);
  for (auto &[instruction, value] : folds)
    if (value != instruction)
      edit.replace(*instruction, value);
}

void instructionsToConstants(Edit &edit) {
  for (Instruction *instruction : edit.instructions()) {
    Type *type = instruction->getType();
    if (!isRemovable(*instruction) || instruction->use_empty() || !one(type))
      continue;
    if (edit.take())
      return edit.replace(*instruction, Constant::getNullValue(type));
    // A phi of zeros is no phi.
    if (any_of(instruction->users(), IsaPred<PHINode>) && edit.take())
      return edit.replace(*instruction, one(type));
  }
}

void plainOperations(Edit &edit) {
  for (Instruction *instruction : edit.instructions()) {
    if (auto *compare = dyn_cast<CmpInst>(instruction)) {
      auto plain = isa<ICmpInst>(compare) ? CmpInst::ICMP_EQ : CmpInst::FCMP_OEQ;
      if (compare->getPredicate() != plain && edit.take())
        compare->setPredicate(plain);
    } else if (auto *update = dyn_cast<AtomicRMWInst>(instruction)) {
      auto plain = update->getType()->isFPOrFPVectorTy() ? AtomicRMWInst::FAdd : AtomicRMWInst::Add;
      if (update->getOperation() != plain && edit.take())
        update->setOperation(plain);
    } else if (auto *address = dyn_cast<GetElementPtrInst>(instruction)) {
      Type *element = address->getSourceElementType();
      if (address->getNumIndices() == 1 && !element->isIntegerTy() && edit.take()) {
        address->setSourceElementType(Type::getInt32Ty(element->getContext()));
        address->setResultElementType(address->getSourceElementType());
      }
    } else if (isa<ExtractElementInst, InsertElementInst>(instruction)) {
      Use &lane = instruction->getOperandUse(instruction->getNumOperands() - 1);
      if (!isa<Constant>(lane) && edit.take())
        lane.set(Constant::getNullValue(lane->getType()));
    } else if (isa<SExtInst>(instruction)) {
      if (edit.take())
        edit.replace(*instruction, new ZExtInst(instruction->getOperand(0), instruction->getType(),
                                                "", instruction->getIterator()));
    } else {
      tryAddition(edit, *instruction);
    }
  }
}

} // namespace lanefuzz
