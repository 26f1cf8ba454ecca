#include "emulators/ir/layout.h"
#include "triage/reductions/intrinsics.h"
#include "triage/reductions/reductions.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace lanefuzz {

using namespace llvm;

namespace {

constexpr unsigned sharedSpace = 3, constantSpace = 4, privateSpace = 5;

bool anyLane(Value *value, function_ref<bool(const APInt &)> test) {
  auto *constant = dyn_cast<Constant>(value);
  if (auto *number = dyn_cast_or_null<ConstantInt>(constant))
    return test(number->getValue());
  auto *vector = dyn_cast<FixedVectorType>(value->getType());
  return constant && vector && any_of(seq(vector->getNumElements()), [&](unsigned lane) {
           Constant *element = constant->getAggregateElement(lane);
           return element && anyLane(element, test);
         });
}

bool hasPoisonOperand(Instruction &instruction) {
  return any_of(instruction.operands(), [&](Use &use) {
    bool isUsualFiller = isa<InsertElementInst, InsertValueInst>(instruction)
                             ? use.getOperandNo() == 0
                             : isa<ShuffleVectorInst>(instruction) && use.getOperandNo() == 1;
    return isa<UndefValue>(use) && !isUsualFiller;
  });
}

/// A lane that the usual filler left as poison.
bool readsPoisonLane(Instruction &instruction) {
  auto *extract = dyn_cast<ExtractElementInst>(&instruction);
  auto *index = extract ? dyn_cast<ConstantInt>(extract->getIndexOperand()) : nullptr;
  Value *vector = extract ? extract->getVectorOperand() : nullptr;
  while (auto *insert = dyn_cast_or_null<InsertElementInst>(vector)) {
    auto *written = dyn_cast<ConstantInt>(insert->getOperand(2));
    if (!index || !written || APInt::isSameValue(written->getValue(), index->getValue()) ||
        insert->getOperand(0) == insert)
      return false;
    vector = insert->getOperand(0);
  }
  return isa_and_nonnull<UndefValue>(vector);
}

bool hasBadConstant(Instruction &instruction) {
  if (instruction.isIntDivRem())
    return anyLane(instruction.getOperand(1), [](const APInt &n) { return n.isZero(); });
  if (instruction.isShift())
    return anyLane(instruction.getOperand(1),
                   [](const APInt &n) { return n.uge(n.getBitWidth()); });
  if (!isa<ExtractElementInst, InsertElementInst>(instruction))
    return false;
  auto *vector = dyn_cast<FixedVectorType>(instruction.getOperand(0)->getType());
  return vector && anyLane(instruction.getOperand(instruction.getNumOperands() - 1),
                           [&](const APInt &n) { return n.uge(vector->getNumElements()); });
}

bool hasBadAddress(Instruction &instruction) {
  auto [pointer, type] = accessOf(instruction);
  if (!pointer)
    return false;
  const DataLayout &layout = instruction.getDataLayout();
  APInt offset(layout.getIndexTypeSizeInBits(pointer->getType()), 0);
  Value *base = pointer->stripAndAccumulateConstantOffsets(layout, offset, true);
  auto *global = dyn_cast<GlobalVariable>(base);
  bool isConstant = pointer->getType()->getPointerAddressSpace() == constantSpace ||
                    (global && global->isConstant());
  if (isa<ConstantData>(getUnderlyingObject(base)) || (isConstant && !isa<LoadInst>(instruction)))
    return true;
  std::optional<TypeSize> size;
  if (auto *slot = dyn_cast<AllocaInst>(base))
    size = slot->getAllocationSize(layout);
  else if (global && global->hasInitializer())
    size = layout.getTypeAllocSize(global->getValueType());
  uint64_t bytes = layout.getTypeStoreSize(type).getKnownMinValue();
  return size && (offset.isNegative() || (offset + bytes).ugt(size->getKnownMinValue()));
}

bool isMisalignedAtomic(Instruction &instruction) {
  if (!instruction.isAtomic() || isa<FenceInst>(instruction))
    return false;
  Align align = isa<AtomicRMWInst>(instruction) ? cast<AtomicRMWInst>(instruction).getAlign()
                : isa<AtomicCmpXchgInst>(instruction)
                    ? cast<AtomicCmpXchgInst>(instruction).getAlign()
                    : getLoadStoreAlignment(&instruction);
  return align.value() < instruction.getDataLayout().getTypeStoreSize(accessOf(instruction).type);
}

bool isOnlyRead(const Value *pointer) {
  return all_of(pointer->users(), [&](const User *user) {
    return isa<LoadInst>(user) ||
           (user != pointer && isa<GetElementPtrInst, AddrSpaceCastInst>(user) && isOnlyRead(user));
  });
}

bool isNeverWritten(Instruction &instruction) {
  return isa<AllocaInst>(instruction) && !instruction.use_empty() && isOnlyRead(&instruction);
}

/// Follows arithmetic back to an argument in a vector register.
bool variesByLane(const Value *value, unsigned depth = 0) {
  constexpr unsigned maxDepth = 6;
  if (auto *argument = dyn_cast<Argument>(value))
    return !argument->hasInRegAttr() && !ir::isKernel(*argument->getParent());
  auto *instruction = dyn_cast<Instruction>(value);
  return instruction && !isa<CallBase>(instruction) && depth < maxDepth &&
         any_of(
             instruction->operand_values(),
             [&](const Value *operand) { return variesByLane(operand, depth + 1); });
}

bool hasDivergentScalarOperand(Instruction &instruction) {
  return any_of(instruction.operands(),
                [](const Use &use) { return mustBeUniform(use) && variesByLane(use); });
}

bool isUndefinedAtOnce(Function &function) {
  return !function.isDeclaration() && isa<UnreachableInst>(function.getEntryBlock().front());
}

bool mayNeverReturn(Function &function) {
  df_iterator_default_set<BasicBlock *> leadOut;
  for (BasicBlock &block : function)
    if (succ_empty(&block))
      for ([[maybe_unused]] BasicBlock *reached : inverse_depth_first_ext(&block, leadOut)) {
      }
  return leadOut.size() < function.size();
}

bool neverReturns(Function &function) {
  return !function.isDeclaration() && none_of(function, [](BasicBlock &block) {
    return isa<ReturnInst>(block.getTerminator());
  });
}

/// A host cannot hand a kernel these.
bool takesImpossiblePointer(Function &function) {
  bool isPtx = function.getCallingConv() == CallingConv::PTX_Kernel;
  return ir::isKernel(function) && any_of(function.args(), [&](Argument &argument) {
           auto *pointer = dyn_cast<PointerType>(argument.getType()->getScalarType());
           unsigned space = pointer ? pointer->getAddressSpace() : 0;
           return space == privateSpace || (isPtx && space == sharedSpace);
         });
}

constexpr bool (*instructionFlaws[])(Instruction &) = {
    hasPoisonOperand,   readsPoisonLane, hasBadConstant,           hasBadAddress,
    isMisalignedAtomic, isNeverWritten,  hasDivergentScalarOperand};
constexpr bool (*functionFlaws[])(Function &) = {mayNeverReturn, neverReturns, isUndefinedAtOnce,
                                                 takesImpossiblePointer};

} // namespace

std::vector<unsigned> countFlaws(Module &module, Caution caution) {
  std::vector<unsigned> counts = {0};
  for (Function &function : module)
    if (caution == Caution::PlainSignatures && !function.isIntrinsic())
      counts.back() += count_if(function.getFunctionType()->subtypes(), hasOddElements);
  for (auto flaw : functionFlaws)
    counts.push_back(count_if(module, flaw));
  for (auto flaw : instructionFlaws) {
    counts.push_back(0);
    for (Function &function : module)
      counts.back() += count_if(instructions(function), flaw);
  }
  return counts;
}

} // namespace lanefuzz
