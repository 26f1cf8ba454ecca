#include "fuzzers/programs/blocks.h"
#include "fuzzers/programs/functions.h"
#include "fuzzers/programs/operations.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::Function;

constexpr unsigned maxFunctions = 4;

bool hasRoom(Writer &w) {
  return llvm::count_if(w.program.module, [](Function &f) { return !f.isIntrinsic(); }) <
         maxFunctions;
}

Value *pointerArgument(Writer &w, llvm::Argument &parameter) {
  if (parameter.hasByValAttr() && w.program.amdgpu())
    return w.stackRegion(parameter.getPassPointeeByValueCopySize(w.program.layout)).base;
  std::optional<Region> region =
      parameter.getName().starts_with(names::output) ? w.outputRegion() : w.region(slotBytes, true);
  return w.flat(region && region->space() != Buffer ? region->base : w.stackRegion(slotBytes).base);
}

llvm::CallInst *call(Writer &w, Function &callee, Value *target) {
  llvm::SmallVector<Value *> arguments;
  bool passesPointers = false;
  for (llvm::Argument &parameter : callee.args()) {
    bool isPointer = parameter.getType()->isPointerTy();
    passesPointers |= isPointer;
    arguments.push_back(isPointer ? pointerArgument(w, parameter) : w.operand(parameter.getType()));
  }
  llvm::CallInst *result = w.ir.CreateCall(callee.getFunctionType(), target, arguments);
  result->setCallingConv(callee.getCallingConv());
  result->setAttributes(callee.getAttributes().removeFnAttributes(w.program.context));
  // `tail` promises that the callee leaves the caller's stack alone.
  result->setTailCall(!passesPointers && w.random.oneIn(2));
  return result;
}

Function &newCallee(Writer &w) {
  Function &callee = writeFunction(w.program, Role::Callee, w.random.between(1, 4));
  if (w.random.oneIn(3))
    callee.setLinkage(Function::InternalLinkage);
  else if (w.program.amdgpu() && w.random.oneIn(2))
    callee.setVisibility(Function::HiddenVisibility);
  return callee;
}

/// With one empty block.
Function &newFunction(Writer &w, const char *name, Type *result,
                      llvm::ArrayRef<Type *> parameters) {
  auto *function =
      Function::Create(llvm::FunctionType::get(result, parameters, false),
                       w.random.pick({Function::ExternalLinkage, Function::ExternalLinkage,
                                      Function::InternalLinkage, Function::LinkOnceODRLinkage}),
                       name, w.program.module);
  llvm::BasicBlock::Create(w.program.context, "entry", function);
  return *function;
}

/// A pointer to the function or to a copy of it, chosen at run time.
Value *itOrATwin(Writer &w, Function &first) {
  llvm::ValueToValueMapTy copies;
  Function *second = llvm::CloneFunction(&first, copies);
  // The clone's own name would have a dot, which PTX cannot spell.
  second->setName("other");
  if (auto *exit = llvm::dyn_cast<llvm::ReturnInst>(second->back().getTerminator());
      exit && exit->getReturnValue())
    exit->setOperand(0, w.program.constant(second->getReturnType()));
  if (!w.has(Globals))
    return w.ir.CreateSelect(w.condition(), &first, second, "target");
  auto *type = llvm::ArrayType::get(first.getType(), 2);
  auto *table = new llvm::GlobalVariable(w.program.module, type, true, Function::InternalLinkage,
                                         llvm::ConstantArray::get(type, {&first, second}),
                                         "targets", nullptr, Function::NotThreadLocal, Global);
  Value *at = w.ir.CreateInBoundsGEP(first.getType(), table, w.below(w.ir.getInt32Ty(), 2), "at");
  return w.ir.CreateLoad(first.getType(), at, "target");
}

/// The callee itself, a pointer that may be it, or an alias.
Value *wayTo(Writer &w, Function &callee) {
  if (w.has(IndirectCalls) && w.random.oneIn(2))
    return itOrATwin(w, callee);
  // PTX has aliases only of functions that no other module can replace.
  if (w.has(Globals) && !callee.isWeakForLinker() && w.random.oneIn(3))
    return llvm::GlobalAlias::create("alias", &callee);
  return &callee;
}

Value *direct(Writer &w) {
  if (!hasRoom(w))
    return nullptr;
  Function &callee = newCallee(w);
  if (w.random.oneIn(5))
    w.add(call(w, callee, &callee));
  return call(w, callee, w.has(IndirectCalls) ? &callee : wayTo(w, callee));
}

