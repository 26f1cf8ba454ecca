#include "fuzzers/programs/functions.h"

#include "fuzzers/programs/amdgpu/support.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;
namespace CallingConv = llvm::CallingConv;

CallingConv::ID drawConvention(Program &program, Role role) {
  Random &random = program.random;
  if (role == Role::Callee)
    return program.amdgpu() && random.oneIn(4) ? CallingConv::Fast : CallingConv::C;
  using namespace CallingConv;
  if (program.has(Shaders) && program.gpu.generation >= 10 && random.oneIn(8))
    return random.pick({AMDGPU_CS_Chain, AMDGPU_CS_ChainPreserve});
  if (program.has(Shaders))
    return random.oneIn(2) ? AMDGPU_PS
                           : random.pick({AMDGPU_CS, AMDGPU_VS, AMDGPU_GS, AMDGPU_HS, AMDGPU_Gfx});
  if (program.has(Uniform) || program.has(Lds))
    return AMDGPU_KERNEL;
  if (random.percent(program.has(FatPointers) ? 90 : 62))
    return CallingConv::C;
  return program.amdgpu() ? CallingConv::AMDGPU_KERNEL : CallingConv::PTX_Kernel;
}

bool canReturn(Writer &w, Type *type) {
  // A shader returns floats in vector registers, and integers, which must be uniform, in scalar
  // ones.
  if (w.inChain())
    return false;
  if (w.inShader())
    return type->getScalarType()->isFloatTy() && elementCount(type) <= 4;
  return !w.inKernel() && (!w.program.isPacked(type) || w.random.oneIn(8));
}

/// Stores the values that nothing uses, but for one that it gives back to be returned.
Value *keepResults(Writer &w) {
  llvm::SmallVector<Value *> results;
  for (Value *value : w.unused()) {
    auto *same = llvm::find_if(results, [&](Value *r) { return r->getType() == value->getType(); });
    if (same != results.end() && value->getType()->isIntOrIntVectorTy() && w.random.oneIn(2))
      *same = w.mix(*same, value);
    else
      results.push_back(value);
  }
  Value *returned = nullptr;
  if (!results.empty() && canReturn(w, results.back()->getType()) && !w.random.oneIn(8))
    returned = results.pop_back_val();
  if (returned && w.has(Aggregates) && !w.has(Shaders) && results.size() <= 3 &&
      w.random.oneIn(2)) {
    results.push_back(returned);
    auto types = llvm::map_to_vector(results, [](Value *value) { return value->getType(); });
    returned = llvm::PoisonValue::get(llvm::StructType::get(w.program.context, types));
    for (auto [index, field] : llvm::enumerate(results))
      returned = w.ir.CreateInsertValue(returned, field, index, names::partial);
    return returned;
  }
  for (Value *value : results)
    w.output(value);
  return returned;
}

} // namespace

llvm::Function &writeFunction(Program &program, Role role, unsigned size) {
  auto *function = llvm::Function::Create(
      llvm::FunctionType::get(Type::getVoidTy(program.context), false),
      llvm::Function::ExternalLinkage, role == Role::Callee ? "callee" : "f", program.module);
  function->setCallingConv(drawConvention(program, role));
  auto *entry = llvm::BasicBlock::Create(program.context, "entry", function);
  Writer w(program, *llvm::ReturnInst::Create(program.context, entry), role);
  w.fresh = true;
  w.converged = role == Role::Entry;
  w.write(size);
  while (function->getInstructionCount() == 1)
    w.write(1);
  Value *result = keepResults(w);
  chooseLanes(w);
  chainToNextShader(w);
  return w.finish(result);
}

} // namespace lanefuzz::programs
