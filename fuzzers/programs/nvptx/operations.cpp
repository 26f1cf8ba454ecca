// What CUDA's front ends write and only NVPTX has.
#include "fuzzers/programs/operations.h"

#include "fuzzers/programs/flags.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Support/SourceMgr.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::Align;
using llvm::Attribute;

bool inNvptxKernel(Writer &w) { return !w.program.amdgpu() && w.inKernel(); }

Value *launchBounds(Writer &w) {
  llvm::Function &kernel = w.function;
  // ptxas refuses some of these together.
  auto isBound = [](Attribute each) {
    return each.isStringAttribute() && each.getKindAsString().starts_with("nvvm.");
  };
  if (!inNvptxKernel(w) || llvm::any_of(kernel.getAttributes().getFnAttrs(), isBound))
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
  return inNvptxKernel(w) ? w.parameter(w.program.pointer(Flat), "settings", attributes) : nullptr;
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
  if (!inNvptxKernel(w) || !w.has(HardwareIntrinsics))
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

/// A question about the target, which libdevice asks and the back end folds.
Value *reflect(Writer &w) {
  if (w.program.amdgpu())
    return nullptr;
  Value *question = w.ir.CreateGlobalString(
      w.random.pick({"__CUDA_ARCH", "__CUDA_FTZ", "__CUDA_PREC_SQRT"}), "question", ReadOnly);
  question =
      llvm::ConstantExpr::getAddrSpaceCast(llvm::cast<Constant>(question), w.program.pointer(Flat));
  Value *answer = w.ir.CreateIntrinsic(llvm::Intrinsic::nvvm_reflect, {question});
  return w.ir.CreateICmpUGE(answer, w.ir.getInt32(w.random.pick({1, 800, 1000})));
}

/// Products that the back end turns into `mad`, `selp` or `mul.wide`.
Value *product(Writer &w) {
  if (w.program.amdgpu())
    return nullptr;
  unsigned width = w.random.pick({16, 32, 32, 64});
  Type *type = w.ir.getIntNTy(width);
  Value *one = llvm::ConstantInt::get(type, 1);
  auto commuted = [&](llvm::Instruction::BinaryOps opcode, Value *a, Value *b) {
    return w.random.oneIn(2) ? w.ir.CreateBinOp(opcode, a, b) : w.ir.CreateBinOp(opcode, b, a);
  };
  auto either = [&](Value *a, Value *b) {
    Value *condition = w.condition();
    return w.random.oneIn(2) ? w.ir.CreateSelect(condition, a, b)
                             : w.ir.CreateSelect(condition, b, a);
  };
  if (w.random.oneIn(2)) {
    bool isSigned = w.random.oneIn(2);
    Value *half = w.narrow(type, width / 2, isSigned);
    if (w.random.oneIn(3))
      return w.ir.CreateShl(half, w.random.below(width));
    return commuted(llvm::Instruction::Mul, half,
                    w.random.oneIn(2) ? w.program.constant(type)
                                      : w.narrow(type, width / 2, isSigned != w.random.oneIn(5)));
  }
  Value *factor = w.variable(type);
  if (w.random.oneIn(2))
    factor = w.ir.CreateAdd(factor, one);
  if (w.random.oneIn(2))
    factor = either(factor, one);
  Value *result = commuted(llvm::Instruction::Mul, factor, w.variable(type));
  if (w.random.oneIn(2))
    return result;
  result = either(result, Constant::getNullValue(type));
  return commuted(llvm::Instruction::Add, result, w.variable(type));
}

/// A root that may be estimated and then refined.
Value *estimatedRoot(Writer &w) {
  if (w.program.amdgpu())
    return nullptr;
  if (!w.function.hasFnAttribute("reciprocal-estimates"))
    w.function.addFnAttr("reciprocal-estimates", w.random.pick({"all", "all:1", "sqrtf,sqrtd"}));
  Value *value = w.variable(w.random.pick({w.ir.getFloatTy(), w.ir.getDoubleTy()}));
  auto fast = llvm::FastMathFlags::getFast();
  Value *root = w.ir.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, value, fast);
  return w.random.oneIn(2) ? root : w.ir.CreateFDivFMF(w.operand(root->getType()), root, fast);
}

