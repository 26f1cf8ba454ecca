#include "emulators/ir/routine.h"

#include "emulators/ir/float_sets.h"
#include "emulators/ir/promises.h"
#include "emulators/machine.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

namespace lanefuzz::ir {
namespace {

using llvm::Instruction;

/// The name of a step's row in the tables; empty for what the interpreter does itself.
llvm::StringRef meaningName(const llvm::User &source, unsigned opcode) {
  auto *call = llvm::dyn_cast<llvm::CallBase>(&source);
  if (call && call->isInlineAsm()) {
    bool empty =
        llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString().trim().empty();
    if (opcode == Instruction::CallBr && empty && call->getType()->isVoidTy())
      return "";
    return opcode == Instruction::Call && empty ? "empty inline assembly" : "inline assembly";
  }
  switch (opcode) {
  case Instruction::Br:
  case Instruction::Switch:
  case Instruction::Ret:
  case Instruction::Unreachable:
    return "";
  case Instruction::Call:
    break;
  default:
    return Instruction::getOpcodeName(opcode);
  }
  const llvm::Function *callee = call->getCalledFunction();
  if (!callee || !callee->isDeclaration())
    return "";
  if (callee->getIntrinsicID())
    return llvm::Intrinsic::getBaseName(callee->getIntrinsicID());
  return callee->getName() == "__nvvm_reflect" ? "llvm.nvvm.reflect" : "";
}

/// In the default environment a strict operation computes what the plain one does.
const Meaning *strictMeaning(const llvm::ConstrainedFPIntrinsic &call, llvm::StringRef name) {
  Rounding assumed = call.getRoundingMode().value_or(toNearest);
  if (assumed != toNearest && assumed != Rounding::Dynamic)
    return nullptr;
  name = name.rsplit('.').second;
  const Meaning *instruction = findMeaning(name == "fcmps" ? "fcmp" : name);
  return instruction && name != "trunc" ? instruction : findMeaning(("llvm." + name).str());
}

unsigned workOf(const Step &step) {
  unsigned words = 1, count = std::max(step.result.count, 1U);
  for (const Operand &operand : step.operands) {
    count = std::max(count, operand.count);
    words = std::max(words, operand.type->getScalarSizeInBits() / 32);
  }
  // These become loops over the bits.
  bool loops =
      step.opcode == Instruction::FRem || (Instruction::isIntDivRem(step.opcode) && words > 1);
  return count * words * words * (loops ? 16 : 1);
}

} // namespace

Decoder::Decoder(const llvm::Module &module, const Case &program, World &world)
    : world(world), policy(module, program) {
  // All names for dynamic shared memory mean one object.
  uint32_t dynamic = 0;
  for (const llvm::GlobalObject &global : module.global_objects()) {
    Object object{.origin = &global, .readOnly = true};
    if (auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(&global)) {
      llvm::Type *type = variable->getValueType();
      if (type->isSized()) {
        object.size = world.layout.getTypeAllocSize(type);
        object.alignment =
            world.layout.getValueOrABITypeAlignment(variable->getAlign(), type).value();
      }
      object.address.space = variable->getAddressSpace() == 3 ? Space::Shared : Space::Global;
      object.readOnly = variable->isConstant() || variable->getAddressSpace() == 4;
      if (isDynamicShared(*variable)) {
        object.size = Memory::dynamicSharedSize;
        objects[&global] = dynamic = dynamic ? dynamic : world.heap.add(std::move(object));
        continue;
      }
    }
    objects[&global] = world.heap.add(std::move(object));
  }
  world.heap.keep();
  world.heap.initialize = [this](const Object &object, llvm::MutableArrayRef<Byte> bytes) {
    auto *variable = llvm::cast<llvm::GlobalVariable>(object.origin);
    if (object.address.space == Space::Shared)
      return;
    if (variable->isDeclarationForLinker() || variable->isThreadLocal())
      stop(Stop::Unsupported, "a variable that is defined elsewhere");
    encode(variable->getInitializer(), bytes);
  };
}

llvm::ArrayRef<Leaf> Decoder::leaves(llvm::Type *type) {
  auto found = layouts.find(type);
  if (found == layouts.end())
    found = layouts.emplace(type, leavesOf(type, world.layout)).first;
  return found->second;
}

void Decoder::encode(const llvm::Constant *value, llvm::MutableArrayRef<Byte> bytes) {
  llvm::Type *type = value->getType();
  if (llvm::isa<llvm::UndefValue>(value))
    return;
  if (auto *record = llvm::dyn_cast<llvm::StructType>(type)) {
    const llvm::StructLayout *fields = world.layout.getStructLayout(record);
    for (unsigned index = 0; index < record->getNumElements(); ++index)
      encode(value->getAggregateElement(index), bytes.drop_front(fields->getElementOffset(index)));
  } else if (type->isArrayTy()) {
    uint64_t stride = world.layout.getTypeAllocSize(type->getArrayElementType());
    for (uint64_t index = 0; stride && index < type->getArrayNumElements(); ++index) {
      if (index > 0 && llvm::isa<llvm::ConstantAggregateZero>(value))
        llvm::copy(bytes.take_front(stride), &bytes[index * stride]);
      else
        encode(value->getAggregateElement(index), bytes.drop_front(index * stride));
    }
  } else {
    Heap::encode(constant(value), leaves(type),
                 bytes.take_front(world.layout.getTypeStoreSize(type)));
  }
}

const std::vector<Datum> &Decoder::constant(const llvm::Constant *value) {
  auto found = constants.find(value);
  if (found == constants.end())
    found = constants.emplace(value, evaluate(value)).first;
  return found->second;
}

std::vector<Datum> Decoder::evaluate(const llvm::Constant *value) {
  llvm::Type *type = value->getType();
  llvm::ArrayRef<Leaf> parts = leaves(type);
  std::vector<Datum> values;
  if (llvm::isa<llvm::UndefValue>(value) || value->isNullValue()) {
    for (const Leaf &leaf : parts)
      values.push_back(llvm::isa<llvm::PoisonValue>(value) ? Datum::poisoned(leaf.width)
                       : value->isNullValue()              ? Datum::of(leaf.width, 0)
                                                           : Datum::undefined(leaf.width));
  } else if (auto *integer = llvm::dyn_cast<llvm::ConstantInt>(value)) {
    values.assign(parts.size(), Datum::of(integer->getValue()));
  } else if (auto *real = llvm::dyn_cast<llvm::ConstantFP>(value)) {
    values.assign(parts.size(), Datum::of(real->getValue().bitcastToAPInt()));
  } else if (auto *alias = llvm::dyn_cast<llvm::GlobalAlias>(value)) {
    values = constant(alias->getAliasee());
  } else if (auto *global = llvm::dyn_cast<llvm::GlobalObject>(value)) {
    uint32_t id = objectOf(*global);
    PointerKind kind = world.kindOf(type);
    if (global->hasExternalWeakLinkage() || kind.space == Space::Private || parts[0].width > 64 ||
        (kind.space == Space::Global && parts[0].width < 64))
      stop(Stop::Unsupported, "a global whose address is not modelled");
    values = {Datum::of(kind.encode(world.heap[id].address, parts[0].width))};
    values[0].object = id;
  } else if (llvm::isa<llvm::ConstantExpr>(value)) {
    Step step;
    decode(*value, Slots(), step);
    values.resize(parts.size());
    Lane lane;
    perform({world, lane, step, values.data()});
    // An input buffer that happens to be at a constant address is no part of the module.
    if (step.opcode == Instruction::IntToPtr)
      for (Datum &each : values)
        each.object = 0;
  } else if (llvm::isa<llvm::ConstantAggregate, llvm::ConstantDataSequential>(value)) {
    for (unsigned index = 0; const llvm::Constant *part = value->getAggregateElement(index);
         ++index)
      llvm::append_range(values, constant(part));
  } else {
    stop(Stop::Unsupported, "a kind of constant that is not modelled");
  }
  return values;
}

Operand Decoder::operand(const llvm::Value *value, const Slots &slots) {
  Operand result{.slot = slots.lookup(value),
                 .count = static_cast<unsigned>(leaves(value->getType()).size()),
                 .type = value->getType()->getScalarType()};
  if (auto *fixed = llvm::dyn_cast<llvm::Constant>(value); fixed && result.count)
    result.constant = constant(fixed).data();
  return result;
}

void Decoder::decode(const llvm::User &source, const Slots &slots, Step &step) {
  step.source = &source;
  step.opcode = llvm::Operator::getOpcode(&source);
  auto *instruction = llvm::dyn_cast<Instruction>(&source);
  if (instruction)
    step.rules = policy.rulesFor(*instruction);
  if (llvm::StringRef name = meaningName(source, step.opcode); !name.empty()) {
    auto *strict = llvm::dyn_cast<llvm::ConstrainedFPIntrinsic>(&source);
    step.meaning =
        strict ? strictMeaning(*strict, name) : findMeaning(withoutModifiers(name, step.rules));
    if (!step.meaning)
      stop(Stop::Unsupported, name);
  }
  auto *call = llvm::dyn_cast<llvm::CallBase>(&source);
  for (const llvm::Use &use : llvm::isa<llvm::AssumeInst>(source) ? call->data_ops()
                              : call                              ? call->args()
                                                                  : source.operands())
    step.operands.push_back(operand(use, slots));
  if (step.opcode == Instruction::Call && !step.meaning)
    step.operands.push_back(operand(call->getCalledOperand(), slots));

  llvm::Type *type = source.getType();
  step.leaves = leaves(type);
  step.result = {nullptr, slots.lookup(&source), static_cast<unsigned>(step.leaves.size()),
                 type->getScalarType()};
  if (step.opcode == Instruction::Store ||
      (step.opcode == Instruction::Ret && source.getNumOperands()))
    step.leaves = leaves(source.getOperand(0)->getType());
  step.elements = type->isStructTy() && type->getStructNumElements()
                      ? leaves(type->getStructElementType(0)).size()
                      : step.result.count;
  step.work = workOf(step);
  if (instruction) {
    step.promises = makesPromises(*instruction);
    if (instruction->isTerminator())
      for (const llvm::BasicBlock *next : llvm::successors(instruction))
        step.edges.push_back(edge(instruction->getParent(), next, slots));
  }
}

Edge Decoder::edge(const llvm::BasicBlock *from, const llvm::BasicBlock *to, const Slots &slots) {
  Edge result{.target = slots.lookup(to)};
  for (const llvm::PHINode &phi : to->phis())
    result.copies.push_back({operand(phi.getIncomingValueForBlock(from), slots), slots.lookup(&phi),
                             policy.rulesFor(phi)});
  return result;
}

const Routine &Decoder::routine(const llvm::Function &function) {
  if (auto found = routines.find(&function); found != routines.end())
    return found->second;
  Routine result{&function};
  // A value's first register, or a block's first step.
  Slots slots;
  auto reserve = [&](const llvm::Value &value) {
    slots[&value] = result.registerCount;
    result.registerCount += leaves(value.getType()).size();
  };
  for (const llvm::Argument &argument : function.args()) {
    reserve(argument);
    result.parameters.push_back(operand(&argument, slots));
  }
  std::vector<const Instruction *> instructions;
  for (const llvm::BasicBlock *block : llvm::ReversePostOrderTraversal(&function)) {
    slots[block] = instructions.size();
    for (const Instruction &instruction : *block) {
      reserve(instruction);
      if (!llvm::isa<llvm::PHINode>(instruction))
        instructions.push_back(&instruction);
    }
  }
  result.steps.resize(instructions.size());
  for (auto [instruction, step] : llvm::zip(instructions, result.steps)) {
    try {
      decode(*instruction, slots, step);
    } catch (const Stop &obstacle) {
      // Inputs that do not reach it can still be compared.
      step.obstacle = obstacle.reason;
    }
  }
  return routines.emplace(&function, std::move(result)).first->second;
}

} // namespace lanefuzz::ir
