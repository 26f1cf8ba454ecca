#include "triage/reductions/edit.h"

#include "triage/reductions/intrinsics.h"
#include "triage/reductions/reductions.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Transforms/Utils/Local.h>

namespace lanefuzz {

using namespace llvm;

namespace {

/// Beyond this many new arguments of one type, an edit uses them again: thousands would make a
/// large function slow to compile.
constexpr unsigned inputsPerType = 8;
constexpr unsigned globalAddressSpace = 1;

AttributeList keepAttributes(LLVMContext &context, AttributeList old, ArrayRef<unsigned> kept,
                             bool sameResult) {
  SmallVector<AttributeSet> parameters;
  for (unsigned index : kept)
    parameters.push_back(old.getParamAttrs(index).removeAttribute(context, Attribute::Returned));
  return AttributeList::get(context, old.getFnAttrs(),
                            sameResult ? old.getRetAttrs() : AttributeSet(), parameters);
}

SmallVector<GlobalAlias *> aliasesOf(Function &function) {
  SmallVector<GlobalAlias *> aliases;
  for (User *user : function.users())
    if (auto *alias = dyn_cast<GlobalAlias>(user))
      aliases.push_back(alias);
  return aliases;
}

/// The uses of the function, with those of its aliases in place of the aliases.
SmallVector<Use *> usesUnderAnyName(Function &function) {
  SmallVector<Use *> uses;
  for (Use &use : function.uses())
    if (isa<GlobalAlias>(use.getUser()))
      append_range(uses, make_pointer_range(use.getUser()->uses()));
    else
      uses.push_back(&use);
  return uses;
}

bool isCallOf(const Use &use, const Function &function) {
  auto *call = dyn_cast<CallBase>(use.getUser());
  return call && call->isCallee(&use) && call->getFunctionType() == function.getFunctionType();
}

} // namespace

Function *moveToNewFunction(Function &old, FunctionType *type) {
  Function *fresh = Function::Create(type, old.getLinkage(), old.getAddressSpace());
  old.getParent()->getFunctionList().insert(old.getIterator(), fresh);
  fresh->copyAttributesFrom(&old);
  fresh->copyMetadata(&old, 0);
  fresh->takeName(&old);
  fresh->splice(fresh->begin(), &old);
  for (GlobalAlias *alias : aliasesOf(old)) {
    auto *retyped =
        GlobalAlias::create(type, alias->getAddressSpace(), alias->getLinkage(), "", fresh);
    retyped->copyAttributesFrom(alias);
    retyped->takeName(alias);
    alias->replaceAllUsesWith(retyped);
    alias->eraseFromParent();
  }
  old.replaceAllUsesWith(fresh);
  return fresh;
}

std::vector<CallBase *> callsTo(Function &function) {
  std::vector<CallBase *> calls;
  for (Use *use : usesUnderAnyName(function))
    if (isCallOf(*use, function))
      calls.push_back(cast<CallBase>(use->getUser()));
  return calls;
}

bool isOnlyCalled(Function &function) {
  return !function.hasAddressTaken(nullptr, false, true, /*IgnoreLLVMUsed=*/true) ||
         all_of(usesUnderAnyName(function), [&](Use *use) { return isCallOf(*use, function); });
}

Access accessOf(Instruction &instruction) {
  if (isa<LoadInst, StoreInst>(instruction))
    return {getLoadStorePointerOperand(&instruction), getLoadStoreType(&instruction)};
  if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    return {update->getPointerOperand(), update->getType()};
  if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(&instruction))
    return {exchange->getPointerOperand(), exchange->getNewValOperand()->getType()};
  return {};
}

bool usesTargetIntrinsics(StringRef body) {
  return body.contains("@llvm.nvvm.") || body.contains("@llvm.amdgcn.");
}

bool hasOddElements(Type *type) {
  if (!type->isVectorTy())
    return any_of(type->subtypes(), hasOddElements);
  return type->isIntOrIntVectorTy() &&
         !is_contained({8U, 16U, 32U, 64U}, type->getScalarSizeInBits());
}

Edit::Edit(Module &module, Sites &sites, Caution caution)
    : module(module), caution(caution), sites(sites) {
  for (Instruction *instruction : instructions())
    if (isInstructionTriviallyDead(instruction))
      spare(instruction);
}

std::vector<Instruction *> Edit::instructions() const {
  std::vector<Instruction *> all;
  for (Function &function : module)
    for (Instruction &instruction : llvm::instructions(function))
      all.push_back(&instruction);
  return all;
}

std::vector<Function *> Edit::functions() const {
  std::vector<Function *> all;
  for (Function &function : module)
    if (!function.isIntrinsic())
      all.push_back(&function);
  return all;
}

Value *Edit::input(Function &function, Type *type) {
  unsigned width = type->getScalarSizeInBits();
  if (caution == Caution::PlainSignatures && type->isVectorTy() && hasOddElements(type) &&
      width < 64)
    return new TruncInst(input(function, type->getWithNewBitWidth(width < 32 ? 32 : 64)), type, "",
                         function.getEntryBlock().begin());
  Inputs &own = inputs[&function];
  unsigned request = own.requests[type]++;
  if (request < inputsPerType)
    return own.placeholders.emplace_back(new Argument(type));
  auto ofType = make_filter_range(own.placeholders, [&](Value *v) { return v->getType() == type; });
  return *std::next(ofType.begin(), request % inputsPerType);
}

