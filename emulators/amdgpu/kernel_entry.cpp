// Starts a kernel as its descriptor asks. See "Initial Kernel Execution State" in AMDGPUUsage.

#include "emulators/amdgpu/addressing.h"
#include "emulators/amdgpu/entry.h"
#include "emulators/amdgpu/kernel_descriptor.h"
#include "emulators/amdgpu/value_layout.h"

#include <llvm/IR/Module.h>

namespace lanefuzz::amdgpu {
namespace {

using namespace llvm::amdhsa;

/// Hardware that preloads arguments skips the code that would load them.
constexpr uint64_t preloadPrologueSize = 256;

class KernelEntry : public Entry {
public:
  KernelEntry(const llvm::Function &function, uint64_t address, const Object &object,
              const Chip &chip)
      : function(function), address(address), object(object),
        descriptor(describeKernel(function, address, object, chip)) {
    layOutArguments();
  }

  void enter(const Launch &launch, Wave &wave) override {
    wave.pc = address + (preloadedWords() > 0 ? preloadPrologueSize : 0);
    uint32_t settings = descriptor.compute_pgm_rsrc1;
    wave.mode.bits = settings >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT & 0xFF;
    if (settings & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP)
      wave.mode.bits |= ModeRegister::dx10Clamp;
    if (settings & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE)
      wave.mode.bits |= ModeRegister::ieee;
    dispatch::setArchitectedRegisters(wave);

    mapLds(wave.memory.mapped);
    if (!asks(KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK))
      wave.memory.stackEnd = llvm::alignTo(descriptor.private_segment_fixed_size, 4);
    setUserRegisters(launch, wave);
    setSystemRegisters(wave);
  }

  std::vector<Scalars> leave(const Launch &, Wave &wave) override {
    if (!wave.ended)
      fault("leaves the kernel without s_endpgm");
    return {};
  }

private:
  struct Parameter {
    uint64_t offset;
    /// Nothing for `byref`.
    std::optional<ValueLayout> layout;
  };

  bool asks(uint32_t property) const { return descriptor.kernel_code_properties & property; }
  unsigned preloadedWords() const {
    return AMDHSA_BITS_GET(descriptor.kernarg_preload, KERNARG_PRELOAD_SPEC_LENGTH);
  }

  void mapLds(Memory &memory) const {
    constexpr uint32_t largestLds = 160 << 10;
    uint64_t size = descriptor.group_segment_fixed_size, fixedSize = size;
    for (const llvm::GlobalVariable &variable : function.getParent()->globals())
      if (isDynamicShared(variable))
        size = std::max(
            size, llvm::alignTo(fixedSize, variable.getPointerAlignment(function.getDataLayout())) +
                      Memory::dynamicSharedSize);
    if (size > largestLds)
      unmodelled("more LDS than a GPU has");
    for (const Segment &input : memory.segments())
      if (input.space == Space::Shared && input.base < size)
        unmodelled("LDS with no room for input buffers");
    if (size > 0)
      memory.map({Space::Shared, 0}, size);
  }

  void layOutArguments() {
    const llvm::DataLayout &data = function.getDataLayout();
    for (const llvm::Argument &argument : function.args()) {
      bool byReference = argument.hasByRefAttr();
      ValueLayout layout = ValueLayout::inMemory(
          byReference ? argument.getParamByRefType() : argument.getType(), data);
      uint64_t offset = llvm::alignTo(
          explicitSize,
          byReference ? argument.getParamAlign().value_or(layout.alignment) : layout.alignment);
      explicitSize = offset + layout.size;
      parameters.push_back({offset, byReference ? std::nullopt : std::optional(layout)});
    }
  }

  std::vector<uint8_t> argumentSegment(const Launch &launch) const {
    std::vector<uint8_t> bytes(llvm::alignTo(explicitSize, 8));
    for (auto [index, byte] : llvm::enumerate(bytes))
      byte = scramble(index + 1);
    for (auto [argument, parameter] : llvm::zip(function.args(), parameters)) {
      auto place = llvm::MutableArrayRef(bytes).drop_front(parameter.offset);
      if (parameter.layout)
        parameter.layout->write(launch.arguments[0][argument.getArgNo()], place);
      else
        llvm::copy(dispatch::pointee(argument, launch, 0), place.begin());
    }
    llvm::append_range(bytes, dispatch::hiddenArguments(object, launch.lanes));
    if (object.hasNoOs) {
      // The group counts, the grid's size and the group's size come first.
      std::array<uint32_t, 9> sizes = {1, 1, 1, launch.lanes, 1, 1, launch.lanes, 1, 1};
      auto *first = reinterpret_cast<uint8_t *>(sizes.data());
      bytes.insert(bytes.begin(), first, first + sizeof sizes);
    }
    return bytes;
  }

  void setUserRegisters(const Launch &launch, Wave &wave) const {
    Memory &memory = wave.memory.mapped;
    uint64_t arguments = dispatch::mapBytes(memory, argumentSegment(launch));
    llvm::SmallVector<uint32_t, 32> words;
    auto addPair = [&](uint64_t value) { words.append({llvm::Lo_32(value), llvm::Hi_32(value)}); };
    if (asks(KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER))
      llvm::append_range(words, Addressing::scratchDescriptor());
    if (asks(KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR))
      addPair(dispatch::mapPacket(memory, launch.lanes));
    if (asks(KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR))
      addPair(Object::externalBase);
    if (asks(KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR))
      addPair(arguments);
    if (asks(KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID))
      addPair(0);
    if (asks(KERNEL_CODE_PROPERTY_ENABLE_SGPR_FLAT_SCRATCH_INIT))
      addPair(scratchBase);
    if (asks(KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_SIZE))
      words.push_back(descriptor.private_segment_fixed_size);
    uint64_t preloaded =
        arguments + 4 * (AMDHSA_BITS_GET(descriptor.kernarg_preload, KERNARG_PRELOAD_SPEC_OFFSET));
    for (unsigned index = 0; index < preloadedWords(); ++index)
      wave.memory.read({Space::Global, preloaded + 4 * index}, 0,
                       {reinterpret_cast<uint8_t *>(&words.emplace_back()), 4});
    if (words.size() > userRegisterCount(descriptor))
      fault("asks for more user SGPRs than its descriptor counts");
    llvm::copy(words, wave.scalars.begin());
  }

  void setSystemRegisters(Wave &wave) const {
    uint32_t settings = descriptor.compute_pgm_rsrc2;
    unsigned next = userRegisterCount(descriptor);
    for (uint32_t id : {COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X,
                        COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Y,
                        COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Z})
      if (settings & id)
        wave.scalars[next++] = 0;
    if (settings & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO)
      unmodelled("work-group info SGPR");
    // The wave's offset into scratch memory.
    if ((settings & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT) && !wave.chip.architectedScratch)
      wave.scalars[next] = 0;

    unsigned lastId = AMDHSA_BITS_GET(settings, COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID);
    for (unsigned axis = 0; axis <= (wave.chip.packedIds ? 0 : lastId); ++axis)
      for (unsigned lane : wave.activeLanes())
        wave.vector(axis)[lane] = axis == 0 ? lane : 0;
  }

  const llvm::Function &function;
  uint64_t address;
  const Object &object;
  kernel_descriptor_t descriptor;
  std::vector<Parameter> parameters;
  uint64_t explicitSize = 0;
};

} // namespace

std::unique_ptr<Entry> kernelEntry(const llvm::Function &function, uint64_t address,
                                   const Object &object, const Chip &chip) {
  return std::make_unique<KernelEntry>(function, address, object, chip);
}

} // namespace lanefuzz::amdgpu
