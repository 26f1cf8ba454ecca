#include "triage/reductions/reductions.h"
#include "triage/reductions/retype.h"

namespace lanefuzz {

using namespace llvm;

namespace {

using Types = SmallSetVector<Type *, 16>;

/// Plainest first. One of each kind that back ends treat differently, so that a fault which needs
/// some odd width always ends on the same one.
constexpr unsigned plainWidths[] = {32, 64, 16, 8, 128, 24, 48, 4, 12, 40, 96, 72, 256};
constexpr unsigned plainLanes[] = {0, 2, 4, 3, 8, 5, 16};

void collect(Type *type, Types &types) {
  if (types.insert(type))
    for (Type *member : type->subtypes())
      collect(member, types);
}

Types typesIn(Edit &edit) {
  Types types;
  for (GlobalVariable &global : edit.module.globals())
    collect(global.getValueType(), types);
  for (Function *function : edit.functions()) {
    collect(function->getFunctionType(), types);
    for (Argument &argument : function->args())
      if (Type *pointee = argument.getPointeeInMemoryValueType())
        collect(pointee, types);
  }
  for (Instruction *instruction : edit.instructions()) {
    if (auto *slot = dyn_cast<AllocaInst>(instruction))
      collect(slot->getAllocatedType(), types);
    else if (auto *store = dyn_cast<StoreInst>(instruction))
      collect(store->getValueOperand()->getType(), types);
    else
      collect(instruction->getType(), types);
  }
  return types;
}

/// The scalars that are plainer than this one.
SmallVector<Type *> plainerScalars(Type *type) {
  LLVMContext &context = type->getContext();
  SmallVector<Type *> order;
  if (type->isPointerTy())
    order = {PointerType::get(context, 0), PointerType::get(context, 1)};
  else if (type->isFloatingPointTy())
    order = {Type::getFloatTy(context), Type::getDoubleTy(context), Type::getHalfTy(context)};
  else if (type->isIntegerTy())
    for (unsigned width : type->isIntegerTy(1) ? ArrayRef(plainWidths).take_front() : plainWidths)
      order.push_back(IntegerType::get(context, width));
  order.erase(find(order, type), order.end());
  // Where a number is only moved about, it need not be a float.
  if (type->isFloatingPointTy())
    order.push_back(IntegerType::get(context, type->getScalarSizeInBits()));
  return order;
}

std::vector<TypeChange> changesTo(Type *type) {
  std::vector<TypeChange> changes;
  if (auto *vector = dyn_cast<FixedVectorType>(type)) {
    for (unsigned lanes : plainLanes) {
      if (lanes == vector->getNumElements())
        break;
      if (lanes < vector->getNumElements())
        changes.push_back({TypeChange::Lanes, type, nullptr, lanes});
    }
  } else if (type->isArrayTy() && type->getArrayNumElements() > 0) {
    changes.push_back({TypeChange::Unwrap, type});
    uint64_t length = type->getArrayNumElements();
    for (uint64_t shorter : {uint64_t{1}, uint64_t{2}, length / 2})
      if (shorter > 0 && shorter < length)
        changes.push_back(
            {TypeChange::Replace, type, ArrayType::get(type->getArrayElementType(), shorter)});
  } else if (type->isStructTy()) {
    unsigned members = type->getStructNumElements();
    for (unsigned member : seq(members))
      changes.push_back({TypeChange::Unwrap, type, nullptr, member});
    for (unsigned member : seq(members > 1 ? members : 0))
      changes.push_back({TypeChange::DropMember, type, nullptr, member});
  } else {
    for (Type *plainer : plainerScalars(type))
      changes.push_back({TypeChange::Replace, type, plainer});
  }
  return changes;
}

} // namespace

void plainTypes(Edit &edit) {
  Types types = typesIn(edit);
  // Its result has a fixed shape, which the verifier takes for granted.
  for (Instruction *instruction : edit.instructions())
    if (isa<AtomicCmpXchgInst>(instruction)) {
      types.remove(instruction->getType());
      types.remove(Type::getInt1Ty(instruction->getContext()));
    }
  for (Type *type : types)
    for (const TypeChange &change : changesTo(type))
      if (edit.take())
        return retype(edit, change);
}

} // namespace lanefuzz