/// A callee that only hands one of its arguments back, so that any type crosses the call twice.
Value *passThrough(Writer &w) {
  if (!hasRoom(w))
    return nullptr;
  // Long lists overflow the registers onto the stack.
  llvm::SmallVector<Type *> types(w.random.oneIn(8) ? w.random.between(8, 36)
                                                    : w.random.between(1, 3));
  Type *filler = w.program.scalarType();
  std::ranges::generate(types, [&] { return types.size() > 3 ? filler : w.program.anyType(); });
  types.back() = w.anyValue()->getType();
  unsigned chosen = w.random.oneIn(2) ? types.size() - 1 : w.random.below(types.size());
  Function *callee = &newFunction(w, "pass", types[chosen], types);
  if (types[chosen]->isIntegerTy() && w.random.oneIn(3)) {
    auto extension = w.random.pick({llvm::Attribute::ZExt, llvm::Attribute::SExt});
    callee->addRetAttr(extension);
    if (w.random.oneIn(2))
      callee->addParamAttr(chosen, extension);
  }
  // CUDA's `alignas` on a struct that is passed in registers.
  if (!w.program.amdgpu() && types[chosen]->isAggregateType() && w.random.oneIn(3)) {
    auto aligned = llvm::Attribute::getWithStackAlignment(
        w.program.context,
        std::max(w.program.layout.getABITypeAlign(types[chosen]), llvm::Align(16)));
    callee->addParamAttr(chosen, aligned);
    if (w.random.oneIn(2))
      callee->addRetAttr(aligned);
  }
  llvm::ReturnInst::Create(w.program.context, callee->getArg(chosen), &callee->front());
  return call(w, *callee, wayTo(w, *callee));
}

Value *indirect(Writer &w) {
  if (!hasRoom(w) || !w.has(IndirectCalls))
    return nullptr;
  Function &callee = newCallee(w);
  return call(w, callee, itOrATwin(w, callee));
}

/// A result that comes back through the caller's memory.
Value *structReturn(Writer &w) {
  Value *value = w.anyValue();
  Type *type = value->getType();
  if (!hasRoom(w) || !w.program.isDense(type) || w.program.bytes(type) > slotBytes)
    return nullptr;
  Value *place = w.stackRegion(w.program.bytes(type)).base;
  Function &callee = newFunction(w, "fill", w.ir.getVoidTy(), {place->getType(), type});
  callee.addParamAttr(0, llvm::Attribute::getWithStructRetType(w.program.context, type));
  llvm::Align align(w.random.pick({1, 4, 16}));
  llvm::IRBuilder<> body(&callee.front());
  body.CreateAlignedStore(callee.getArg(1), callee.getArg(0), align);
  body.CreateRetVoid();
  w.ir.CreateCall(callee.getFunctionType(), wayTo(w, callee), {place, value})
      ->setAttributes(callee.getAttributes());
  return w.ir.CreateAlignedLoad(type, place, align);
}

/// A callee that calls itself up to three times, with a value that lives across each call.
Value *recursive(Writer &w) {
  if (!hasRoom(w))
    return nullptr;
  Value *start = w.anyInteger();
  Type *type = start->getType();
  Function &callee = newFunction(w, "again", type, {w.ir.getInt32Ty(), type});
  auto *deeper = llvm::BasicBlock::Create(w.program.context, "deeper", &callee);
  auto *done = llvm::BasicBlock::Create(w.program.context, "done", &callee);
  Value *levels = callee.getArg(0), *value = callee.getArg(1);
  llvm::IRBuilder<> body(&callee.front());
  body.CreateCondBr(body.CreateIsNull(levels), done, deeper);
  body.SetInsertPoint(done);
  body.CreateRet(value);
  body.SetInsertPoint(deeper);
  llvm::CallInst *inner =
      body.CreateCall(&callee, {body.CreateSub(levels, body.getInt32(1)),
                                body.CreateAdd(value, w.program.constant(type))});
  inner->setTailCall(w.random.oneIn(2));
  body.CreateRet(w.random.oneIn(3) ? inner : body.CreateXor(inner, value));
  return w.ir.CreateCall(&callee, {w.below(w.ir.getInt32Ty(), 4), start});
}

