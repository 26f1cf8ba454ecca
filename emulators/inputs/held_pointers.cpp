#include "emulators/inputs/held_pointers.h"

#include "emulators/ir/layout.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

namespace lanefuzz::ir {
namespace {

struct Finder {
  /// Notes the pointers in a value of this type, and says whether it noted any.
  bool addType(llvm::Type *type, uint64_t offset) {
    if (found.size() >= limit || type->isScalableTy())
      return false;
    if (auto *pointer = llvm::dyn_cast<llvm::PointerType>(type)) {
      if (pointer->getAddressSpace() > 1 || offset % sizeof(uint64_t))
        return false;
      found.try_emplace(offset, pointer);
      return true;
    }
    bool any = false;
    if (auto *record = llvm::dyn_cast<llvm::StructType>(type)) {
      for (auto [index, field] : llvm::enumerate(record->elements()))
        any |= addType(field, offset + layout.getStructLayout(record)->getElementOffset(index));
    } else if (type->isArrayTy() || type->isVectorTy()) {
      llvm::Type *element = type->getContainedType(0);
      uint64_t count = type->isArrayTy()
                           ? type->getArrayNumElements()
                           : llvm::cast<llvm::FixedVectorType>(type)->getNumElements();
      for (uint64_t index = 0;
           index < count && addType(element, offset + index * layout.getTypeAllocSize(element));
           ++index)
        any = true;
    }
    return any;
  }

  void addLoadsOf(const llvm::Value &pointer, uint64_t offset) {
    for (const llvm::User *user : pointer.users()) {
      if (llvm::isa<llvm::LoadInst>(user)) {
        addType(user->getType(), offset);
      } else if (llvm::isa<llvm::AddrSpaceCastInst>(user)) {
        addLoadsOf(*user, offset);
      } else if (auto *step = llvm::dyn_cast<llvm::GetElementPtrInst>(user)) {
        llvm::APInt more(layout.getIndexTypeSizeInBits(step->getType()), 0);
        if (step->accumulateConstantOffset(layout, more))
          addLoadsOf(*step, offset + more.getSExtValue());
      }
    }
  }

  const llvm::DataLayout &layout;
  size_t limit;
  std::map<uint64_t, llvm::PointerType *> found;
};

} // namespace

std::map<uint64_t, llvm::PointerType *> heldPointers(const llvm::Argument &parameter,
                                                     size_t limit) {
  Finder finder{parameter.getParent()->getDataLayout(), limit, {}};
  if (llvm::Type *pointee = copiedType(parameter))
    finder.addType(pointee, 0);
  finder.addLoadsOf(parameter, 0);
  return std::move(finder.found);
}

} // namespace lanefuzz::ir
