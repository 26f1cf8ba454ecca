#include "emulators/ir/promises.h"

#include "emulators/ir/float_sets.h"
#include "emulators/ir/routine.h"

#include <llvm/IR/ConstantRange.h>

namespace lanefuzz::ir {
namespace {

using llvm::Attribute;

bool mayBeInClass(const Datum &value, llvm::Type *type, llvm::FPClassTest classes) {
  if (!type->isFloatingPointTy())
    return true;
  if (value.exact())
    return llvm::APFloat(type->getFltSemantics(), value.bits).classify() & classes;
  return !value.nan || (classes & llvm::fcNan);
}

bool isIn(const Datum &value, const llvm::ConstantRange &range) {
  return range.contains(llvm::ConstantRange::getNonEmpty(value.bits, value.greatest() + 1));
}

bool isDereferenceable(const World &world, const Datum &pointer, llvm::Type *type, uint64_t size) {
  if (!pointer.object || !pointer.exact())
    return false;
  const Object &object = world.heap[pointer.object];
  uint64_t offset = world.kindOf(type).decode(pointer.bits).offset - object.address.offset;
  return size <= object.size && offset <= object.size - size;
}

bool keeps(const World &world, Attribute attribute, llvm::Type *type, const Datum &value) {
  switch (attribute.getKindAsEnum()) {
  case Attribute::Range:
    return isIn(value, attribute.getRange());
  case Attribute::NoFPClass:
    return !mayBeInClass(value, type, attribute.getNoFPClass());
  case Attribute::NonNull:
    return !value.bits.isZero() &&
           (world.kindOf(type).space == Space::Global || world.heap.visible(value).exact());
  case Attribute::Alignment:
    return isAligned(world, value, type, *attribute.getAlignment());
  case Attribute::DereferenceableOrNull:
    if (value.exact() && value.bits.isZero())
      return true;
    [[fallthrough]];
  case Attribute::Dereferenceable:
    if (!isDereferenceable(world, value, type, attribute.getValueAsInt()))
      stop(Stop::UndefinedBehaviour, "a pointer is not dereferenceable");
    return true;
  default:
    return true;
  }
}

void requireDefined(llvm::ArrayRef<Datum> values) {
  if (llvm::any_of(values, [](const Datum &value) { return value.undef; }))
    stop(Stop::UndefinedBehaviour, "a noundef value is poison or undef");
}

/// The attributes that a load's pointer metadata stands for.
llvm::AttributeSet asAttributes(const llvm::Instruction &load) {
  llvm::AttrBuilder attributes(load.getContext());
  auto number = [&](unsigned kind) -> uint64_t {
    llvm::MDNode *node = load.getMetadata(kind);
    return node ? llvm::mdconst::extract<llvm::ConstantInt>(node->getOperand(0))->getZExtValue()
                : 0;
  };
  if (load.hasMetadata(llvm::LLVMContext::MD_nonnull))
    attributes.addAttribute(Attribute::NonNull);
  attributes.addAlignmentAttr(llvm::MaybeAlign(number(llvm::LLVMContext::MD_align)));
  attributes.addDereferenceableAttr(number(llvm::LLVMContext::MD_dereferenceable));
  attributes.addDereferenceableOrNullAttr(number(llvm::LLVMContext::MD_dereferenceable_or_null));
  return llvm::AttributeSet::get(load.getContext(), attributes);
}

/// What a call may do to an object that it did not make.
llvm::ModRefInfo permitted(const Heap &heap, const Lane &lane, size_t depth, uint32_t object) {
  const Frame &frame = lane.frames[depth];
  const llvm::Function &function = *frame.routine->function;
  llvm::MemoryEffects effects = function.getMemoryEffects();
  const llvm::CallBase *call = nullptr;
  if (depth > 0) {
    const Frame &caller = lane.frames[depth - 1];
    call = llvm::cast<llvm::CallBase>(caller.routine->steps[caller.next].source);
    effects &= call->getMemoryEffects();
    if (llvm::cast<llvm::CallInst>(call)->isTailCall() &&
        llvm::is_contained(caller.stackObjects, object))
      return llvm::ModRefInfo::NoModRef;
  }
  // If it arrives by several routes, all their promises count.
  llvm::ModRefInfo allowed = llvm::ModRefInfo::ModRef;
  unsigned routes = 0;
  bool exclusive = false;
  for (auto [argument, operand] : llvm::zip(function.args(), frame.routine->parameters)) {
    if (!operand.type->isPointerTy() || lane.registers[frame.base + operand.slot].object != object)
      continue;
    auto has = [&](Attribute::AttrKind kind) {
      return argument.hasAttribute(kind) || (call && call->paramHasAttr(argument.getArgNo(), kind));
    };
    ++routes;
    exclusive |= has(Attribute::NoAlias);
    if (has(Attribute::ReadOnly) || has(Attribute::ReadNone))
      allowed &= llvm::ModRefInfo::Ref;
    if (has(Attribute::WriteOnly) || has(Attribute::ReadNone))
      allowed &= llvm::ModRefInfo::Mod;
  }
  if (exclusive && (routes > 1 || llvm::isa<llvm::GlobalVariable>(heap[object].origin)))
    allowed &= llvm::ModRefInfo::Ref;
  return allowed &
         effects.getModRef(routes ? llvm::IRMemLocation::ArgMem : llvm::IRMemLocation::Other);
}

} // namespace

bool isAligned(const World &world, const Datum &pointer, llvm::Type *type, llvm::Align alignment) {
  if (pointer.object && world.heap[pointer.object].hidden &&
      world.heap[pointer.object].alignment < alignment.value())
    return false;
  return pointer.exact() &&
         llvm::isAligned(alignment, world.kindOf(type).decode(pointer.bits).offset);
}

bool makesPromises(const llvm::Instruction &instruction) {
  auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return instruction.hasMetadataOtherThanDebugLoc() || (call && !call->getAttributes().isEmpty());
}

void keepPromises(const World &world, llvm::AttributeSet attributes, llvm::Type *type,
                  llvm::MutableArrayRef<Datum> values) {
  if (!attributes.hasAttributes())
    return;
  for (Attribute attribute : attributes)
    if (!attribute.isStringAttribute())
      for (Datum &value : values)
        if (!keeps(world, attribute, type, value))
          value = Datum::poisoned(value.width());
  if (attributes.hasAttribute(Attribute::NoUndef))
    requireDefined(values);
}

void keepMetadata(const Operation &op) {
  const llvm::Instruction &instruction = op.step.instruction();
  llvm::Type *type = op.step.result.type;
  if (llvm::MDNode *ranges = instruction.getMetadata(llvm::LLVMContext::MD_range))
    for (Datum &value : op.result()) {
      auto bound = [&](unsigned index) {
        return llvm::mdconst::extract<llvm::ConstantInt>(ranges->getOperand(index))->getValue();
      };
      bool inside = false;
      for (unsigned index = 0; index < ranges->getNumOperands(); index += 2)
        inside |= isIn(value, llvm::ConstantRange::getNonEmpty(bound(index), bound(index + 1)));
      if (!inside)
        value = Datum::poisoned(value.width());
    }
  if (auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction))
    keepPromises(op.world, call->getRetAttributes(), type, op.result());
  else if (type->isPointerTy())
    keepPromises(op.world, asAttributes(instruction), type, op.result());
  if (instruction.hasMetadata(llvm::LLVMContext::MD_noundef))
    requireDefined(op.result());
}

void checkAccess(const Operation &op, uint32_t id, Access access) {
  const Object &object = op.world.heap[id];
  if (op.step.promises)
    if (llvm::MDNode *excluded =
            op.step.instruction().getMetadata(llvm::LLVMContext::MD_noalias_addrspace)) {
      constexpr unsigned addressSpaces[] = {1, 3, 5};
      if (llvm::getConstantRangeFromMetadata(*excluded).contains(
              llvm::APInt(32, addressSpaces[static_cast<size_t>(object.address.space)])))
        stop(Stop::UndefinedBehaviour, "an access is in an address space that it ruled out");
    }
  if (object.readOnly)
    return;
  for (auto [depth, frame] : llvm::enumerate(op.lane.frames)) {
    if (id > frame.lastOuterObject)
      continue;
    llvm::ModRefInfo allowed = permitted(op.world.heap, op.lane, depth, id);
    if ((access.reads && !llvm::isRefSet(allowed)) || (access.writes && !llvm::isModSet(allowed)))
      stop(Stop::UndefinedBehaviour, "an access breaks a function's attributes");
  }
}

} // namespace lanefuzz::ir
