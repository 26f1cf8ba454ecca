#include "emulators/ir/layout.h"

#include "emulators/ir/datum.h"

#include <llvm/IR/DerivedTypes.h>

namespace lanefuzz::ir {
namespace {

constexpr uint64_t maxLeaves = 4096;
constexpr uint64_t maxScalarBits = 4096;

void addLeaves(llvm::Type *type, uint64_t bitOffset, const llvm::DataLayout &layout,
               std::vector<Leaf> &leaves) {
  if (auto *record = llvm::dyn_cast<llvm::StructType>(type)) {
    const llvm::StructLayout *fields = layout.getStructLayout(record);
    for (auto [index, field] : llvm::enumerate(record->elements()))
      addLeaves(field, bitOffset + fields->getElementOffsetInBits(index), layout, leaves);
    return;
  }
  if (auto *array = llvm::dyn_cast<llvm::ArrayType>(type)) {
    uint64_t stride = layout.getTypeAllocSizeInBits(array->getElementType());
    for (uint64_t index = 0; stride && index < array->getNumElements(); ++index)
      addLeaves(array->getElementType(), bitOffset + index * stride, layout, leaves);
    return;
  }
  llvm::Type *scalar = type->getScalarType();
  uint64_t width = layout.getTypeSizeInBits(scalar);
  auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  uint64_t count = vector ? vector->getNumElements() : 1;
  if (!scalar->isIntOrPtrTy() && !scalar->isIEEELikeFPTy())
    stop(Stop::Unsupported, "a type that is not modelled");
  if (leaves.size() + count > maxLeaves || width > maxScalarBits)
    stop(Stop::Unsupported, "a huge value");
  for (uint64_t index = 0; index < count; ++index)
    leaves.push_back({scalar, bitOffset + index * width, static_cast<unsigned>(width)});
  leaves.back().spareBits = -(count * width) % 8;
}

} // namespace

std::vector<Leaf> leavesOf(llvm::Type *type, const llvm::DataLayout &layout) {
  if (type->isVoidTy() || type->isLabelTy() || type->isMetadataTy() || type->isTokenTy())
    return {};
  if (!type->isSized() || type->isScalableTy())
    stop(Stop::Unsupported, "a type that is not modelled");
  std::vector<Leaf> leaves;
  addLeaves(type, 0, layout, leaves);
  return leaves;
}

bool isKernel(const llvm::Function &function) {
  using namespace llvm::CallingConv;
  return llvm::is_contained({AMDGPU_KERNEL, PTX_Kernel, SPIR_KERNEL}, function.getCallingConv());
}

llvm::Type *copiedType(const llvm::Argument &parameter) {
  if (parameter.hasByRefAttr() && isKernel(*parameter.getParent()))
    return parameter.getParamByRefType();
  return parameter.hasByValAttr() ? parameter.getParamByValType() : nullptr;
}

PointerKind PointerKind::of(Backend backend, unsigned addressSpace) {
  switch (addressSpace) {
  case 0:
    return {Generic};
  case 1:
    return {Offset};
  case 3:
    return {Offset, Space::Shared};
  case 4:
    return {Offset, Space::Global, /*constant=*/true};
  case 5:
    return {Offset, Space::Private};
  default:
    break;
  }
  if (backend == Backend::AMDGPU && addressSpace == 6)
    return {Offset, Space::Global, /*constant=*/true};
  if (backend == Backend::AMDGPU && (addressSpace == 7 || addressSpace == 8))
    return {addressSpace == 7 ? DescriptorAndOffset : Descriptor};
  stop(Stop::Unsupported, "address space " + llvm::Twine(addressSpace));
}

Address PointerKind::decode(const llvm::APInt &pointer) const {
  switch (form) {
  case Generic:
    return Address::fromGeneric(pointer.getZExtValue());
  case Offset:
    return {space, pointer.getZExtValue()};
  case Descriptor:
    return {space, pointer.extractBitsAsZExtValue(descriptorBaseBits, 0)};
  case DescriptorAndOffset:
    return {space, pointer.extractBitsAsZExtValue(descriptorBaseBits, fatOffsetBits) +
                       pointer.extractBitsAsZExtValue(fatOffsetBits, 0)};
  }
  llvm_unreachable("every form is handled");
}

llvm::APInt PointerKind::encode(Address address, unsigned width) const {
  return {width, form == Generic ? address.toGeneric() : address.offset, /*isSigned=*/false,
          /*implicitTrunc=*/true};
}

bool withinDescriptor(const llvm::APInt &pointer, uint64_t size) {
  return pointer.getBitWidth() == descriptorBits + fatOffsetBits &&
         pointer.extractBitsAsZExtValue(fatOffsetBits, 0) + size <=
             pointer.extractBitsAsZExtValue(32, fatOffsetBits + descriptorSizeBit);
}

} // namespace lanefuzz::ir
