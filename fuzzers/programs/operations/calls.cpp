#include "fuzzers/programs/functions.h"
#include "fuzzers/programs/operations.h"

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

Value *direct(Writer &w) {
  if (!hasRoom(w))
    return nullptr;
  Function &callee = newCallee(w);
  if (w.random.oneIn(5))
    w.add(call(w, callee, &callee));
  return call(w, callee, &callee);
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
  auto *callee = Function::Create(llvm::FunctionType::get(types[chosen], types, false),
                                  Function::ExternalLinkage, "pass", w.program.module);
  if (types[chosen]->isIntegerTy() && w.random.oneIn(3)) {
    auto extension = w.random.pick({llvm::Attribute::ZExt, llvm::Attribute::SExt});
    callee->addRetAttr(extension);
    if (w.random.oneIn(2))
      callee->addParamAttr(chosen, extension);
  }
  llvm::ReturnInst::Create(w.program.context, callee->getArg(chosen),
                           llvm::BasicBlock::Create(w.program.context, "entry", callee));
  return call(w, *callee, callee);
}

Value *indirect(Writer &w) {
  if (!hasRoom(w) || !w.has(IndirectCalls))
    return nullptr;
  Function &first = newCallee(w);
  llvm::ValueToValueMapTy copies;
  Function *second = llvm::CloneFunction(&first, copies);
  // The clone's own name would have a dot, which PTX cannot spell.
  second->setName("other");
  if (auto *exit = llvm::dyn_cast<llvm::ReturnInst>(second->back().getTerminator());
      exit && exit->getReturnValue())
    exit->setOperand(0, w.program.constant(second->getReturnType()));
  if (!w.has(Globals))
    return call(w, first, w.ir.CreateSelect(w.condition(), &first, second, "target"));
  auto *type = llvm::ArrayType::get(first.getType(), 2);
  auto *table = new llvm::GlobalVariable(w.program.module, type, true, Function::InternalLinkage,
                                         llvm::ConstantArray::get(type, {&first, second}),
                                         "targets", nullptr, Function::NotThreadLocal, Global);
  Value *at = w.ir.CreateInBoundsGEP(first.getType(), table, w.below(w.ir.getInt32Ty(), 2), "at");
  return call(w, first, w.ir.CreateLoad(first.getType(), at, "target"));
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
  return w.ir.CreateCall(callee, arguments);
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

constexpr Operation table[] = {{direct, 24, Calls},
                               {passThrough, 24, Calls},
                               {indirect, 16, Calls},
                               {variadic, 10, Calls},
                               {external, 10, Calls}};

} // namespace

Operations callOperations() { return table; }

} // namespace lanefuzz::programs
