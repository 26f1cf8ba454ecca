#include "triage/reductions/intrinsics.h"
#include "triage/reductions/reductions.h"

#include <llvm/Transforms/Utils/Local.h>

namespace lanefuzz {

using namespace llvm;

namespace {

/// Calls `choose` for each constant operand that may be another value. It gives null to keep it.
void replaceConstants(Edit &edit, function_ref<Value *(Instruction &, Constant &)> choose) {
  for (Instruction *instruction : edit.instructions()) {
    for (Use &use : instruction->operands()) {
      auto *constant = dyn_cast<Constant>(use);
      auto *call = dyn_cast<CallBase>(instruction);
      if (!constant || !constant->getType()->isSized() || (call && call->isCallee(&use)) ||
          !canReplaceOperandWithVariable(instruction, use.getOperandNo()))
        continue;
      // A variable lane is a harder operation, not a simpler one.
      bool isLane = isa<ExtractElementInst, InsertElementInst>(instruction) &&
                    use.getOperandNo() + 1 == instruction->getNumOperands();
      bool isFiller = isa<ShuffleVectorInst>(instruction) && isa<UndefValue>(constant);
      Value *value = isLane || isFiller ? nullptr : choose(*instruction, *constant);
      if (auto *phi = dyn_cast<PHINode>(instruction); phi && value)
        phi->setIncomingValueForBlock(phi->getIncomingBlock(use), value);
      else if (value)
        use.set(value);
    }
  }
}

} // namespace

Constant *one(Type *type) {
  if (type->isFPOrFPVectorTy())
    return ConstantFP::get(type, 1.0);
  return type->isIntOrIntVectorTy() ? ConstantInt::get(type, 1) : nullptr;
}

void constantsToArguments(Edit &edit) {
  replaceConstants(edit, [&](Instruction &user, Constant &constant) {
    return edit.take() ? edit.input(*user.getFunction(), constant.getType()) : nullptr;
  });
}

void constantsToZero(Edit &edit) {
  replaceConstants(edit, [&](Instruction &user, Constant &constant) {
    Type *type = constant.getType();
    bool change = !type->isPtrOrPtrVectorTy() && !constant.isNullValue() &&
                  !constrainsConstants(user) && edit.take();
    return change ? Constant::getNullValue(type) : nullptr;
  });
}

void constantsToOne(Edit &edit) {
  replaceConstants(edit, [&](Instruction &user, Constant &constant) {
    Constant *plain = constrainsConstants(user) ? nullptr : one(constant.getType());
    return plain && plain != &constant && !constant.isNullValue() && edit.take() ? plain : nullptr;
  });
}

} // namespace lanefuzz
