#include "fuzzers/programs/amdgpu/support.h"

#include "fuzzers/programs/flags.h"

namespace lanefuzz::programs {

bool hasGraphics(const Gpu &gpu) {
  return gpu.backend == Backend::AMDGPU && !gpu.name.starts_with("gfx125") &&
         !llvm::is_contained({"gfx908", "gfx90a", "gfx942", "gfx950"}, gpu.name);
}

Type *laneMaskType(Writer &w) { return w.ir.getIntNTy(waveSize(w.program.gpu, w.program.flags)); }

llvm::Function *amdgcn(Writer &w, const llvm::Twine &name, llvm::ArrayRef<Type *> overloads) {
  llvm::Intrinsic::ID id = llvm::Intrinsic::lookupIntrinsicID(("llvm.amdgcn." + name).str());
  return llvm::Intrinsic::getOrInsertDeclaration(&w.program.module, id, overloads);
}

Type *several(Type *element, unsigned count) {
  return count == 1 ? element : llvm::FixedVectorType::get(element, count);
}

Value *descriptor(Writer &w, Type *type) {
  if (!type->isPointerTy())
    return w.random.oneIn(6) ? w.variable(type) : w.uniform(type);
  if (w.random.oneIn(2))
    return w.ir.CreateIntToPtr(w.ir.CreateBitCast(descriptor(w, several(w.ir.getInt32Ty(), 4)),
                                                  w.ir.getInt128Ty(), names::partial),
                               type, "handle");
  return w.uniform(type);
}

void offerLoaded(Writer &w, Value *loaded) {
  if (loaded->getType()->isStructTy()) {
    loaded->setName(names::partial);
    w.add(w.ir.CreateExtractValue(loaded, 1));
    loaded = w.ir.CreateExtractValue(loaded, 0);
  }
  unsigned count = elementCount(loaded->getType());
  if (count == 1 || w.random.oneIn(2))
    w.add(loaded);
  else
    for (unsigned wanted = w.random.between(1, 2); wanted; --wanted)
      w.add(w.ir.CreateExtractElement(loaded, w.random.below(count)));
}

} // namespace lanefuzz::programs
