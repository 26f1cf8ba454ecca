// Bytes picked from two words, again and again, as ciphers and packed arithmetic do.
#include "fuzzers/programs/operations.h"

#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;

/// Four choices among the eight bytes. A higher choice asks for a byte's sign, or for a constant.
Value *selector(Writer &w) {
  unsigned fieldBits = w.program.amdgpu() ? 8 : 4;
  uint32_t fields = 0;
  for (unsigned byte = 0; byte < 4; ++byte)
    fields = fields << fieldBits | w.random.below(w.random.oneIn(6) ? 16 : 8);
  return w.ir.getInt32(fields);
}

Value *byIntrinsic(Writer &w, Value *a, Value *b) {
  return w.ir.CreateIntrinsic(w.program.amdgpu() ? llvm::Intrinsic::ID{llvm::Intrinsic::amdgcn_perm}
                                                 : llvm::Intrinsic::ID{llvm::Intrinsic::nvvm_prmt},
                              {a, b, selector(w)});
}

Value *byShuffle(Writer &w, Value *a, Value *b) {
  Type *bytes = llvm::FixedVectorType::get(w.ir.getInt8Ty(), 4);
  std::array<int, 4> mask{};
  std::ranges::generate(mask, [&] { return w.random.below(8); });
  Value *left = w.ir.CreateBitCast(a, bytes);
  Value *right = w.ir.CreateBitCast(b, bytes);
  return w.ir.CreateBitCast(w.ir.CreateShuffleVector(left, right, mask), a->getType());
}

/// Each step takes the last result and another recent one, so an analysis that has no limit on its
/// depth walks a number of paths that is exponential in the length.
template <Value *(*permute)(Writer &, Value *, Value *)> Value *network(Writer &w) {
  Type *word = w.ir.getInt32Ty();
  llvm::SmallVector<Value *> words{w.operand(word), w.variable(word)};
  // A long one can cost the whole time limit, and one of middling length is slow and shows nothing.
  unsigned length = w.random.oneIn(250) ? w.random.between(56, 72) : w.random.between(1, 6);
  for (; length; --length) {
    Value *other = w.random.pick(llvm::ArrayRef(words).take_back(2));
    words.push_back(w.random.oneIn(2) ? permute(w, words.back(), other)
                                      : permute(w, other, words.back()));
  }
  return useSomeBits(w, words.back());
}

constexpr Operation table[] = {{network<byIntrinsic>, 6, TargetIntrinsics},
                               {network<byShuffle>, 1, Vectors}};

} // namespace

Operations permuteOperations() { return table; }

} // namespace lanefuzz::programs