struct Snippet {
  /// As IR. A pointer is to 16 bytes of the lane's own.
  llvm::StringRef type;
  llvm::StringRef text;
  llvm::StringRef constraints;
  unsigned ptx = 0;
};

constexpr Snippet snippets[] = {
    {"i32 (i32, i32)", "add.s32 $0, $1, $2;", "=r,r,r"},
    {"i16 (i16)", "not.b16 $0, $1;", "=h,h"},
    {"i8 (i8)", "mov.b16 $0, $1;", "=c,c"},
    {"i1 (i1, i1)", "xor.pred $0, $1, $2;", "=b,b,b"},
    {"i64 (i32, i32)", "mul.wide.u32 $0, $1, $2;", "=l,r,r"},
    {"{ i32, i32 } (i64)", "mov.b64 {$0, $1}, $2;", "=r,=r,l"},
    {"float (float, float)", "max.f32 $0, $1, $2;", "=f,f,f"},
    {"double (float)", "cvt.f64.f32 $0, $1;", "=d,f"},
    {"half (half)", "neg.f16 $0, $1;", "=h,h"},
    {"<2 x half> (<2 x half>, <2 x half>)", "add.f16x2 $0, $1, $2;", "=r,r,r"},
    {"<4 x i8> (<4 x i8>)", "prmt.b32 $0, $1, 0, 0x0123;", "=r,r"},
    {"i32 (i32, i32)", "shl.b32 $0, $1, $2;", "=r,r,n"},
    {"i32 ()", "mov.u32 $0, %laneid;", "=r"},
    {"i32 (ptr)", "ld.volatile.u32 $0, [$1];", "=r,l,~{memory}"},
    {"i32 (ptr)", "ld.volatile.u32 $0, $1;", "=r,*m"},
    {"void (ptr, i64)", "st.u64 [$0], $1;", "l,l,~{memory}"},
    {"i128 (i128)", "mov.b128 $0, $1;", "=q,q", 83},
    {"i128 (i64, i64)", "mov.b128 $0, {$1, $2};", "=q,l,l", 83},
};

Value *inlinePtx(Writer &w) {
  const Snippet &snippet = snippets[w.random.below(std::size(snippets))];
  if (w.program.amdgpu() || snippet.ptx > ptxVersion(w.program.gpu, w.program.flags))
    return nullptr;
  llvm::SMDiagnostic unused;
  auto *type =
      llvm::cast<llvm::FunctionType>(llvm::parseType(snippet.type, unused, w.program.module));
  llvm::SmallVector<Value *> arguments;
  for (Type *parameter : type->params())
    arguments.push_back(parameter->isPointerTy() ? w.flat(w.region(regionAlignment, true)->base)
                                                 : w.operand(parameter));
  if (snippet.constraints.ends_with(",n"))
    arguments.back() = w.ir.getInt32(w.random.below(32));
  bool hasEffects = snippet.type.contains("ptr") || w.random.oneIn(2);
  llvm::CallInst *call = w.ir.CreateCall(
      llvm::InlineAsm::get(type, snippet.text, snippet.constraints, hasEffects), arguments);
  if (snippet.constraints.ends_with("*m"))
    call->addParamAttr(0,
                       Attribute::get(w.program.context, Attribute::ElementType, call->getType()));
  return call;
}

constexpr Operation table[] = {{launchBounds, 20, Attributes},
                               {readParameter, 8, Memory},
                               {readThroughParameter, 6, HardwareIntrinsics},
                               {product, 3},
                               {estimatedRoot, 2, FastMath},
                               {reflect, 3, HardwareIntrinsics},
                               {inlinePtx, 20, InlineAsm}};

} // namespace

Operations nvptxOperations() { return table; }

} // namespace lanefuzz::programs