void Edit::replace(Instruction &instruction, Value *value) {
  if (!instruction.use_empty())
    instruction.replaceAllUsesWith(
        value ? value : input(*instruction.getFunction(), instruction.getType()));
  instruction.eraseFromParent();
}

void Edit::reshape(Function &old, Type *result) {
  reshape(old, result, to_vector(make_pointer_range(old.args())));
}

void Edit::reshape(Function &old, Type *result, ArrayRef<Argument *> keptArguments) {
  std::vector<Argument *> added = inputs.lookup(&old).placeholders;
  inputs.erase(&old);
  std::vector<CallBase *> calls = callsTo(old);
  if (!isOnlyCalled(old) || !all_of(calls, IsaPred<CallInst>)) {
    spoil();
    calls.clear();
  }

  auto kept = map_to_vector(keptArguments, [](Argument *argument) { return argument->getArgNo(); });
  SmallVector<Argument *> arguments(keptArguments);
  append_range(arguments, added);
  auto types = map_to_vector(arguments, [](Argument *argument) { return argument->getType(); });
  bool sameResult = result == old.getReturnType();
  Function *fresh = moveToNewFunction(old, FunctionType::get(result, types, old.isVarArg()));
  fresh->setAttributes(keepAttributes(old.getContext(), old.getAttributes(), kept, sameResult));
  // New arguments may be read and written through.
  if (!added.empty())
    fresh->removeFnAttr(Attribute::Memory);
  SmallVector<unsigned> scalar;
  for (auto [index, argument] : enumerate(added))
    if (old.getCallingConv() != CallingConv::AMDGPU_KERNEL &&
        any_of(argument->uses(), mustBeUniform))
      scalar.push_back(kept.size() + index);
  for (unsigned index : scalar)
    fresh->addParamAttr(index, Attribute::InReg);
  for (auto [from, to] : zip(arguments, fresh->args()))
    from->replaceAllUsesWith(&to);

  for (CallBase *call : calls) {
    auto operands = map_to_vector(kept, [&](unsigned i) { return call->getArgOperand(i); });
    for (Argument *argument : added)
      operands.push_back(input(*call->getFunction(), argument->getType()));
    append_range(operands, drop_begin(call->args(), old.arg_size()));
    CallInst *again = CallInst::Create(fresh->getFunctionType(), call->getCalledOperand(), operands,
                                       "", call->getIterator());
    again->setCallingConv(call->getCallingConv());
    again->setTailCallKind(cast<CallInst>(call)->getTailCallKind());
    again->setDebugLoc(call->getDebugLoc());
    again->setAttributes(keepAttributes(old.getContext(), call->getAttributes(), kept, sameResult));
    for (unsigned index : scalar)
      again->addParamAttr(index, Attribute::InReg);
    replace(*call, sameResult ? again : nullptr);
  }
  for (Argument *placeholder : added)
    placeholder->deleteValue();
  old.eraseFromParent();
}

void Edit::storeWanted() {
  Type *pointer = PointerType::get(module.getContext(), globalAddressSpace);
  for (Value *value : wanted) {
    auto *instruction = dyn_cast_or_null<Instruction>(value);
    if (!instruction || isa<AllocaInst>(instruction) || !instruction->getType()->isSized() ||
        !isInstructionTriviallyDead(instruction))
      continue;
    Value *address = input(*instruction->getFunction(), pointer);
    // A second store to one place would make the first one dead.
    bool isVolatile = !address->use_empty();
    for (User *user : address->users())
      if (auto *store = dyn_cast<StoreInst>(user))
        store->setVolatile(true);
    if (std::optional<BasicBlock::iterator> after = instruction->getInsertionPointAfterDef())
      new StoreInst(instruction, address, isVolatile, *after);
  }
}

void Edit::eraseOrphans() {
  // Code that was dead already may be what shows the fault.
  SmallPtrSet<Value *, 8> kept(spared.begin(), spared.end());
  SmallVector<WeakTrackingVH> orphans;
  for (Instruction *instruction : instructions())
    if (!kept.contains(instruction) && isInstructionTriviallyDead(instruction))
      orphans.emplace_back(instruction);
  RecursivelyDeleteTriviallyDeadInstructions(orphans);
}

void Edit::addArguments() {
  // Callers need arguments in turn, which in a recursive program never ends.
  for (size_t budget = 8 * module.size(); !inputs.empty();) {
    auto &[function, own] = inputs.front();
    if (budget-- == 0)
      spoil();
    erase_if(own.placeholders, [&](Argument *placeholder) {
      if (!spoiled && !placeholder->use_empty())
        return false;
      placeholder->replaceAllUsesWith(PoisonValue::get(placeholder->getType()));
      placeholder->deleteValue();
      return true;
    });
    if (own.placeholders.empty())
      inputs.erase(inputs.begin());
    else
      reshape(*function, function->getReturnType());
  }
}

bool Edit::finish() {
  if (!spoiled) {
    storeWanted();
    eraseOrphans();
  }
  addArguments();
  if (spoiled)
    return false;
  for (Function &function : make_early_inc_range(module)) {
    function.removeDeadConstantUsers();
    if (function.use_empty() && function.isDeclaration())
      function.eraseFromParent();
  }
  nameValues(module);
  return !verifyModule(module);
}

} // namespace lanefuzz
