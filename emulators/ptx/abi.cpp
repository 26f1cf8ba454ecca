#include "emulators/ptx/abi.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Module.h>

namespace lanefuzz::ptx {
namespace {

using llvm::APInt;

struct Place {
  uint64_t offset;
  unsigned bits;
};

/// Aggregates lie as in memory. A vector's elements do not: each is widened to a power of two.
void addPlaces(llvm::Type *type, uint64_t offset, const llvm::DataLayout &layout,
               llvm::SmallVectorImpl<Place> &places) {
  if (auto *record = llvm::dyn_cast<llvm::StructType>(type)) {
    for (auto [index, field] : llvm::enumerate(record->elements()))
      addPlaces(field, offset + layout.getStructLayout(record)->getElementOffset(index), layout,
                places);
  } else if (auto *array = llvm::dyn_cast<llvm::ArrayType>(type)) {
    llvm::Type *element = array->getElementType();
    for (uint64_t index = 0; index < array->getNumElements(); ++index)
      addPlaces(element, offset + index * layout.getTypeAllocSize(element), layout, places);
  } else if (!type->isVoidTy()) {
    auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
    unsigned bits = layout.getTypeSizeInBits(type->getScalarType());
    uint64_t stride = llvm::PowerOf2Ceil(llvm::divideCeil(bits, 8));
    for (unsigned index = 0; index < (vector ? vector->getNumElements() : 1); ++index)
      places.push_back({offset + index * stride, bits});
  }
}

llvm::SmallVector<Place> placesOf(llvm::Type *type, const llvm::Function &function) {
  llvm::SmallVector<Place> places;
  addPlaces(type, 0, function.getDataLayout(), places);
  return places;
}

/// The rest of the last byte is zero, as in memory; LLVM 19 relies on that.
void put(Data &data, uint64_t offset, const Scalar &scalar) {
  unsigned width = scalar.bits.getBitWidth();
  for (unsigned bit = 0; bit < width && offset < data.size(); bit += 8, ++offset) {
    unsigned count = std::min(8U, width - bit);
    data.bytes[offset] = scalar.bits.extractBitsAsZExtValue(count, bit);
    data.known[offset] = scalar.known.extractBitsAsZExtValue(count, bit) | 0xFF << count;
  }
}

Scalar get(const Data &data, Place place) {
  Scalar scalar{APInt(place.bits, 0), APInt(place.bits, 0)};
  uint64_t offset = place.offset;
  for (unsigned bit = 0; bit < place.bits && offset < data.size(); bit += 8, ++offset) {
    unsigned count = std::min(8U, place.bits - bit);
    scalar.bits.insertBits(data.bytes[offset], bit, count);
    scalar.known.insertBits(data.known[offset], bit, count);
  }
  return scalar;
}

/// An integer as `signext` or `zeroext` makes it fill its parameter.
Scalar extendToFill(const Scalar &scalar, llvm::AttributeSet attributes, size_t size) {
  unsigned width = std::max<unsigned>(8 * size, scalar.bits.getBitWidth());
  if (attributes.hasAttribute(llvm::Attribute::SExt))
    return {scalar.bits.sext(width), scalar.known.sext(width)};
  if (attributes.hasAttribute(llvm::Attribute::ZExt))
    return {scalar.bits.zext(width), ~(~scalar.known).zext(width)};
  return scalar;
}

bool hasOddVector(llvm::Type *type) {
  if (type->isVectorTy() && type->getScalarType()->isIntegerTy())
    return !llvm::isPowerOf2_32(llvm::divideCeil(type->getScalarSizeInBits(), 8));
  return llvm::any_of(type->subtypes(), hasOddVector);
}

} // namespace

std::string symbolName(const llvm::GlobalValue &value) {
  std::string name;
  for (char c : value.getName())
    if (llvm::isAlnum(c) || c == '_' || c == '$' || !value.hasLocalLinkage())
      name += c;
    else
      name += "_$_";
  return name;
}

const Function &findFunction(const Module &module, const llvm::Function &function) {
  auto place = module.functionsByName.find(symbolName(function));
  if (place == module.functionsByName.end())
    unmodelled("a function that is not in the PTX");
  const Function &found = module.functions[place->second];
  if (found.parameters.size() != function.arg_size() + function.isVarArg())
    unmodelled("a parameter list that differs from the IR's");
  return found;
}

Address byvalAddress(const llvm::Argument &argument, const Scalars &value) {
  constexpr unsigned localAddressSpace = 5;
  uint64_t pointer = value.front().bits.getZExtValue();
  return argument.getType()->getPointerAddressSpace() == localAddressSpace
             ? Address{Space::Private, pointer}
             : Address::fromGeneric(pointer);
}

Data packArgument(const llvm::Argument &argument, const Scalars &value, size_t size,
                  const Memory &memory, unsigned lane) {
  Data data(size);
  const llvm::Function &function = *argument.getParent();
  if (argument.hasByValAttr()) {
    if (size && !memory.read(byvalAddress(argument, value), lane, data.bytes, data.known))
      unmodelled("a byval argument that is not in memory");
  } else if (argument.getType()->isIntegerTy()) {
    put(data, 0,
        extendToFill(value.front(), function.getAttributes().getParamAttrs(argument.getArgNo()),
                     size));
  } else {
    for (auto [place, scalar] : llvm::zip(placesOf(argument.getType(), function), value))
      put(data, place.offset, scalar);
  }
  return data;
}

Scalars unpackResult(const llvm::Function &function, const Data &data) {
  Scalars scalars;
  for (Place place : placesOf(function.getReturnType(), function))
    scalars.push_back(get(data, place));
  // A wider integer is passed as bytes, and nothing is promised of the padding after it.
  if (function.getReturnType()->isIntegerTy() && data.size() <= sizeof(uint64_t)) {
    Scalar promised =
        extendToFill(scalars.front(), function.getAttributes().getRetAttrs(), data.size());
    Scalar actual = get(data, {0, promised.bits.getBitWidth()});
    if (promised.known.intersects((promised.bits ^ actual.bits) | ~actual.known))
      scalars.front().known.clearAllBits();
  }
  return scalars;
}

void requireKnownLayout(const llvm::Function &function, llvm::StringRef code) {
  // Newer releases print neither typed loads nor offsets of 0.
  if (hasOddVector(function.getFunctionType()) &&
      (code.contains("ld.param.u") || code.contains("+0]")))
    unmodelled("a vector of odd-sized elements as an older LLVM passes it");
}

} // namespace lanefuzz::ptx
