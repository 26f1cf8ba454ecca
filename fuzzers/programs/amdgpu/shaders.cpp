// What only graphics code does: exports, discards, and calls under its own conventions.
#include "fuzzers/programs/amdgpu/support.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;
namespace CallingConv = llvm::CallingConv;
using llvm::Attribute;

bool inPixelShader(Writer &w) { return w.function.getCallingConv() == CallingConv::AMDGPU_PS; }

Value *exportResults(Writer &w) {
  constexpr unsigned firstPosition = 12, firstParameter = 32;
  CallingConv::ID convention = w.function.getCallingConv();
  if (!inPixelShader(w) && convention != CallingConv::AMDGPU_VS &&
      convention != CallingConv::AMDGPU_GS)
    return nullptr;
  bool before11 = w.program.gpu.generation < 11;
  for (unsigned count = w.random.between(1, 4); count; --count) {
    unsigned target = inPixelShader(w)                ? w.random.below(9)
                      : before11 && w.random.oneIn(2) ? firstParameter + w.random.below(8)
                                                      : firstPosition + w.random.below(4);
    bool packed = before11 && inPixelShader(w) && w.random.oneIn(3);
    bool byRow = !before11 && !inPixelShader(w) && w.random.oneIn(4);
    Type *type = packed              ? several(w.ir.getHalfTy(), 2)
                 : w.random.oneIn(4) ? w.ir.getInt32Ty()
                                     : w.ir.getFloatTy();
    llvm::SmallVector<Value *> arguments{w.ir.getInt32(target),
                                         w.ir.getInt32(packed ? 15 : w.random.between(1, 15))};
    for (unsigned source = packed ? 2 : 4; source; --source)
      arguments.push_back(w.operand(type));
    arguments.push_back(w.ir.getInt1(count == 1));
    arguments.push_back(byRow ? w.uniform(w.ir.getInt32Ty()) : w.ir.getInt1(inPixelShader(w)));
    w.ir.CreateCall(amdgcn(w, packed ? "exp.compr" : byRow ? "exp.row" : "exp", {type}), arguments);
  }
  return nullptr;
}

Value *discard(Writer &w) {
  if (!inPixelShader(w))
    return nullptr;
  Value *stays = w.random.oneIn(5) ? w.ir.getInt1(w.random.oneIn(3)) : w.condition();
  if (w.random.oneIn(3)) {
    auto predicate = w.random.between(llvm::CmpInst::FCMP_OEQ, llvm::CmpInst::FCMP_UNE);
    stays = w.ir.CreateFCmp(llvm::CmpInst::Predicate(predicate), w.variable(w.ir.getFloatTy()),
                            llvm::ConstantFP::get(w.ir.getFloatTy(), w.random.pick({0, 1, -2})));
  }
  w.ir.CreateCall(amdgcn(w, w.random.pick({"kill", "kill", "wqm.demote"})), {stays});
  return nullptr;
}

/// A step of a scan: all lanes take part, and the inactive ones give a constant.
Value *wholeWaveStep(Writer &w) {
  Type *type = w.ir.getIntNTy(w.random.pick({32, 32, 64}));
  Value *all = w.ir.CreateCall(amdgcn(w, "set.inactive", {type}),
                               {w.variable(type), w.program.constant(type)}, names::partial);
  Value *other =
      w.ir.CreateCall(amdgcn(w, "update.dpp", {type}),
                      {w.program.constant(type), all, w.ir.getInt32(w.random.between(0x111, 0x11f)),
                       w.ir.getInt32(15), w.ir.getInt32(15), w.ir.getFalse()},
                      names::partial);
  return w.ir.CreateCall(amdgcn(w, "strict.wwm", {type}),
                         {w.ir.CreateAdd(all, other, names::partial)});
}

Value *wholeQuads(Writer &w) {
  if (!inPixelShader(w))
    return nullptr;
  Type *type = w.random.pick<Type *>({w.ir.getFloatTy(), w.ir.getInt32Ty()});
  return w.ir.CreateCall(amdgcn(w, w.random.pick({"wqm", "softwqm", "strict.wqm"}), {type}),
                         {w.mix(w.variable(type), w.operand(type))});
}

