// Buffer instructions, in runs at neighbouring offsets, which the back end merges.
#include "fuzzers/programs/amdgpu/support.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;

constexpr unsigned resourceSpace = 8;

/// Gives the offsets of one run: a common base, if any, plus a constant.
class Offsets {
public:
  Offsets(Writer &w, Value *base)
      : w(w), base(w.random.oneIn(3) ? nullptr : base),
        start(w.random.pick({0, 0, 4, 16, 64, 4080, 4096, 8188, 1 << 20})) {}

  Value *at(unsigned bytes) const {
    Value *constant = w.ir.getInt32(start + bytes);
    return !base ? constant : start + bytes ? w.ir.CreateAdd(base, constant) : base;
  }

private:
  Writer &w;
  Value *base;
  unsigned start;
};

Type *plainData(Writer &w) {
  switch (w.random.below(6)) {
  case 0:
    return w.ir.getIntNTy(w.random.pick({8, 16}));
  case 1:
    return several(w.random.oneIn(2) ? w.ir.getHalfTy() : w.ir.getInt16Ty(),
                   w.random.pick({1, 2, 4, 8}));
  default:
    return several(w.random.oneIn(2) ? w.ir.getFloatTy() : w.ir.getInt32Ty(),
                   w.random.pick({1, 1, 1, 2, 2, 3, 4}));
  }
}

/// The code of the format of `count` 32-bit floats.
unsigned floatFormat(const Gpu &gpu, unsigned count) {
  constexpr unsigned codes[][4] = {{116, 123, 125, 126}, {22, 64, 74, 77}, {22, 50, 60, 63}};
  return codes[std::clamp(gpu.generation, 9U, 11U) - 9][count - 1];
}

Value *cachePolicy(Writer &w, bool mayBeVolatile) {
  constexpr unsigned isVolatile = 1U << 31;
  return w.ir.getInt32(w.random.pick({0U, 0U, 0U, 1U, 2U, mayBeVolatile ? isVolatile : 0}));
}

Value *accessRun(Writer &w) {
  bool stores = w.random.oneIn(3), indexed = w.random.oneIn(2), byPointer = w.random.oneIn(2);
  bool converts = hasGraphics(w.program.gpu) && w.random.oneIn(2);
  bool typed = converts && !w.random.oneIn(3);
  Type *element = w.random.oneIn(4) ? w.ir.getHalfTy() : w.ir.getFloatTy();
  bool hasStatus = !stores && !typed && hasGraphics(w.program.gpu) && w.random.oneIn(5);
  std::string name = std::string(indexed ? "struct" : "raw") + (byPointer ? ".ptr" : "") +
                     (typed ? ".tbuffer" : ".buffer") + (stores ? ".store" : ".load") +
                     (converts && !typed ? ".format" : "");
  Type *word = w.ir.getInt32Ty();
  Value *resource = descriptor(w, byPointer ? w.program.pointer(resourceSpace) : several(word, 4));
  Value *index = indexed ? w.operand(word) : nullptr;
  Offsets offsets(w, w.variable(word));
  Value *scalarOffset = w.random.oneIn(2)   ? w.ir.getInt32(0)
                        : w.random.oneIn(4) ? w.operand(word)
                                            : w.uniform(word);
  Value *policy = cachePolicy(w, !converts);
  unsigned bytes = 0;
  for (unsigned count = w.random.between(1, 4); count; --count) {
    Type *data = converts    ? several(element, w.random.pick({1, 1, 1, 2, 2, 3, 4}))
                 : hasStatus ? several(word, w.random.between(1, 4))
                             : plainData(w);
    llvm::SmallVector<Value *> arguments{stores ? w.operand(data) : nullptr, resource, index,
                                         offsets.at(bytes), scalarOffset};
    llvm::erase(arguments, nullptr);
    if (typed)
      arguments.push_back(w.ir.getInt32(floatFormat(w.program.gpu, elementCount(data))));
    arguments.push_back(policy);
    Type *result = hasStatus && element->isFloatTy() ? llvm::StructType::get(data, word) : data;
    offerLoaded(w, w.ir.CreateCall(amdgcn(w, name, {result}), arguments));
    bytes += w.program.bytes(data);
  }
  return nullptr;
}

Value *scalarLoadRun(Writer &w) {
  Type *word = w.ir.getInt32Ty();
  Value *resource = descriptor(w, several(word, 4));
  Offsets offsets(w, w.random.oneIn(2) ? w.uniform(word) : w.variable(word));
  unsigned length = w.random.pick({1, 1, 1, 2, 3, 4, 8, 16});
  Type *data = several(w.random.oneIn(2) ? word : w.ir.getFloatTy(), length);
  if (w.program.gpu.generation >= 12 && w.random.oneIn(4))
    data = w.ir.getIntNTy(w.random.pick({8, 16}));
  for (unsigned step = 0, count = w.random.between(1, length > 4 ? 2 : 4); step < count; ++step)
    offerLoaded(w, w.ir.CreateCall(amdgcn(w, "s.buffer.load", {data}),
                                   {resource, offsets.at(step * 4 * length), w.ir.getInt32(0)}));
  return nullptr;
}

/// A fat pointer made from a descriptor, and perhaps that from an address.
Value *throughMadePointer(Writer &w) {
  Value *resource = descriptor(w, w.program.pointer(resourceSpace));
  Type *fat = w.program.pointer(Buffer);
  if (w.has(RecentIr)) {
    Value *base = w.uniform(w.program.pointer(Global));
    Type *made = w.random.oneIn(2) ? fat : resource->getType();
    resource = w.ir.CreateCall(amdgcn(w, "make.buffer.rsrc", {made, base->getType()}),
                               {base, w.operand(w.ir.getInt16Ty()), w.operand(w.ir.getInt64Ty()),
                                w.operand(w.ir.getInt32Ty())},
                               "handle");
  }
  Value *at = w.ir.CreatePtrAdd(w.ir.CreateAddrSpaceCast(resource, fat, "handle"),
                                w.operand(w.ir.getInt32Ty()), "at");
  Type *data = plainData(w);
  if (w.random.oneIn(2))
    return w.ir.CreateAlignedLoad(data, at, llvm::Align(1), /*isVolatile=*/true);
  w.ir.CreateAlignedStore(w.operand(data), at, llvm::Align(1), /*isVolatile=*/true);
  return nullptr;
}

constexpr Operation table[] = {{accessRun, 30, HardwareIntrinsics},
                               {scalarLoadRun, 9, HardwareIntrinsics},
                               {throughMadePointer, 4, HardwareIntrinsics}};

} // namespace

Operations bufferOperations() { return table; }

} // namespace lanefuzz::programs
