// Stack frames: too large for an instruction's offset, or reused by a tail call.
#include "fuzzers/programs/amdgpu/support.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;

Value *largeFrame(Writer &w) {
  Type *type = w.program.shaped(w.program.scalarType());
  uint64_t size = w.program.layout.getTypeAllocSize(type);
  uint64_t count = w.random.pick({80, 2100, 4200, 4200, 8300}) / size + 2;
  llvm::AllocaInst *base = nullptr;
  {
    auto restore = w.atEntry();
    base = w.ir.CreateAlloca(llvm::ArrayType::get(type, count), nullptr, "array");
  }
  if (w.random.oneIn(3))
    base->setAlignment(std::max(base->getAlign(), llvm::Align(w.random.pick({32, 128, 1024}))));
  for (unsigned accesses = w.random.between(1, 3); accesses; --accesses) {
    Value *at = w.ir.CreateConstInBoundsGEP1_32(
        type, base, w.random.pick<uint64_t>({0, count - 2, w.random.below(count - 1)}), "at");
    if (w.random.oneIn(2))
      at = w.ir.CreateInBoundsGEP(type, at, w.below(w.ir.getInt32Ty(), 2), "at");
    if (w.has(AddressSpaces) && !w.has(Shaders) && w.random.oneIn(3))
      at = w.flat(at);
    w.ir.CreateStore(w.operand(type), at, /*isVolatile=*/true);
    // The frame's address as a value, which takes other instructions than as an offset.
    if (w.random.oneIn(3)) {
      Value *cell = w.stackRegion(regionAlignment).base;
      w.ir.CreateStore(at, cell, /*isVolatile=*/true);
      at = w.ir.CreateLoad(at->getType(), cell, /*isVolatile=*/true, "at");
    }
    w.add(w.ir.CreateLoad(type, at, /*isVolatile=*/true));
  }
  return nullptr;
}

/// A function that ends by jumping to another, with its arguments in another order. Those on the
/// stack then overwrite each other.
Value *tailCall(Writer &w) {
  if (w.program.module.getFunction("forward"))
    return nullptr;
  unsigned count = w.random.pick({2, 3, 9});
  Type *type = several(w.ir.getInt32Ty(), count > 3 ? 4 : w.random.pick({1, 2, 16}));
  auto *signature = llvm::FunctionType::get(type, llvm::SmallVector<Type *>(count, type), false);
  auto convention = w.random.pick({llvm::CallingConv::C, llvm::CallingConv::Fast});
  auto define = [&](const char *name) {
    auto *function =
        llvm::Function::Create(signature, llvm::Function::ExternalLinkage, name, w.program.module);
    function->setCallingConv(convention);
    function->setVisibility(llvm::Function::HiddenVisibility);
    return function;
  };
  llvm::Function *last = define("last"), *forward = define("forward");
  llvm::IRBuilder<> body(llvm::BasicBlock::Create(w.program.context, "entry", last));
  body.CreateRet(body.CreateSub(last->getArg(count - 1), last->getArg(w.random.below(count - 1))));
  body.SetInsertPoint(llvm::BasicBlock::Create(w.program.context, "entry", forward));
  llvm::SmallVector<Value *> arguments(count);
  std::ranges::generate(arguments, [&] { return forward->getArg(w.random.below(count)); });
  llvm::CallInst *call = body.CreateCall(last, arguments);
  call->setCallingConv(convention);
  call->setTailCall();
  body.CreateRet(call);
  return nullptr;
}

constexpr Operation table[] = {
    {largeFrame, 30, Spills},
    {tailCall, 3, Calls},
};

} // namespace

Operations frameOperations() { return table; }

} // namespace lanefuzz::programs