/// A variadic callee that returns one of its further arguments.
Value *variadic(Writer &w) {
  // On AMDGPU it is the front end that expands `va_arg`.
  if (!hasRoom(w) || !w.has(Varargs) || w.program.amdgpu())
    return nullptr;
  llvm::SmallVector<Value *> arguments{w.variable(w.ir.getInt32Ty())};
  // Only what C's default promotions leave.
  for (unsigned count = w.random.between(1, 3); count; --count)
    arguments.push_back(
        w.operand(w.random.pick<Type *>({w.ir.getInt32Ty(), w.ir.getInt64Ty(),
                                         w.has(Floats) ? w.ir.getDoubleTy() : w.ir.getInt32Ty()})));
  auto *callee = Function::Create(
      llvm::FunctionType::get(arguments.back()->getType(), {w.ir.getInt32Ty()}, true),
      Function::InternalLinkage, "variadic", w.program.module);
  llvm::IRBuilder<> body(llvm::BasicBlock::Create(w.program.context, "entry", callee));
  Value *list = body.CreateAlloca(body.getPtrTy(), nullptr, "list");
  body.CreateIntrinsic(llvm::Intrinsic::vastart, {list->getType()}, {list});
  Value *last = nullptr;
  for (Value *argument : llvm::drop_begin(arguments))
    last = body.CreateVAArg(list, argument->getType());
  body.CreateIntrinsic(llvm::Intrinsic::vaend, {list->getType()}, {list});
  body.CreateRet(last);
  return w.ir.CreateCall(callee->getFunctionType(),
                         w.has(IndirectCalls) ? itOrATwin(w, *callee) : callee, arguments);
}

/// The program cannot be run, but its arguments may be anything that the call's lowering takes.
Value *external(Writer &w) {
  bool isVarArg = w.has(Varargs);
  if (!hasRoom(w) || !(isVarArg || w.random.oneIn(3)))
    return nullptr;
  llvm::SmallVector<Value *> arguments(w.random.between(1, 4));
  std::ranges::generate(arguments, [&] {
    return w.random.oneIn(5) ? w.region(regionAlignment, true)->base : w.anyValue();
  });
  auto types =
      llvm::map_to_vector(llvm::ArrayRef(arguments).take_front(isVarArg ? 1 : arguments.size()),
                          [](Value *value) { return value->getType(); });
  Type *returned = w.random.oneIn(2) ? w.program.anyType() : w.ir.getVoidTy();
  auto *callee = Function::Create(llvm::FunctionType::get(returned, types, isVarArg),
                                  Function::ExternalLinkage, "outside", w.program.module);
  llvm::CallInst *result = w.ir.CreateCall(callee, arguments);
  if (w.program.amdgpu() && w.program.bytes(types[0]) <= 16 && w.random.oneIn(2)) {
    callee->addParamAttr(0, llvm::Attribute::InReg);
    result->addParamAttr(0, llvm::Attribute::InReg);
  }
  return result;
}

/// An assertion that seldom fails.
Value *neverReturns(Writer &w) {
  if (!hasRoom(w) || !w.has(Traps) || w.depth >= maxDepth)
    return nullptr;
  Value *code = w.variable(w.ir.getInt32Ty());
  Function &callee = newFunction(w, "fail", w.ir.getVoidTy(), {code->getType()});
  callee.setLinkage(Function::InternalLinkage);
  callee.setDoesNotReturn();
  llvm::IRBuilder<> body(&callee.front());
  body.CreateIntrinsic(llvm::Intrinsic::trap, {});
  body.CreateUnreachable();
  Value *target = wayTo(w, callee);
  Value *fails = w.guard(w.ir.CreateICmpEQ(code, w.ir.getInt32(0x5eed'f00d)));
  llvm::Instruction *here = &*w.ir.GetInsertPoint();
  body.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(fails, here, /*Unreachable=*/true));
  body.CreateCall(callee.getFunctionType(), target, {code})->setDoesNotReturn();
  w.ir.SetInsertPoint(here);
  return nullptr;
}

constexpr Operation table[] = {{direct, 24, Calls},   {passThrough, 24, Calls},
                               {indirect, 16, Calls}, {variadic, 10, Calls},
                               {external, 10, Calls}, {structReturn, 8, Calls},
                               {recursive, 5, Calls}, {neverReturns, 8, Calls}};

} // namespace

Operations callOperations() { return table; }

} // namespace lanefuzz::programs
