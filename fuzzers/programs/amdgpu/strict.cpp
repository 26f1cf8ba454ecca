// Strict floating point. A function is strict throughout or not at all, so it gets its own.
#include "fuzzers/programs/amdgpu/support.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;
namespace Intrinsic = llvm::Intrinsic;
using Builder = llvm::IRBuilder<llvm::NoFolder>;

/// Only what the back end has patterns for; it makes no claim to the other operations.
Value *strictStep(Writer &w, Builder &ir, Value *a, llvm::Function &function) {
  Type *type = a->getType();
  auto source = [&]() -> Value * {
    Value *value = function.getArg(w.random.below(2));
    return w.random.oneIn(4)   ? w.program.constant(type)
           : w.random.oneIn(4) ? ir.CreateFNeg(value)
                               : value;
  };
  auto call = [&](Intrinsic::ID id, llvm::ArrayRef<Type *> types, llvm::ArrayRef<Value *> inputs) {
    return ir.CreateConstrainedFPCall(
        Intrinsic::getOrInsertDeclaration(&w.program.module, id, types), inputs);
  };
  switch (w.random.below(6)) {
  case 0:
    return ir.CreateFAdd(a, source());
  case 1:
    return ir.CreateFSub(source(), a);
  case 2:
    return ir.CreateFMul(a, source());
  case 3:
    return call(Intrinsic::experimental_constrained_fma, {type}, {a, source(), source()});
  case 4:
    return call(Intrinsic::experimental_constrained_ldexp, {type, function.getArg(2)->getType()},
                {a, function.getArg(2)});
  default:
    return ir.CreateUnaryIntrinsic(Intrinsic::fabs, a);
  }
}

void changeMode(Writer &w, Builder &ir) {
  if (w.random.oneIn(3)) {
    Value *state = ir.CreateIntrinsic(Intrinsic::get_fpenv, {ir.getInt64Ty()}, {});
    ir.CreateIntrinsic(Intrinsic::set_fpenv, {state->getType()}, {state});
    return;
  }
  Value *mode = ir.getInt32(w.random.below(4));
  if (w.random.oneIn(2))
    mode = ir.CreateAnd(ir.CreateAdd(ir.CreateIntrinsic(Intrinsic::get_rounding, {}), mode), 3);
  ir.CreateIntrinsic(Intrinsic::set_rounding, {mode});
}

Value *strictFunction(Writer &w) {
  Type *scalar = w.program.floatType();
  if (scalar->isBFloatTy() || w.program.module.getFunction("strict"))
    return nullptr;
  Type *type = several(scalar, w.has(Vectors) ? w.random.pick({1, 2, 2, 3, 4}) : 1);
  auto *function = llvm::Function::Create(
      llvm::FunctionType::get(type, {type, type, type->getWithNewType(w.ir.getInt32Ty())}, false),
      llvm::Function::ExternalLinkage, "strict", w.program.module);
  function->addFnAttr(llvm::Attribute::StrictFP);
  Builder ir(llvm::BasicBlock::Create(w.program.context, "entry", function));
  ir.setIsFPConstrained(true);
  ir.setDefaultConstrainedExcept(
      w.random.pick({llvm::fp::ebIgnore, llvm::fp::ebMayTrap, llvm::fp::ebStrict}));
  bool changesMode = w.random.oneIn(3);
  ir.setDefaultConstrainedRounding(changesMode ? llvm::RoundingMode::Dynamic
                                               : llvm::RoundingMode::NearestTiesToEven);
  if (changesMode)
    changeMode(w, ir);
  Value *value = function->getArg(0);
  for (unsigned count = w.random.between(1, 4); count; --count)
    value = strictStep(w, ir, value, *function);
  if (changesMode)
    ir.CreateIntrinsic(Intrinsic::set_rounding,
                       {ir.getInt32(unsigned(llvm::RoundingMode::NearestTiesToEven))});
  ir.CreateRet(value);
  return nullptr;
}

constexpr Operation table[] = {{strictFunction, 60, StrictFloats}};

} // namespace

Operations strictOperations() { return table; }

} // namespace lanefuzz::programs
