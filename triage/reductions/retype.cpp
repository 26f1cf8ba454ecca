#include "triage/reductions/retype.h"

#include "triage/reductions/intrinsics.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/NoFolder.h>

namespace lanefuzz {

using namespace llvm;

namespace {

unsigned lanesOf(Type *type) {
  auto *vector = dyn_cast<FixedVectorType>(type);
  return vector ? vector->getNumElements() : 0;
}

class Retyper {
public:
  Retyper(Edit &edit, const TypeChange &change) : edit(edit), change(change) {}

  void run() {
    std::vector<Instruction *> instructions = edit.instructions();
    // Paths into aggregates are read against the old types, so before anything changes.
    DenseMap<Instruction *, std::optional<SmallVector<unsigned>>> paths;
    for (Instruction *instruction : instructions) {
      if (auto *extract = dyn_cast<ExtractValueInst>(instruction))
        paths[extract] = mapPath(extract->getOperand(0)->getType(), extract->getIndices());
      else if (auto *insert = dyn_cast<InsertValueInst>(instruction))
        paths[insert] = mapPath(insert->getType(), insert->getIndices());
    }
    for (GlobalVariable &global : make_early_inc_range(edit.module.globals()))
      retypeGlobal(global);
    for (Function *function : to_vector(make_pointer_range(edit.module)))
      retypeFunction(*function);
    for (Instruction *instruction : instructions)
      retypeInstruction(*instruction);
    for (Instruction *instruction : instructions) {
      if (auto path = paths.find(instruction); path != paths.end())
        mendAggregateAccess(*instruction, path->second);
      else if (auto *cast = dyn_cast<CastInst>(instruction))
        mendCast(*cast);
      else
        mendLanes(*instruction);
    }
  }

private:
  Type *map(Type *type) const {
    if (type == change.from && change.kind == TypeChange::Replace)
      return change.to;
    if (type == change.from && change.kind == TypeChange::Unwrap)
      return GetElementPtrInst::getTypeAtIndex(type, change.number);
    if (unsigned lanes = lanesOf(type)) {
      if (change.kind == TypeChange::Lanes && lanes == lanesOf(change.from))
        lanes = change.number;
      Type *element = map(type->getScalarType());
      return lanes ? FixedVectorType::get(element, lanes) : element;
    }
    if (type->isArrayTy())
      return ArrayType::get(map(type->getArrayElementType()), type->getArrayNumElements());
    auto members = map_to_vector(type->subtypes(), [&](Type *member) { return map(member); });
    if (type == change.from && change.kind == TypeChange::DropMember)
      members.erase(members.begin() + change.number);
    if (equal(members, type->subtypes()))
      return type;
    if (auto *function = dyn_cast<FunctionType>(type))
      return FunctionType::get(members[0], ArrayRef(members).drop_front(), function->isVarArg());
    auto *structure = dyn_cast<StructType>(type);
    return structure ? StructType::get(type->getContext(), members, structure->isPacked()) : type;
  }

  /// Nothing if the member is gone.
  std::optional<SmallVector<unsigned>> mapPath(Type *type, ArrayRef<unsigned> path) const {
    SmallVector<unsigned> mapped;
    for (unsigned index : path) {
      if (type != change.from)
        mapped.push_back(index);
      else if (change.kind == TypeChange::Replace)
        mapped.push_back(std::min<unsigned>(index, change.to->getArrayNumElements() - 1));
      else if (change.kind == TypeChange::DropMember && index != change.number)
        mapped.push_back(index - (index > change.number));
      else if (change.kind == TypeChange::DropMember ||
               (type->isStructTy() && index != change.number))
        return std::nullopt;
      type = GetElementPtrInst::getTypeAtIndex(type, index);
    }
    return mapped;
  }

