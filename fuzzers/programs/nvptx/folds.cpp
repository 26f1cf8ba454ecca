// Expressions that only NVPTX folds or rewrites.
#include "fuzzers/programs/operations.h"

#include <llvm/IR/IntrinsicsNVPTX.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;

/// A question about the target, which libdevice asks and the back end folds.
Value *reflect(Writer &w) {
  Value *question = w.ir.CreateGlobalString(
      w.random.pick({"__CUDA_ARCH", "__CUDA_FTZ", "__CUDA_PREC_SQRT"}), "question", ReadOnly);
  question =
      llvm::ConstantExpr::getAddrSpaceCast(llvm::cast<Constant>(question), w.program.pointer(Flat));
  Value *answer = w.ir.CreateIntrinsic(llvm::Intrinsic::nvvm_reflect, {question});
  return w.ir.CreateICmpUGE(answer, w.ir.getInt32(w.random.pick({1, 800, 1000})));
}

/// Products that the back end turns into `mad`, `selp` or `mul.wide`.
Value *product(Writer &w) {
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
  if (!w.function.hasFnAttribute("reciprocal-estimates"))
    w.function.addFnAttr("reciprocal-estimates", w.random.pick({"all", "all:1", "sqrtf,sqrtd"}));
  Value *value = w.variable(w.random.pick({w.ir.getFloatTy(), w.ir.getDoubleTy()}));
  auto fast = llvm::FastMathFlags::getFast();
  Value *root = w.ir.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, value, fast);
  return w.random.oneIn(2) ? root : w.ir.CreateFDivFMF(w.operand(root->getType()), root, fast);
}

constexpr Operation table[] = {
    {product, 3},
    {estimatedRoot, 2, FastMath},
    {reflect, 3, HardwareIntrinsics},
};

} // namespace

Operations nvptxFoldOperations() { return table; }

} // namespace lanefuzz::programs
