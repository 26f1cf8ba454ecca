#include "fuzzers/programs/mutations.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace lanefuzz::programs {
namespace {

using llvm::CmpInst;
using llvm::Instruction;
using enum Instruction::BinaryOps;

/// Each may stand for another of its family, on the same operands.
const std::vector<Instruction::BinaryOps> opcodeFamilies[] = {{Add, Sub, Mul, And, Or, Xor},
                                                              {Shl, LShr, AShr},
                                                              {UDiv, URem},
                                                              {SDiv, SRem},
                                                              {FAdd, FSub, FMul}};

namespace Intrinsic = llvm::Intrinsic;
const std::vector<Intrinsic::ID> intrinsicFamilies[] = {
    {Intrinsic::smin, Intrinsic::smax, Intrinsic::umin, Intrinsic::umax, Intrinsic::sadd_sat,
     Intrinsic::uadd_sat, Intrinsic::ssub_sat, Intrinsic::usub_sat},
    {Intrinsic::fshl, Intrinsic::fshr},
    {Intrinsic::ctlz, Intrinsic::cttz},
    {Intrinsic::minnum, Intrinsic::maxnum, Intrinsic::minimum, Intrinsic::maximum,
     Intrinsic::copysign},
    {Intrinsic::fabs, Intrinsic::floor, Intrinsic::ceil, Intrinsic::trunc, Intrinsic::rint,
     Intrinsic::canonicalize}};

template <class T, size_t N>
std::optional<T> relative(const std::vector<T> (&families)[N], T member, Random &random) {
  for (const std::vector<T> &family : families)
    if (llvm::is_contained(family, member))
      return family[(llvm::find(family, member) - family.begin() +
                     random.between(1, family.size() - 1)) %
                    family.size()];
  return std::nullopt;
}

void eraseIfDead(Value *value) { llvm::RecursivelyDeleteTriviallyDeadInstructions(value); }

bool allOperandsFree(const Subject &subject, Instruction &instruction) {
  return llvm::all_of(instruction.operands(), [&](llvm::Use &use) {
    return llvm::isa<llvm::Function>(use) || subject.freedom.isFree(use);
  });
}

} // namespace

bool changeOperand(const Subject &subject) {
  llvm::Use *use = subject.freeUse();
  if (!use)
    return false;
  std::unique_ptr<Writer> w = subject.writerAt(*llvm::cast<Instruction>(use->getUser()));
  llvm::WeakTrackingVH old(*use);
  use->set(w->variable(old->getType()));
  w->finish();
  eraseIfDead(old);
  return true;
}

bool changeConstant(const Subject &subject) {
  Program &program = subject.program;
  Instruction *shift = subject.instruction([&](Instruction &each) {
    return each.isShift() && subject.freedom.isFree(each.getOperandUse(0)) &&
           subject.freedom.isFree(each) && llvm::isa<Constant>(each.getOperand(1));
  });
  if (shift && program.random.oneIn(4)) {
    shift->setOperand(1, program.constantBetween(shift->getType(), 0,
                                                 shift->getType()->getScalarSizeInBits() - 1));
    return true;
  }
  llvm::Use *use = subject.freeUse(
      [&](llvm::Use &u) { return llvm::isa<Constant>(u) || program.random.oneIn(12); });
  if (!use)
    return false;
  Value *old = *use;
  auto *number = llvm::dyn_cast<llvm::ConstantInt>(old);
  if (number && program.random.oneIn(3)) {
    const llvm::APInt &bits = number->getValue();
    use->set(llvm::ConstantInt::get(old->getType(),
                                    program.random.pick({bits + 1, bits - 1, ~bits, -bits})));
  } else {
    use->set(program.constant(old->getType()));
  }
  eraseIfDead(old);
  return true;
}

