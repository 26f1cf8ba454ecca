#include "fuzzers/programs/nvptx/support.h"

#include <llvm/IR/IntrinsicsNVPTX.h>

namespace lanefuzz::programs {
namespace {

using llvm::GlobalVariable;

constexpr unsigned tensorMemory = 6, clusterShared = 7;

Value *variableIn(Writer &w, unsigned space) {
  Type *type = llvm::ArrayType::get(w.ir.getInt64Ty(), bufferBytes / 8);
  auto *global = new GlobalVariable(
      w.program.module, type, space == ReadOnly, GlobalVariable::InternalLinkage,
      space == Shared ? llvm::PoisonValue::get(type) : Constant::getNullValue(type), "tile",
      nullptr, GlobalVariable::NotThreadLocal, space);
  global->setAlignment(llvm::Align(128));
  return global;
}

} // namespace

Value *nvptxPointer(Writer &w, unsigned space) {
  Type *type = w.program.pointer(space);
  // A launch passes only global memory.
  bool passable = w.role == Role::Entry && (!w.inKernel() || space == Flat || space == Global);
  if (passable && !w.random.oneIn(3))
    return w.parameter(type, "handle");
  switch (space) {
  case Flat:
    return w.flat(variableIn(w, w.random.pick({Global, Shared})));
  case Private:
    return w.ir.CreateAddrSpaceCast(w.stackRegion(slotBytes).base, type, "handle");
  case tensorMemory:
    return w.ir.CreateIntToPtr(w.variable(w.ir.getInt32Ty()), type, "handle");
  case clusterShared:
    return w.ir.CreateAddrSpaceCast(variableIn(w, Shared), type, "handle");
  default:
    return variableIn(w, space);
  }
}

Value *imageHandle(Writer &w, llvm::StringRef kind) {
  if (w.role == Role::Entry && w.random.oneIn(2))
    return w.parameter(w.ir.getInt64Ty(), kind);
  auto *reference = new GlobalVariable(w.program.module, w.ir.getInt64Ty(), false,
                                       GlobalVariable::ExternalLinkage, w.ir.getInt64(0), kind,
                                       nullptr, GlobalVariable::NotThreadLocal, Global);
  annotate(*reference, kind);
  return w.ir.CreateIntrinsic(llvm::Intrinsic::nvvm_texsurf_handle_internal, {reference->getType()},
                              {reference}, {}, names::partial);
}

void annotateImageParameters(Program &program) {
  for (llvm::Function &function : program.module)
    for (llvm::Argument &parameter : function.args()) {
      bool isTexture = parameter.getName().starts_with("texture");
      if ((isTexture || parameter.getName().starts_with("surface")) &&
          function.getCallingConv() == llvm::CallingConv::PTX_Kernel && !program.random.oneIn(3))
        annotate(function, isTexture ? "rdoimage" : "rdwrimage", parameter.getArgNo());
    }
}

void annotate(llvm::GlobalValue &global, llvm::StringRef key, unsigned value) {
  llvm::LLVMContext &context = global.getContext();
  Constant *number = llvm::ConstantInt::get(Type::getInt32Ty(context), value);
  global.getParent()
      ->getOrInsertNamedMetadata("nvvm.annotations")
      ->addOperand(llvm::MDNode::get(context, {llvm::ConstantAsMetadata::get(&global),
                                               llvm::MDString::get(context, key),
                                               llvm::ConstantAsMetadata::get(number)}));
}

} // namespace lanefuzz::programs
