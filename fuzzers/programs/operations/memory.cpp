#include "fuzzers/programs/operations.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::Align;

std::optional<Address> place(Writer &w, Type *type, bool writable) {
  std::optional<Region> region = w.region(w.program.bytes(type), writable);
  if (!region)
    return std::nullopt;
  Align align = std::min(w.program.layout.getABITypeAlign(type), Align(regionAlignment));
  if (w.random.oneIn(4) && w.program.bytes(type) <= 32)
    align = Align(w.random.pick({1, 2, 4, 8}));
  return w.address(*region, w.program.bytes(type), align);
}

Value *addHints(Writer &w, llvm::Instruction *access) {
  if (w.random.oneIn(12))
    access->setMetadata(
        llvm::LLVMContext::MD_nontemporal,
        llvm::MDNode::get(w.program.context, llvm::ConstantAsMetadata::get(w.ir.getInt32(1))));
  return access;
}

Value *load(Writer &w) {
  Type *type = w.program.anyType();
  // Only whole bytes may be read from memory that another type wrote.
  if (!w.program.isDense(type) && !type->isAggregateType())
    return nullptr;
  std::optional<Address> at = place(w, type, false);
  return at ? addHints(w, w.ir.CreateAlignedLoad(type, at->pointer, at->align, w.random.oneIn(10)))
            : nullptr;
}

Value *store(Writer &w) {
  Value *value = w.random.oneIn(5) ? w.program.constant(w.program.anyType()) : w.anyValue();
  if (!w.program.isDense(value->getType()))
    w.output(value);
  else if (std::optional<Address> at = place(w, value->getType(), true))
    addHints(w, w.ir.CreateAlignedStore(value, at->pointer, at->align, w.random.oneIn(10)));
  return nullptr;
}

constexpr Operation table[] = {
    {load, 20, Memory},
    {store, 16, Memory},
};

} // namespace

Operations memoryOperations() { return table; }

} // namespace lanefuzz::programs
