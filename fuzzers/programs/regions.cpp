#include "fuzzers/programs/writer.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::Align;
using llvm::Attribute;

/// A region's name gives its size, and whether it may be written.
constexpr llvm::StringLiteral slotName = "lane.slot";
constexpr llvm::StringLiteral bufferName = "lane.buffer";
constexpr llvm::StringLiteral tableName = "fixed.table";

unsigned drawSpace(Writer &w, bool writable) {
  if (w.role == Role::Callee)
    return Flat;
  if (w.has(FatPointers) && !w.inKernel() && w.random.percent(70))
    return Buffer;
  bool constantAllowed = !writable && (w.program.amdgpu() || !w.inKernel());
  if (w.has(AddressSpaces) && constantAllowed && w.random.oneIn(2))
    return ReadOnly;
  if (w.has(Shaders))
    return Global;
  if (w.has(AddressSpaces) && !w.inKernel())
    return w.random.pick({Flat, Global, Shared, Private});
  return w.random.pick({Flat, Global, Global});
}

} // namespace

std::optional<Region> Writer::argumentRegion(unsigned space, bool writable) {
  llvm::SmallVector<Attribute, 2> attributes;
  bool scalar = program.amdgpu() && role == Role::Entry && !inKernel() &&
                (space == Buffer || space == ReadOnly || space == Global) &&
                function.arg_size() + parameters.size() < 4 &&
                random.percent(space == Global ? 15 : 70);
  if (scalar)
    attributes.push_back(Attribute::get(program.context, Attribute::InReg));
  if (role == Role::Entry && random.oneIn(writable ? 4 : 2))
    attributes.push_back(Attribute::get(program.context, Attribute::NoAlias));
  // With `noalias`, this lets NVPTX use its read-only cache and AMDGPU its scalar loads.
  if (role == Role::Entry && !writable && random.oneIn(2))
    attributes.push_back(Attribute::get(program.context, Attribute::ReadOnly));
  bool common = scalar || inKernel();
  llvm::StringRef name = role == Role::Callee ? slotName
                         : !writable          ? tableName
                         : common             ? llvm::StringLiteral("p")
                                              : bufferName;
  Value *base = parameter(program.pointer(space), name, attributes);
  if (!base)
    return std::nullopt;
  if (role == Role::Callee)
    return Region{base, slotBytes, true};
  if (!writable || !common)
    return Region{base, bufferBytes, writable};
  Value *id = laneId();
  auto restore = atEntry();
  Type *slot = llvm::ArrayType::get(ir.getInt8Ty(), slotBytes);
  return Region{ir.CreateInBoundsGEP(slot, base, id, slotName), slotBytes, true};
}

llvm::ArrayType *Writer::arrayOfSize(uint64_t size) {
  Type *element = program.shaped(program.scalarType());
  if (!program.isDense(llvm::ArrayType::get(element, 2)) || size % program.bytes(element) != 0)
    element = ir.getInt32Ty();
  return llvm::ArrayType::get(element, size / program.bytes(element));
}

std::optional<Region> Writer::byValueRegion(uint64_t size, bool writable) {
  bool byReference = program.amdgpu() && inKernel();
  // Front ends mostly just read such a copy.
  if (size > slotBytes || has(Shaders) ||
      (writable && (byReference || !(inKernel() || random.oneIn(4)))))
    return std::nullopt;
  // Most uses of its address in an NVPTX device function fail the verifier.
  if (!program.amdgpu() && !inKernel() && !random.oneIn(3))
    return std::nullopt;
  size = llvm::alignTo(size, regionAlignment);
  Value *base =
      parameter(program.pointer(byReference ? ReadOnly : program.allocaSpace()), "copy",
                {Attribute::get(program.context, byReference ? Attribute::ByRef : Attribute::ByVal,
                                arrayOfSize(size)),
                 Attribute::getWithAlignment(program.context, Align(regionAlignment))});
  return base ? std::optional(Region{base, size, writable, /*isCopy=*/true}) : std::nullopt;
}

std::optional<Region> Writer::outputRegion() {
  std::optional<Region> made = argumentRegion(role == Role::Callee ? Flat : Global, true);
  // Stores of odd types leave undefined bits here, so nothing may find it by name and read it.
  if (made)
    made->base->setName(names::output);
  return made;
}

Value *Writer::flat(Value *pointer) {
  return ir.CreateAddrSpaceCast(pointer, program.pointer(Flat), "flat");
}

Region Writer::stackRegion(uint64_t size) {
  auto restore = atEntry();
  size = llvm::alignTo(size, regionAlignment);
  llvm::ArrayType *type = arrayOfSize(size);
  llvm::AllocaInst *base = ir.CreateAlloca(type, nullptr, "stack");
  base->setAlignment(Align(regionAlignment));
  if (type->getNumElements() <= 8 && has(Aggregates))
    ir.CreateAlignedStore(program.constant(type), base, base->getAlign());
  else
    ir.CreateMemSet(base, ir.getInt8(random.pick({0, 0, 0x3c, 0x81})), size, base->getAlign());
  return {base, size, true};
}

llvm::GlobalVariable *Writer::sharedVariable(Type *type) {
  // With these, any kernel stays well within the smallest LDS.
  constexpr unsigned maxVariables = 6;
  auto isShared = [](llvm::GlobalVariable &each) { return each.getAddressSpace() == Shared; };
  if (!inKernel() || llvm::count_if(program.module.globals(), isShared) >= maxVariables)
    return nullptr;
  bool dynamic = program.bytes(type) == 0;
  auto *variable = new llvm::GlobalVariable(
      program.module, type, false,
      dynamic ? llvm::GlobalValue::ExternalLinkage : llvm::GlobalValue::InternalLinkage,
      dynamic ? nullptr : llvm::PoisonValue::get(type), "shared", nullptr,
      llvm::GlobalValue::NotThreadLocal, Shared);
  variable->setAlignment(
      std::max(program.layout.getABITypeAlign(type), Align(random.pick({4, 8, 16}))));
  return variable;
}

