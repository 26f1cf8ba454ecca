#include "fuzzers/programs/freedom.h"

#include "fuzzers/programs/writer.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace lanefuzz::programs {
namespace {

using llvm::Attribute;
using llvm::Instruction;

bool isGuard(const Value &value) {
  return llvm::isa<Instruction>(value) && value.getName().starts_with(names::guard);
}

bool promisesSomething(llvm::AttributeSet attributes) {
  return llvm::any_of(llvm::ArrayRef({Attribute::Range, Attribute::NoFPClass, Attribute::InReg,
                                      Attribute::ImmArg, Attribute::Returned}),
                      [&](Attribute::AttrKind kind) { return attributes.hasAttribute(kind); });
}

} // namespace

bool isPartial(const Value &value) { return value.getName().starts_with(names::partial); }

bool isDoubtful(const Instruction &instruction, const llvm::DenseSet<const Value *> &doubtful) {
  if (isPartial(instruction) || (instruction.isAtomic() && instruction.use_empty()))
    return true;
  auto anyOperand = [&](auto test) { return llvm::any_of(instruction.operand_values(), test); };
  // Our own code makes a partial value whole, and puts a guard before what could give poison.
  if (isGuard(instruction) || instruction.mayReadFromMemory() ||
      anyOperand([](const Value *v) { return isPartial(*v); }))
    return false;
  if (anyOperand([&](const Value *v) { return doubtful.contains(v); }))
    return true;
  auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  bool generic = intrinsic && !intrinsic->getCalledFunction()->isTargetIntrinsic();
  if ((llvm::isa<llvm::CallBase>(instruction) && !generic) ||
      anyOperand([](const Value *v) { return isGuard(*v); }))
    return false;
  return llvm::canCreatePoison(llvm::cast<llvm::Operator>(&instruction)) ||
         (!llvm::isa<llvm::ShuffleVectorInst>(instruction) &&
          anyOperand(llvm::IsaPred<llvm::UndefValue>));
}

Freedom::Freedom(const llvm::Module &module) {
  auto progress = [&] { return pinned.size() + memoryPinned + resultsPinned; };
  for (size_t before = -1; before != progress();) {
    before = progress();
    for (const llvm::Function &function : module)
      for (const Instruction &user : llvm::reverse(llvm::instructions(function))) {
        bool passesOn = pinned.contains(&user) && !isGuard(user);
        memoryPinned |=
            user.mayReadFromMemory() && (passesOn || user.hasPoisonGeneratingAnnotations());
        resultsPinned |= (passesOn || user.hasPoisonGeneratingAnnotations()) &&
                         llvm::isa<llvm::CallBase>(user) && !llvm::isa<llvm::IntrinsicInst>(user);
        for (const llvm::Use &use : user.operands())
          if (llvm::isa<Instruction, llvm::Argument>(use) && (passesOn || !toleratesAnyValue(use)))
            pinned.insert(use);
      }
  }
}

bool Freedom::callTolerates(const llvm::Use &use) const {
  const auto &call = *llvm::cast<llvm::CallBase>(use.getUser());
  const llvm::Function *callee = call.getCalledFunction();
  unsigned index = use.getOperandNo();
  if (!callee || index >= callee->arg_size() ||
      promisesSomething(callee->getAttributes().getParamAttrs(index)) ||
      promisesSomething(call.getParamAttributes(index)))
    return false;
  if (!callee->isDeclaration())
    return !pinned.contains(callee->getArg(index));
  return callee->isIntrinsic() && !callee->isTargetIntrinsic() && call.doesNotAccessMemory() &&
         !llvm::canCreatePoison(llvm::cast<llvm::Operator>(&call));
}

bool Freedom::toleratesAnyValue(const llvm::Use &use) const {
  const auto &user = *llvm::cast<Instruction>(use.getUser());
  bool first = use.getOperandNo() == 0;
  if (!isData(use->getType()) || user.hasPoisonGeneratingAnnotations())
    return false;
  switch (user.getOpcode()) {
  case Instruction::SDiv:
  case Instruction::SRem: {
    auto *divisor = llvm::dyn_cast<llvm::ConstantInt>(user.getOperand(1));
    return first && divisor && !divisor->isMinusOne();
  }
  case Instruction::UDiv:
  case Instruction::URem:
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
  case Instruction::ExtractElement:
    return first;
  case Instruction::InsertElement:
    return use.getOperandNo() < 2;
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return isPartial(user);
  case Instruction::IntToPtr:
    return false;
  case Instruction::Store:
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg:
    return !memoryPinned;
  case Instruction::Ret:
    return !resultsPinned && !promisesSomething(user.getFunction()->getAttributes().getRetAttrs());
  case Instruction::Call:
    return callTolerates(use);
  default:
    return user.isBinaryOp() || user.isUnaryOp() || user.isCast() ||
           llvm::isa<llvm::CmpInst, llvm::SelectInst, llvm::PHINode, llvm::FreezeInst,
                     llvm::ShuffleVectorInst, llvm::ExtractValueInst, llvm::InsertValueInst>(user);
  }
}

bool Freedom::isFree(const Value &value) const {
  return isData(value.getType()) && !pinned.contains(&value) && !isGuard(value) &&
         !isPartial(value);
}

bool Freedom::isFree(const llvm::Use &use) const {
  const Value &user = *use.getUser();
  return !pinned.contains(&user) && !isGuard(user) && !isPartial(user) && !isPartial(*use) &&
         !llvm::isa<llvm::UndefValue>(use) && toleratesAnyValue(use);
}

bool Freedom::isOptional(const Instruction &instruction) const {
  // A store to the stack or to shared memory may be what initializes it.
  if (auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
    return !memoryPinned &&
           llvm::isa<llvm::Argument>(llvm::getUnderlyingObject(store->getPointerOperand()));
  auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return !instruction.mayHaveSideEffects() && !instruction.isTerminator() &&
         !llvm::isa<llvm::AllocaInst, llvm::PHINode>(instruction) &&
         !(call && call->isConvergent());
}

} // namespace lanefuzz::programs
