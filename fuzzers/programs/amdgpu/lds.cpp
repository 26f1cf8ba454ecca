// Variables in LDS. In what is run, each lane touches only its own elements.
#include "fuzzers/programs/amdgpu/support.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::Function;
using llvm::GlobalVariable;

Type *elementType(Writer &w) {
  Type *type = w.program.shaped(w.program.scalarType());
  return w.program.isDense(type) && w.program.bytes(type) <= 16 ? type : w.ir.getInt32Ty();
}

/// Rows of one element a lane, near enough or 64 elements apart for paired instructions.
Value *rows(Writer &w) {
  Type *type = w.random.oneIn(4) ? elementType(w) : w.ir.getIntNTy(w.random.pick({32, 32, 64}));
  unsigned count = w.random.between(2, 4);
  GlobalVariable *all = w.sharedVariable(llvm::ArrayType::get(type, count * maxLanes));
  if (!all)
    return nullptr;
  bool interleaved = w.random.oneIn(2);
  unsigned stride = interleaved ? maxLanes : 1;
  unsigned perLane = interleaved ? 1 : count;
  Value *first = w.ir.CreateInBoundsGEP(
      type, all, w.guard(w.ir.CreateMul(w.laneId(), w.ir.getInt32(perLane))), "at");
  auto row = [&](unsigned index) {
    return w.ir.CreateConstInBoundsGEP1_32(type, first, index * stride, "at");
  };
  llvm::SmallVector<Value *> values(count);
  std::ranges::generate(values, [&] { return w.operand(type); });
  for (auto [index, value] : llvm::enumerate(values))
    w.ir.CreateStore(value, row(index));
  // Or the loads would be answered from the stores.
  w.ir.CreateFence(llvm::AtomicOrdering::SequentiallyConsistent,
                   w.program.context.getOrInsertSyncScopeID("workgroup"));
  for (unsigned index = 0; index < count; ++index)
    w.add(w.ir.CreateLoad(type, row(index)));
  return nullptr;
}

/// `i32 (i32 lane, i32 value)`, which passes the value through each variable and then `next`.
Function *relay(Writer &w, llvm::ArrayRef<GlobalVariable *> variables, Function *next) {
  Type *word = w.ir.getInt32Ty();
  auto *function = Function::Create(llvm::FunctionType::get(word, {word, word}, false),
                                    Function::InternalLinkage, "relay", w.program.module);
  llvm::IRBuilder<> body(llvm::BasicBlock::Create(w.program.context, "entry", function));
  Value *lane = function->getArg(0), *value = function->getArg(1);
  for (Constant *variable : variables) {
    if (w.random.oneIn(3))
      variable = llvm::ConstantExpr::getAddrSpaceCast(variable, w.program.pointer(Flat));
    Value *at = body.CreateInBoundsGEP(word, variable, lane, "at");
    body.CreateStore(value, at, /*isVolatile=*/true);
    value = body.CreateLoad(word, at, /*isVolatile=*/true);
  }
  body.CreateRet(next ? body.CreateCall(next, {lane, value}) : value);
  return function;
}

void addKernelThatCalls(Writer &w, Function *callee) {
  auto *kernel = Function::Create(llvm::FunctionType::get(w.ir.getVoidTy(), false),
                                  Function::ExternalLinkage, "sibling", w.program.module);
  kernel->setCallingConv(llvm::CallingConv::AMDGPU_KERNEL);
  llvm::IRBuilder<> body(llvm::BasicBlock::Create(w.program.context, "entry", kernel));
  Value *lane = body.CreateCall(amdgcn(w, "workitem.id.x"), {}, "lane");
  body.CreateCall(callee, {lane, lane});
  body.CreateRetVoid();
}

/// Where a function finds a variable depends on how many kernels can reach it.
Value *throughFunctions(Writer &w) {
  if (!w.inKernel() || w.program.module.getFunction("relay"))
    return nullptr;
  Function *chain = nullptr;
  for (unsigned count = w.random.between(1, 3); count; --count) {
    // The launch decides the size of one that has none.
    bool dynamic = w.has(Runtime) && w.random.oneIn(2);
    GlobalVariable *variable =
        w.sharedVariable(llvm::ArrayType::get(w.ir.getInt32Ty(), dynamic ? 0 : maxLanes));
    if (!variable)
      break;
    chain = relay(w, {variable}, chain);
    if (w.random.oneIn(2))
      addKernelThatCalls(w, chain);
  }
  if (!chain)
    return nullptr;
  Value *target = chain;
  if (w.has(IndirectCalls))
    target = w.ir.CreateSelect(w.condition(), chain, relay(w, {}, nullptr), "target");
  return w.ir.CreateCall(chain->getFunctionType(), target,
                         {w.laneId(), w.variable(w.ir.getInt32Ty())});
}

/// All lanes on one word, which becomes one access for the wave. What each gets back depends on
/// their order, so the program is only compiled.
Value *takeTicket(Writer &w) {
  using Rmw = llvm::AtomicRMWInst;
  if (!w.program.features.allows(Atomics))
    return nullptr;
  Type *type = w.random.pick<Type *>({w.ir.getInt32Ty(), w.ir.getInt32Ty(), w.ir.getInt64Ty(),
                                      w.ir.getFloatTy(), w.ir.getDoubleTy()});
  auto operation = isFloat(type) ? w.random.pick({Rmw::FAdd, Rmw::FSub, Rmw::FMin, Rmw::FMax})
                                 : w.random.pick({Rmw::Add, Rmw::Sub, Rmw::And, Rmw::Or, Rmw::Xor,
                                                  Rmw::Max, Rmw::Min, Rmw::UMax, Rmw::UMin});
  Value *counter = w.uniform(w.program.pointer(w.random.pick({Global, Shared})));
  if (llvm::isa<Constant>(counter))
    return nullptr;
  return w.ir.CreateAtomicRMW(
      operation, counter, w.random.oneIn(2) ? w.uniform(type) : w.variable(type), {},
      llvm::AtomicOrdering::Monotonic, w.program.context.getOrInsertSyncScopeID("agent"));
}

constexpr Operation table[] = {
    {rows, 20, Lds}, {throughFunctions, 12, Lds}, {takeTicket, 10, HardwareIntrinsics}};

} // namespace

Operations ldsOperations() { return table; }

} // namespace lanefuzz::programs