std::optional<Region> Writer::sharedRegion() {
  Type *slot = llvm::ArrayType::get(ir.getInt8Ty(), slotBytes);
  llvm::GlobalVariable *all = sharedVariable(llvm::ArrayType::get(slot, maxLanes));
  if (!all)
    return std::nullopt;
  all->setAlignment(Align(regionAlignment));
  Value *id = laneId();
  auto restore = atEntry();
  Value *base = ir.CreateInBoundsGEP(slot, all, id, "at");
  ir.CreateMemSet(base, ir.getInt8(random.pick({0, 0x3c, 0x81})), slotBytes, all->getAlign());
  return Region{base, slotBytes, true};
}

void Writer::adoptRegion(Value *value) {
  if (!value->getType()->isPointerTy())
    return;
  llvm::StringRef name = value->getName();
  if (name.starts_with(slotName))
    regions.push_back({value, slotBytes, true});
  else if (name.starts_with(bufferName) || name.starts_with(tableName))
    regions.push_back({value, bufferBytes, name.starts_with(bufferName)});
}

std::optional<Region> Writer::region(uint64_t size, bool writable) {
  auto fitting = llvm::to_vector(llvm::make_filter_range(
      regions, [&](const Region &r) { return r.size >= size && (r.writable || !writable); }));
  if (!fitting.empty() && !random.oneIn(2 + 4 * fitting.size()))
    return random.pick(fitting);
  if (size > bufferBytes)
    return std::nullopt;
  if (random.oneIn(has(Aggregates) || has(Calls) ? 7 : 40))
    if (std::optional<Region> copy = byValueRegion(size, writable))
      return regions.emplace_back(*copy);
  if (has(Lds) && size <= slotBytes && writable && random.oneIn(2))
    if (std::optional<Region> shared = sharedRegion())
      return regions.emplace_back(*shared);
  bool onStack = has(Memory) && writable && random.oneIn(4);
  bool argumentFits = size <= slotBytes || (role == Role::Entry && !(inKernel() && writable));
  if (!onStack && argumentFits)
    if (std::optional<Region> made = argumentRegion(drawSpace(*this, writable), writable)) {
      regions.push_back(*made);
      if (made->size >= size)
        return made;
    }
  return regions.emplace_back(stackRegion(std::max(size, random.pick<uint64_t>({16, 32, 64}))));
}

Value *Writer::offset(Value *pointer, uint64_t bytes) {
  if (bytes == 0)
    return pointer;
  Value *index = ir.getInt32(bytes);
  return random.oneIn(3) ? ir.CreatePtrAdd(pointer, index, "at")
                         : ir.CreateInBoundsPtrAdd(pointer, index, "at");
}

Address Writer::address(const Region &region, uint64_t size, Align align) {
  uint64_t step = align.value();
  uint64_t places = (region.size - size) / step + 1;
  Value *pointer = region.base;
  bool castable = region.space() != Flat && region.space() != Buffer && !has(Shaders);
  if (has(AddressSpaces) && castable && random.oneIn(5))
    pointer = flat(pointer);
  // Accesses near each other overlap, merge and forward.
  uint64_t first = random.below(std::min<uint64_t>(places, random.oneIn(4) ? places : 4));
  if (!has(Memory) || places - first < 2 || !random.oneIn(4))
    return {offset(pointer, first * step),
            random.oneIn(2) ? align : llvm::commonAlignment(Align(regionAlignment), first * step)};

  Type *indexType = ir.getIntNTy(random.pick({16, 32, 32, 64}));
  Value *index = below(indexType, places - first);
  Type *stride = llvm::ArrayType::get(ir.getInt8Ty(), step);
  if (!random.oneIn(4))
    return {offset(ir.CreateInBoundsGEP(stride, pointer, index, "at"), first * step), align};
  // A base outside the region, and an offset too large for the instruction that leads back in.
  int64_t far =
      random.pick({-1, 1}) * ((int64_t{1} << random.between(7, 24)) - random.below(2) * 16);
  pointer = ir.CreateGEP(stride, ir.CreatePtrAdd(pointer, ir.getInt32(uint32_t(-far)), "far"),
                         index, "far");
  return {ir.CreatePtrAdd(pointer, ir.getInt32(uint32_t(far)), "at"), align};
}

void Writer::output(Value *value) {
  Type *type = value->getType();
  uint64_t size = program.bytes(type);
  if (size > slotBytes) {
    if (type->isAggregateType()) {
      for (unsigned index = 0; index < memberCount(type); ++index)
        output(ir.CreateExtractValue(value, index));
      return;
    }
    unsigned count = elementCount(type);
    unsigned half = llvm::bit_floor(count - 1);
    output(ir.CreateShuffleVector(value, llvm::to_vector(llvm::seq<int>(0, half))));
    output(ir.CreateShuffleVector(value, llvm::to_vector(llvm::seq<int>(half, count))));
    return;
  }
  Align align = std::min(program.layout.getABITypeAlign(type), Align(regionAlignment));
  resultBytes = llvm::alignTo(resultBytes, align);
  if (!results || resultBytes + size > results->size) {
    results = outputRegion();
    resultBytes = 0;
    if (!results)
      return;
  }
  ir.CreateAlignedStore(value, offset(results->base, resultBytes), align);
  resultBytes += size;
}

} // namespace lanefuzz::programs
