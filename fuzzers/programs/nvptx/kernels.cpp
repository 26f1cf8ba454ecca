// A kernel's interface: its launch bounds, and the parameters that it is given by value.
#include "fuzzers/programs/operations.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::Align;
using llvm::Attribute;

Value *launchBounds(Writer &w) {
  llvm::Function &kernel = w.function;
  // ptxas refuses some of these together.
  auto isBound = [](Attribute each) {
    return each.isStringAttribute() && each.getKindAsString().starts_with("nvvm.");
  };
  if (!w.inKernel() || llvm::any_of(kernel.getAttributes().getFnAttrs(), isBound))
    return nullptr;
  if (w.random.oneIn(2))
    kernel.addFnAttr("nvvm.maxntid", w.random.pick({"64", "256,1", "128,2,2"}));
  else
    kernel.addFnAttr("nvvm.reqntid", w.random.pick({"32", "32,1", "32,1,1"}));
  if (w.random.oneIn(2))
    kernel.addFnAttr("nvvm.minctasm", "2");
  if (w.random.oneIn(2))
    kernel.addFnAttr("nvvm.maxnreg", "128");
  if (w.program.gpu.generation >= 90 && w.random.oneIn(2))
    kernel.addFnAttr("nvvm.cluster_dim", w.random.pick({"1", "2,1", "2,2,1", "0"}));
  else if (w.program.gpu.generation >= 90)
    kernel.addFnAttr("nvvm.maxclusterrank", "4");
  return nullptr;
}

/// A struct that a kernel is given by value and never writes. Null if it cannot have one.
Value *constantParameter(Writer &w, Type *type) {
  llvm::LLVMContext &context = w.program.context;
  llvm::SmallVector<Attribute> attributes{
      Attribute::getWithByValType(context, type),
      Attribute::getWithAlignment(context, w.program.layout.getABITypeAlign(type))};
  if (w.random.oneIn(2))
    attributes.push_back(Attribute::get(context, "nvvm.grid_constant"));
  if (w.random.oneIn(3))
    attributes.push_back(Attribute::get(context, Attribute::ReadOnly));
  return w.inKernel() ? w.parameter(w.program.pointer(Flat), "settings", attributes) : nullptr;
}

Value *readInCallee(Writer &w, Type *type, Value *at, Align align) {
  auto *callee = llvm::Function::Create(llvm::FunctionType::get(type, {at->getType()}, false),
                                        llvm::Function::InternalLinkage, "peek", w.program.module);
  if (w.random.oneIn(2)) {
    callee->addParamAttr(0, Attribute::getWithByValType(w.program.context, type));
    callee->addParamAttr(0, Attribute::getWithAlignment(w.program.context, align));
  }
  llvm::IRBuilder<> body(llvm::BasicBlock::Create(w.program.context, "entry", callee));
  body.CreateRet(body.CreateAlignedLoad(type, callee->getArg(0), align));
  llvm::CallInst *result = w.ir.CreateCall(callee, {at});
  result->setAttributes(callee->getAttributes());
  return result;
}

/// How its address is used decides whether the back end must copy such a parameter.
Value *readParameter(Writer &w) {
  Type *type = w.program.shaped(w.program.scalarType());
  Type *whole = llvm::ArrayType::get(type, w.random.between(2, 4));
  Value *base = w.program.isDense(whole) && w.program.bytes(whole) <= 128
                    ? constantParameter(w, whole)
                    : nullptr;
  if (!base)
    return nullptr;
  auto element = [&] {
    Value *index = w.random.oneIn(3) ? w.below(w.ir.getInt32Ty(), memberCount(whole))
                                     : w.ir.getInt32(w.random.below(memberCount(whole)));
    return w.ir.CreateInBoundsGEP(type, base, index, "at");
  };
  Value *at = w.random.oneIn(4) ? base : element();
  Align align = w.program.layout.getABITypeAlign(type);
  if (w.random.oneIn(4)) {
    Value *other = element();
    at = w.ir.CreateSelect(w.condition(), at, other, "at");
  }
  if (w.has(Calls) && w.random.oneIn(2))
    return readInCallee(w, type, at, align);
  if (w.random.oneIn(4)) {
    Value *copy = w.stackRegion(w.program.bytes(type)).base;
    w.ir.CreateMemCpy(copy, Align(regionAlignment), at, align, w.program.bytes(type));
    return w.ir.CreateAlignedLoad(type, copy, Align(regionAlignment));
  }
  return w.ir.CreateAlignedLoad(type, at, align);
}

/// An address that a kernel gets inside a struct or as an integer. No launch here supplies one.
Value *readThroughParameter(Writer &w) {
  if (!w.inKernel() || !w.has(HardwareIntrinsics))
    return nullptr;
  Type *flat = w.program.pointer(Flat);
  Type *held = w.random.oneIn(2) ? flat : w.ir.getInt64Ty();
  Type *record = llvm::StructType::get(w.ir.getInt32Ty(), held);
  bool bare = held != flat && w.random.oneIn(2);
  Value *address = bare ? w.parameter(held, "address") : constantParameter(w, record);
  if (!address)
    return nullptr;
  if (!bare)
    address = w.ir.CreateLoad(held, w.ir.CreateStructGEP(record, address, 1, "at"), names::partial);
  if (held != flat)
    address = w.ir.CreateIntToPtr(address, flat, "at");
  return w.ir.CreateLoad(w.program.scalarType(), address);
}

constexpr Operation table[] = {
    {launchBounds, 20, Attributes},
    {readParameter, 8, Memory},
    {readThroughParameter, 6, HardwareIntrinsics},
};

} // namespace

Operations nvptxKernelOperations() { return table; }

} // namespace lanefuzz::programs