Value *callGraphicsFunction(Writer &w) {
  if (w.function.getCallingConv() == CallingConv::AMDGPU_CS_ChainPreserve)
    return nullptr;
  llvm::SmallVector<Value *> arguments(w.random.between(1, 4));
  std::ranges::generate(arguments, [&] { return w.anyValue(); });
  bool scalarFirst = w.random.oneIn(2);
  if (scalarFirst)
    arguments[0] = w.uniform(several(w.ir.getInt32Ty(), w.random.pick({1, 2, 4})));
  auto types = llvm::map_to_vector(arguments, [](Value *value) { return value->getType(); });
  auto *callee =
      llvm::Function::Create(llvm::FunctionType::get(w.program.anyType(), types, false),
                             llvm::Function::ExternalLinkage, "library", w.program.module);
  callee->setCallingConv(CallingConv::AMDGPU_Gfx);
  if (scalarFirst)
    callee->addParamAttr(0, Attribute::InReg);
  llvm::CallInst *call = w.ir.CreateCall(callee, arguments);
  call->setCallingConv(callee->getCallingConv());
  call->setAttributes(callee->getAttributes());
  call->setTailCall(w.random.oneIn(2));
  return call;
}

/// A function that runs in all lanes, and is told which of them were active.
Value *callWholeWaveFunction(Writer &w) {
  if (!w.has(RecentIr) || w.program.gpu.generation < 10 || !w.converged ||
      w.function.getCallingConv() == CallingConv::AMDGPU_CS_ChainPreserve)
    return nullptr;
  Type *type = several(w.ir.getInt32Ty(), w.random.pick({1, 1, 2, 4}));
  auto *callee =
      llvm::Function::Create(llvm::FunctionType::get(type, {w.ir.getInt1Ty(), type, type}, false),
                             llvm::Function::ExternalLinkage, "wave", w.program.module);
  callee->setCallingConv(CallingConv::AMDGPU_Gfx_WholeWave);
  auto *entry = llvm::BasicBlock::Create(w.program.context, "entry", callee);
  llvm::IRBuilder<> body(entry);
  Value *chosen = body.CreateSelect(callee->getArg(0), callee->getArg(1), w.program.constant(type));
  body.CreateRet(body.CreateXor(chosen, callee->getArg(2)));
  return w.ir.CreateCall(amdgcn(w, "call.whole.wave", {type, callee->getType()}),
                         {callee, w.variable(type), w.operand(type)});
}

constexpr Operation table[] = {
    {exportResults, 30, Shaders},           {discard, 40, Shaders},
    {wholeWaveStep, 8, HardwareIntrinsics}, {wholeQuads, 20, Shaders},
    {callGraphicsFunction, 8, Shaders},     {callWholeWaveFunction, 40, Shaders},
};

} // namespace

void chooseLanes(Writer &w) {
  CallingConv::ID convention = w.function.getCallingConv();
  if ((convention != CallingConv::AMDGPU_GS && convention != CallingConv::AMDGPU_HS) ||
      w.random.oneIn(2))
    return;
  Value *count = w.uniform(w.ir.getInt32Ty());
  llvm::IRBuilder<> first(&w.function.getEntryBlock().front());
  if (llvm::isa<llvm::Argument>(count))
    first.CreateCall(amdgcn(w, "init.exec.from.input"),
                     {count, w.ir.getInt32(8 * w.random.below(3))});
  else
    first.CreateCall(amdgcn(w, "init.exec"), {w.ir.getInt64(-1)});
}

void chainToNextShader(Writer &w) {
  llvm::Instruction *exit = w.ir.GetInsertBlock()->getTerminator();
  if (!w.inChain() || !w.converged || !llvm::isa<llvm::ReturnInst>(exit) || !w.random.percent(75))
    return;
  Type *word = w.ir.getInt32Ty();
  Value *next = w.uniform(w.program.pointer(Flat));
  if (llvm::isa<Constant>(next))
    return;
  Value *lanes = w.uniform(laneMaskType(w));
  Value *scalars = w.uniform(several(word, w.random.between(1, 4)));
  Value *vectors = w.variable(several(word, w.random.pick({1, 2, 4})));
  llvm::CallInst *jump = w.ir.CreateCall(
      amdgcn(w, "cs.chain",
             {next->getType(), lanes->getType(), scalars->getType(), vectors->getType()}),
      {next, lanes, scalars, vectors, w.ir.getInt32(0)});
  jump->addParamAttr(2, Attribute::InReg);
  w.ir.SetInsertPoint(w.ir.CreateUnreachable());
  exit->eraseFromParent();
}

Operations shaderOperations() { return table; }

} // namespace lanefuzz::programs
