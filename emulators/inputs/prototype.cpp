#include "emulators/inputs/prototype.h"

#include "emulators/inputs/held_pointers.h"
#include "emulators/ir/datum.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace lanefuzz::ir {
namespace {

constexpr uint64_t uniformSize = 4096, laneSize = 512, maxSize = 64 << 10;
/// Every pointer is aligned to this, in case the function relies on it.
constexpr uint64_t alignment = 256;
constexpr size_t maxHeldPointers = 16;
/// Shared memory ends at 64 KiB.
constexpr uint64_t sharedRoom = 0x10000 - Memory::sharedInputBase;

/// A raw buffer of 32-bit data, as Mesa and Triton describe one.
uint32_t rawDescriptorFlags(const Target &target) {
  const Gpu *gpu = findGpu(target.cpu);
  return gpu && gpu->generation >= 10 ? 0x3101'6FAC : 0x0002'7FAC;
}

std::vector<unsigned> numbersIn(const llvm::Function &function, llvm::StringRef attribute) {
  std::vector<unsigned> numbers;
  for (llvm::StringRef word :
       llvm::split(function.getFnAttribute(attribute).getValueAsString(), ','))
    if (unsigned number = 0; llvm::to_integer(word.trim(), number))
      numbers.push_back(number);
  return numbers;
}

bool mayReadGroupSize(const llvm::Module &module) {
  return llvm::any_of(module, [](const llvm::Function &function) {
    llvm::StringRef name = function.getName();
    return function.isIntrinsic() && (name.contains(".ntid.") || name.ends_with("dispatch.ptr") ||
                                      name.ends_with("implicitarg.ptr"));
  });
}

} // namespace

Prototype::Prototype(const llvm::Function &function, const Target &target, unsigned waveSize)
    : function(function), maxLanes(waveSize), descriptorFlags(rawDescriptorFlags(target)) {
  using namespace llvm::CallingConv;
  if (!isKernel(function) &&
      !llvm::is_contained({C, Fast, PTX_Device, AMDGPU_Gfx}, function.getCallingConv()))
    stop(Stop::Unsupported, "a shader's or other special calling convention");
  if (function.isVarArg())
    stop(Stop::Unsupported, "a variadic function");
  for (const llvm::Argument &parameter : function.args())
    addSlots(parameter, target.backend);
  argumentSlots = slots.size();
  addHeldSlots(target.backend);
  limitLanes();
  if (minLanes > maxLanes)
    stop(Stop::Unsupported, "a work-group or buffers that do not fit one wave");
}

void Prototype::addSlots(const llvm::Argument &parameter, Backend backend) {
  const llvm::DataLayout &layout = function.getDataLayout();
  bool kernel = isKernel(function);
  for (const Leaf &leaf : leavesOf(parameter.getType(), layout)) {
    Slot &slot = slots.emplace_back(
        Slot{&parameter, leaf.type, leaf.width, kernel || parameter.hasInRegAttr()});
    if (!leaf.type->isPointerTy())
      continue;
    slot.kind = PointerKind::of(backend, leaf.type->getPointerAddressSpace());
    llvm::Type *pointee = parameter.getPointeeInMemoryValueType();
    uint64_t needed =
        std::max({parameter.getDereferenceableBytes(), parameter.getDereferenceableOrNullBytes(),
                  pointee ? layout.getTypeAllocSize(pointee).getFixedValue() : 0});
    // The layout of a kernel's fat pointer depends on which pass happens to lower it.
    if (needed > maxSize || (kernel && (slot.kind.space == Space::Private ||
                                        slot.kind.form == PointerKind::DescriptorAndOffset)))
      stop(Stop::Unsupported, "a pointer parameter that is not modelled");
    bool wide = slot.uniform && slot.kind.space != Space::Private;
    slot.lead = slot.kind.space == Space::Global && slot.kind.form != PointerKind::Descriptor
                    ? alignment
                    : 0;
    slot.size =
        slot.lead + std::max(llvm::alignTo(needed, alignment), wide ? uniformSize : laneSize);
  }
}

void Prototype::addHeldSlots(Backend backend) {
  for (size_t index = 0; index < argumentSlots; ++index) {
    const Slot holder = slots[index];
    if (!holder.parameter->getType()->isPointerTy())
      continue;
    for (auto [offset, type] :
         heldPointers(*holder.parameter, argumentSlots + maxHeldPointers - slots.size()))
      if (offset < holder.size - holder.lead)
        slots.push_back({holder.parameter, type, 64, holder.uniform,
                         alignment + (holder.uniform ? uniformSize : laneSize), alignment,
                         PointerKind::of(backend, type->getAddressSpace()), offset});
  }
}