  Constant *map(Constant *constant) {
    Type *old = constant->getType(), *type = map(old);
    if (type == old)
      return constant;
    if (isa<UndefValue>(constant))
      return PoisonValue::get(type);
    if (constant->isNullValue())
      return Constant::getNullValue(type);
    if (isa<ConstantExpr>(constant) || old->isPointerTy()) {
      edit.spoil();
      return PoisonValue::get(type);
    }
    if (!old->isAggregateType() && !old->isVectorTy())
      return mapNumber(constant, type);

    bool isChanged = old == change.from;
    if (isChanged && change.kind == TypeChange::Unwrap)
      return constant->getAggregateElement(change.number);
    if (old->isVectorTy() && !type->isVectorTy())
      return constant->getAggregateElement(0U);
    uint64_t count = type->isVectorTy()  ? lanesOf(type)
                     : type->isArrayTy() ? type->getArrayNumElements()
                                         : type->getStructNumElements();
    SmallVector<Constant *> members;
    for (unsigned index = 0; index < count; ++index) {
      bool shifted = isChanged && change.kind == TypeChange::DropMember && index >= change.number;
      members.push_back(map(constant->getAggregateElement(index + shifted)));
    }
    if (auto *array = dyn_cast<ArrayType>(type))
      return ConstantArray::get(array, members);
    return type->isVectorTy() ? ConstantVector::get(members)
                              : ConstantStruct::get(cast<StructType>(type), members);
  }

  /// A value at the edge of the old type stays at the edge of the new one.
  static Constant *mapNumber(Constant *constant, Type *type) {
    unsigned width = type->getScalarSizeInBits();
    if (auto *real = dyn_cast<ConstantFP>(constant)) {
      APFloat value = real->getValueAPF();
      if (type->isIntegerTy())
        return ConstantInt::get(type, value.bitcastToAPInt().zextOrTrunc(width));
      bool lossy = false;
      value.convert(type->getFltSemantics(), APFloat::rmNearestTiesToEven, &lossy);
      return ConstantFP::get(type, value);
    }
    const APInt &value = constant->getUniqueInteger();
    return ConstantInt::get(type, value.isMinSignedValue()   ? APInt::getSignedMinValue(width)
                                  : value.isMaxSignedValue() ? APInt::getSignedMaxValue(width)
                                                             : value.sextOrTrunc(width));
  }

  AttributeList map(AttributeList attributes) const {
    for (unsigned index : attributes.indexes())
      for (Attribute attribute : attributes.getAttributes(index))
        if (attribute.isTypeAttribute())
          attributes = attributes.replaceAttributeTypeAtIndex(edit.module.getContext(), index,
                                                              attribute.getKindAsEnum(),
                                                              map(attribute.getValueAsType()));
    return attributes;
  }

  void retypeGlobal(GlobalVariable &global) {
    if (global.hasInitializer())
      global.replaceInitializer(map(global.getInitializer()));
  }

  void retypeFunction(Function &function) {
    function.setAttributes(map(function.getAttributes()));
    auto *type = cast<FunctionType>(map(function.getFunctionType()));
    if (type == function.getFunctionType())
      return;
    if (Intrinsic::ID id = function.getIntrinsicID()) {
      SmallVector<Type *> overloads;
      // Wrong code must run, which shows that its intrinsics exist.
      if (!Intrinsic::getIntrinsicSignature(id, type, overloads) ||
          (edit.caution == Caution::None && !surelyExistsFor(function, overloads)))
        return edit.spoil();
      return function.replaceAllUsesWith(
          Intrinsic::getOrInsertDeclaration(&edit.module, id, overloads));
    }
    Function *fresh = moveToNewFunction(function, type);
    for (auto [from, to] : zip(function.args(), fresh->args())) {
      from.mutateType(to.getType());
      from.replaceAllUsesWith(&to);
    }
    function.eraseFromParent();
  }

  void retypeInstruction(Instruction &instruction) {
    Type *type = map(instruction.getType());
    auto *address = dyn_cast<GetElementPtrInst>(&instruction);
    for (Use &use : instruction.operands())
      if (auto *constant = dyn_cast<Constant>(use); constant && !isa<Function>(constant))
        use.set(map(constant));
    if (auto *choice = dyn_cast<SwitchInst>(&instruction)) {
      for (auto each : choice->cases())
        each.setValue(cast<ConstantInt>(map(each.getCaseValue())));
    } else if (auto *call = dyn_cast<CallBase>(&instruction)) {
      if (call->isInlineAsm() && map(call->getFunctionType()) != call->getFunctionType())
        edit.spoil();
      call->mutateFunctionType(cast<FunctionType>(map(call->getFunctionType())));
      call->setAttributes(map(call->getAttributes()));
    } else if (isa<CmpInst>(instruction) && !type->isIntOrIntVectorTy(1)) {
      // The verifier takes this for granted.
      edit.spoil();
    } else if (auto *slot = dyn_cast<AllocaInst>(&instruction)) {
      if (type != slot->getType())
        edit.spoil();
      slot->setAllocatedType(map(slot->getAllocatedType()));
    } else if (address && !change.from->isAggregateType()) {
      // With another aggregate its indices would not fit; the old one still gives an address.
      address->setSourceElementType(map(address->getSourceElementType()));
      address->setResultElementType(map(address->getResultElementType()));
    }
    instruction.mutateType(type);
    alignAtomic<AtomicRMWInst>(instruction);
    alignAtomic<AtomicCmpXchgInst>(instruction);
    alignAtomic<LoadInst>(instruction);
    alignAtomic<StoreInst>(instruction);
  }

