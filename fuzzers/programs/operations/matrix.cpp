// MFMA on small whole numbers, whose products and sums are exact in any order.
#include "fuzzers/programs/blocks.h"
#include "fuzzers/programs/operations.h"

#include <llvm/IR/IntrinsicsAMDGPU.h>

namespace lanefuzz::programs {
namespace {

using namespace llvm::Intrinsic;

struct Shape {
  ID id;
  /// Names of the GPUs that have it.
  llvm::StringLiteral gpus;
};

constexpr llvm::StringLiteral everyCdna = "gfx908 gfx90a gfx942 gfx950";
constexpr Shape shapes[] = {
    {amdgcn_mfma_f32_4x4x1f32, everyCdna},
    {amdgcn_mfma_f32_16x16x4f32, everyCdna},
    {amdgcn_mfma_f32_4x4x4f16, everyCdna},
    {amdgcn_mfma_f32_16x16x16f16, everyCdna},
    {amdgcn_mfma_f32_32x32x2f32, everyCdna},
    {amdgcn_mfma_i32_4x4x4i8, everyCdna},
    {amdgcn_mfma_i32_16x16x16i8, "gfx908 gfx90a"},
    {amdgcn_mfma_i32_16x16x32_i8, "gfx942 gfx950"},
    {amdgcn_mfma_f64_4x4x4f64, "gfx90a gfx942 gfx950"},
    {amdgcn_mfma_f64_16x16x4f64, "gfx90a gfx942 gfx950"},
};

Value *wholeNumbers(Writer &w, Type *type, unsigned constantPercent) {
  bool constant = w.random.percent(constantPercent);
  if (type->isIntOrIntVectorTy())
    return constant ? w.program.constant(type) : w.variable(type);
  if (constant)
    return w.program.elementwise(type, [&](Type *scalar) {
      return llvm::ConstantFP::get(scalar, w.random.pick({0, 0, 0, 1, 2, -1, 3, 100}));
    });
  Type *integers =
      type->getWithNewType(w.ir.getIntNTy(type->getScalarSizeInBits() == 16 ? 16 : 32));
  return w.guard(w.ir.CreateUIToFP(w.below(integers, 8), type));
}

Value *anyElement(Writer &w, Value *matrix) {
  if (!matrix->getType()->isVectorTy())
    return matrix;
  return w.ir.CreateExtractElement(matrix, w.random.below(elementCount(matrix->getType())));
}

/// An accumulator that holds the element everywhere or in one place.
Value *spread(Writer &w, Value *element, Type *type) {
  if (!type->isVectorTy())
    return element;
  if (w.random.oneIn(2))
    return w.ir.CreateInsertElement(wholeNumbers(w, type, 100), element,
                                    w.random.below(elementCount(type)));
  Value *first = w.ir.CreateInsertElement(type, element, uint64_t{0}, names::partial);
  return w.ir.CreateShuffleVector(first, llvm::SmallVector<int>(elementCount(type), 0));
}

Value *multiplyAccumulate(Writer &w) {
  auto available = llvm::to_vector(llvm::make_filter_range(
      shapes, [&](const Shape &shape) { return shape.gpus.contains(w.program.gpu.name); }));
  if (available.empty() || !w.converged || w.depth > 0)
    return nullptr;
  llvm::Function *mfma = getOrInsertDeclaration(&w.program.module, w.random.pick(available).id);
  Type *type = mfma->getReturnType();
  Value *a = wholeNumbers(w, mfma->getArg(0)->getType(), 20);
  Value *b = wholeNumbers(w, mfma->getArg(1)->getType(), 20);
  auto step = [&](Value *sum) {
    Value *none = w.ir.getInt32(0);
    for (unsigned count = w.random.pick({1, 1, 2}); count; --count)
      sum = w.ir.CreateCall(mfma, {a, b, sum, none, none, none});
    return sum;
  };
  if (w.random.oneIn(4))
    return step(wholeNumbers(w, type, 60));

  // Either the whole accumulator or one element of it goes round the loop.
  bool whole = w.random.oneIn(2);
  Type *element = type->getScalarType();
  Value *start = w.random.oneIn(3) ? step(wholeNumbers(w, type, 100))
                                   : wholeNumbers(w, whole ? type : element, 70);
  if (!whole)
    start = anyElement(w, start);
  Loop loop = beginLoop(w, {start}, /*uniform=*/true);
  Value *sum = w.add(step(whole ? loop.carried[0] : spread(w, loop.carried[0], type)));
  if (w.random.oneIn(2))
    w.add(anyElement(w, sum));
  Value *next = !whole              ? anyElement(w, sum)
                : w.random.oneIn(4) ? spread(w, anyElement(w, sum), type)
                                    : sum;
  return endLoop(w, loop, {next})[0];
}

constexpr Operation table[] = {{multiplyAccumulate, 70, Feature::Matrix}};

} // namespace

Operations matrixOperations() { return table; }

} // namespace lanefuzz::programs