bool changeOpcode(const Subject &subject) {
  Random &random = subject.program.random;
  Instruction *old = subject.instruction([&](Instruction &each) {
    return subject.freedom.isFree(each) && !each.hasPoisonGeneratingFlags() &&
           llvm::isa<llvm::BinaryOperator, CmpInst, llvm::ZExtInst, llvm::SExtInst,
                     llvm::IntrinsicInst, llvm::ShuffleVectorInst>(each);
  });
  if (!old)
    return false;
  if (auto *compare = llvm::dyn_cast<CmpInst>(old)) {
    if (!allOperandsFree(subject, *old))
      return false;
    compare->setPredicate(CmpInst::Predicate(
        compare->isFPPredicate() ? random.between(CmpInst::FCMP_OEQ, CmpInst::FCMP_UNE)
                                 : random.between(CmpInst::ICMP_EQ, CmpInst::ICMP_SLE)));
  } else if (auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(old)) {
    if (!allOperandsFree(subject, *old))
      return false;
    llvm::SmallVector<int> mask(shuffle->getShuffleMask());
    mask[random.below(mask.size())] = random.below(2 * elementCount(old->getOperand(0)->getType()));
    shuffle->setShuffleMask(mask);
  } else if (auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(old)) {
    std::optional<Intrinsic::ID> id = relative(intrinsicFamilies, call->getIntrinsicID(), random);
    if (!id)
      return false;
    call->setCalledFunction(
        Intrinsic::getOrInsertDeclaration(old->getModule(), *id, {old->getType()}));
  } else if (old->isCast()) {
    llvm::ReplaceInstWithInst(old,
                              llvm::CastInst::CreateIntegerCast(old->getOperand(0), old->getType(),
                                                                llvm::isa<llvm::ZExtInst>(old)));
  } else {
    auto opcode = relative(opcodeFamilies, Instruction::BinaryOps(old->getOpcode()), random);
    if (!opcode)
      return false;
    llvm::ReplaceInstWithInst(
        old, llvm::BinaryOperator::Create(*opcode, old->getOperand(0), old->getOperand(1)));
  }
  return true;
}

bool changeType(const Subject &subject) {
  Instruction *old = subject.instruction([&](Instruction &each) {
    Type *type = each.getType();
    return (each.isBinaryOp() || llvm::isa<llvm::SelectInst>(each)) &&
           subject.freedom.isFree(each) && (isFloat(type) || type->isIntOrIntVectorTy()) &&
           allOperandsFree(subject, each);
  });
  if (!old)
    return false;
  std::unique_ptr<Writer> w = subject.writerAt(*old);
  Type *from = old->getType();
  bool vectorize = !from->isVectorTy() && w->has(Feature::Vectors) && w->random.oneIn(2);
  Type *to = vectorize ? w->program.vectorOf(from)
                       : from->getWithNewType(isFloat(from) ? w->program.floatType()
                                                            : w->program.integerType());
  if (to == from ||
      (isFloat(to) && !vectorize && to->getScalarSizeInBits() == from->getScalarSizeInBits()))
    return false;
  unsigned lane = w->random.below(elementCount(to));
  auto convert = [&](Value *value, Type *type) -> Value * {
    if (vectorize)
      return type == to ? w->ir.CreateInsertElement(w->operand(to), value, lane)
                        : w->ir.CreateExtractElement(value, lane);
    return isFloat(type) ? w->ir.CreateFPCast(value, type)
                         : w->ir.CreateIntCast(value, type, w->random.oneIn(2));
  };
  Value *a = convert(old->getOperand(old->getNumOperands() - 2), to);
  Value *b = convert(old->getOperand(old->getNumOperands() - 1), to);
  Value *result = old->isBinaryOp()
                      ? w->ir.CreateBinOp(Instruction::BinaryOps(old->getOpcode()), a, b)
                      : w->ir.CreateSelect(old->getOperand(0), a, b);
  old->replaceAllUsesWith(convert(result, from));
  w->finish();
  old->eraseFromParent();
  return true;
}

bool deleteInstruction(const Subject &subject) {
  Instruction *old = subject.instruction([&](Instruction &each) {
    return subject.freedom.isOptional(each) &&
           (each.getType()->isVoidTy() || subject.freedom.isFree(each));
  });
  if (!old)
    return false;
  if (!old->getType()->isVoidTy()) {
    std::unique_ptr<Writer> w = subject.writerAt(*old);
    auto *same = llvm::find_if(old->operands(), [&](llvm::Use &use) {
      return use->getType() == old->getType() && subject.freedom.isFree(use);
    });
    old->replaceAllUsesWith(same != old->op_end() ? same->get() : w->variable(old->getType()));
    w->finish();
  }
  llvm::SmallVector<llvm::WeakTrackingVH> operands(old->value_op_begin(), old->value_op_end());
  old->eraseFromParent();
  llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(operands);
  return true;
}

} // namespace lanefuzz::programs