void Prototype::limitLanes() {
  unsigned waveSize = maxLanes;
  uint64_t once = 0, perLane = 0;
  for (const Slot &slot : slots)
    if (slot.kind.space == Space::Shared)
      (slot.uniform ? once : perLane) += slot.size;
  if (once > sharedRoom)
    maxLanes = 0;
  else if (perLane)
    maxLanes = std::min<uint64_t>(maxLanes, (sharedRoom - once) / perLane);

  auto limit = [&](unsigned least, unsigned most) {
    // Code that cannot tell the difference runs as the first wave of a larger group.
    if (least > waveSize && !mayReadGroupSize(*function.getParent()))
      least = waveSize;
    minLanes = std::max(minLanes, least);
    maxLanes = std::min(maxLanes, most);
  };
  std::vector<unsigned> required = numbersIn(function, "nvvm.reqntid");
  if (llvm::MDNode *sizes = function.getMetadata("reqd_work_group_size"))
    for (const llvm::MDOperand &operand : sizes->operands())
      if (auto *size = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(operand))
        required.push_back(size->getLimitedValue(UINT_MAX));
  for (auto [dimension, size] : llvm::enumerate(required))
    if (dimension == 0 || size != 1)
      limit(size, dimension == 0 ? size : 0);
  if (std::vector<unsigned> most = numbersIn(function, "nvvm.maxntid"); !most.empty())
    limit(1, most[0]);
  if (std::vector<unsigned> range = numbersIn(function, "amdgpu-flat-work-group-size");
      range.size() == 2)
    limit(range[0], range[1]);
}

llvm::APInt Prototype::pointerTo(const Slot &slot, Address buffer) const {
  if (slot.width <= 64)
    return slot.kind.encode({buffer.space, buffer.offset + slot.lead}, slot.width);
  llvm::APInt pointer(slot.width, slot.lead);
  unsigned low = slot.width - descriptorBits;
  pointer.insertBits(buffer.offset, low, descriptorBaseBits);
  pointer.insertBits(slot.size, low + descriptorSizeBit, 32);
  pointer.insertBits(descriptorFlags, low + descriptorFlagsBit, 32);
  return pointer;
}

void Prototype::link(Trial &trial, const Slot &slot) const {
  const Buffer &target = trial.buffers.back();
  std::array<uint8_t, sizeof(uint64_t)> pointer;
  llvm::StoreIntToMemory(pointerTo(slot, target.address), pointer.data(), pointer.size());
  for (auto [index, holder] : llvm::enumerate(trial.buffers)) {
    if (holder.parameter != slot.parameter || holder.heldAt ||
        (target.lane && holder.lane != target.lane))
      continue;
    uint64_t offset = holder.lead + *slot.heldAt;
    trial.launch.memory.write({holder.address.space, holder.address.offset + offset},
                              holder.lane.value_or(0), pointer);
    trial.links.push_back({index, offset, trial.buffers.size() - 1});
  }
}

Trial Prototype::assemble(const LaneInput &shared, llvm::ArrayRef<LaneInput> lanes) const {
  Trial trial;
  Launch &launch = trial.launch;
  launch.function = &function;
  launch.lanes = lanes.size();
  launch.memory = Memory(launch.lanes);
  launch.arguments.assign(lanes.size(), std::vector<Scalars>(function.arg_size()));
  // Each Global buffer has 4 GiB to itself, and runs over its end so that a lost carry shows.
  constexpr uint64_t stride = uint64_t{1} << 32;
  uint64_t nextGlobal = 0x7F12'0000'0000 - 2 * alignment, nextLow = 0x2000'0000,
           nextShared = Memory::sharedInputBase, nextPrivate = Memory::privateInputBase;
  for (auto [index, slot] : llvm::enumerate(slots)) {
    Space space = slot.kind.space;
    bool sharedBuffer = slot.uniform && space != Space::Private;
    uint64_t laneStride = sharedBuffer || space == Space::Private ? 0 : slot.size;
    Segment *segment = nullptr;
    if (slot.size) {
      uint64_t size = std::max(slot.size, laneStride * lanes.size());
      bool far = space == Space::Global && slot.width >= 64;
      uint64_t &next = far                      ? nextGlobal
                       : space == Space::Global ? nextLow
                       : space == Space::Shared ? nextShared
                                                : nextPrivate;
      segment = &launch.memory.map({space, next}, size);
      llvm::fill(segment->known, 0xFF);
      next += far ? stride : size;
    }
    for (unsigned lane = 0; lane < lanes.size(); ++lane) {
      const Item &item = (slot.uniform ? shared : lanes[lane])[index];
      Address address{space, segment ? segment->base + lane * laneStride : 0};
      if (!slot.heldAt)
        launch.arguments[lane][slot.parameter->getArgNo()].push_back(
            {segment ? pointerTo(slot, address) : item.bits, llvm::APInt::getAllOnes(slot.width)});
      if (!segment || (sharedBuffer && lane > 0))
        continue;
      uint8_t *bytes = segment->bytes.data() + lane * slot.size;
      llvm::copy(item.bytes, bytes);
      trial.buffers.push_back({slot.parameter, sharedBuffer ? std::nullopt : std::optional(lane),
                               address, slot.lead, llvm::ArrayRef(bytes, slot.size), slot.heldAt});
      if (slot.heldAt)
        link(trial, slot);
    }
  }
  return trial;
}

} // namespace lanefuzz::ir