  /// A wider atomic access needs more alignment, or it is another operation.
  template <class Kind> void alignAtomic(Instruction &instruction) {
    auto *access = dyn_cast<Kind>(&instruction);
    if (access && access->isAtomic() && accessOf(*access).type == change.to)
      access->setAlignment(
          Align(PowerOf2Ceil(access->getDataLayout().getTypeStoreSize(change.to))));
  }

  void mendAggregateAccess(Instruction &access, const std::optional<SmallVector<unsigned>> &path) {
    IRBuilder<NoFolder> builder(&access);
    Value *whole = access.getOperand(0);
    if (isa<ExtractValueInst>(access))
      edit.replace(access, !path           ? nullptr
                           : path->empty() ? whole
                                           : builder.CreateExtractValue(whole, *path));
    else
      edit.replace(access, !path ? whole
                           : path->empty()
                               ? access.getOperand(1)
                               : builder.CreateInsertValue(whole, access.getOperand(1), *path));
  }

  void mendCast(CastInst &cast) {
    Value *source = cast.getOperand(0);
    Type *from = source->getType(), *to = cast.getType();
    if (from == to)
      return edit.replace(cast, source);
    if (CastInst::castIsValid(cast.getOpcode(), from, to))
      return;
    IRBuilder<NoFolder> builder(&cast);
    if (isa<TruncInst, ZExtInst, SExtInst>(cast))
      edit.replace(cast, builder.CreateIntCast(source, to, isa<SExtInst>(cast)));
    else if (isa<FPTruncInst, FPExtInst>(cast) && from->isFPOrFPVectorTy() &&
             to->isFPOrFPVectorTy())
      edit.replace(cast, builder.CreateFPCast(source, to));
    else
      edit.replace(cast);
  }

  void mendLanes(Instruction &instruction) {
    if (change.kind != TypeChange::Lanes ||
        !isa<ExtractElementInst, InsertElementInst, ShuffleVectorInst>(instruction))
      return;
    unsigned lanes = lanesOf(instruction.getOperand(0)->getType());
    if (auto *shuffle = dyn_cast<ShuffleVectorInst>(&instruction))
      return mendShuffle(*shuffle, lanes);
    if (lanes == 0)
      return edit.replace(instruction, instruction.getOperand(isa<InsertElementInst>(instruction)));
    Use &index = instruction.getOperandUse(instruction.getNumOperands() - 1);
    if (auto *lane = dyn_cast<ConstantInt>(index); lane && lane->uge(lanes))
      index.set(ConstantInt::get(lane->getType(), lanes - 1));
  }

  void mendShuffle(ShuffleVectorInst &shuffle, unsigned sourceLanes) {
    Value *first = shuffle.getOperand(0);
    unsigned lanes = lanesOf(shuffle.getType());
    if (lanes == 0 || sourceLanes == 0)
      return edit.replace(shuffle, lanes == sourceLanes ? first : nullptr);
    // Lanes that were there all along are longer than the new count only if they did not change.
    int oldLanes =
        sourceLanes == change.number ? std::max(lanesOf(change.from), sourceLanes) : sourceLanes;
    SmallVector<int> mask(shuffle.getShuffleMask().take_front(lanes));
    for (int &lane : mask)
      if (lane >= 0)
        lane = lane / oldLanes * sourceLanes + lane % oldLanes % sourceLanes;
    edit.replace(shuffle, new ShuffleVectorInst(first, shuffle.getOperand(1), mask, "",
                                                shuffle.getIterator()));
  }

  Edit &edit;
  const TypeChange &change;
};

} // namespace

void retype(Edit &edit, const TypeChange &change) { Retyper(edit, change).run(); }

} // namespace lanefuzz
