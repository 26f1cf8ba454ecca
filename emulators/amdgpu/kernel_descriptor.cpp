#include "emulators/amdgpu/kernel_descriptor.h"

#include "emulators/amdgpu/stop.h"

#include <llvm/Support/Endian.h>

namespace lanefuzz::amdgpu {
namespace {

using namespace llvm::amdhsa;

/// `.AMDGPU.config` holds pairs of a register and its value: one run for each function, in order.
void readSettings(llvm::ArrayRef<uint8_t> pairs, unsigned ordinal,
                  kernel_descriptor_t &descriptor) {
  constexpr uint32_t resources1 = 0xB848, resources2 = 0xB84C, lastOfRun = 8;
  for (unsigned run = 0; pairs.size() >= 8; pairs = pairs.drop_front(8)) {
    uint32_t key = llvm::support::endian::read32le(pairs.data());
    uint32_t value = llvm::support::endian::read32le(pairs.data() + 4);
    if (run == ordinal && key == resources1)
      descriptor.compute_pgm_rsrc1 = value;
    if (run == ordinal && key == resources2)
      descriptor.compute_pgm_rsrc2 = value;
    run += key == lastOfRun;
  }
}

/// The object does not say which user SGPRs a kernel takes, only how many; its attributes do.
void inferUserRegisters(const llvm::Function &function, const Object &object, const Chip &chip,
                        kernel_descriptor_t &descriptor) {
  unsigned count = 0;
  auto add = [&](bool wanted, uint16_t property) {
    descriptor.kernel_code_properties |= wanted ? property : 0;
    count += wanted ? 2 : 0;
  };
  auto takes = [&](const std::string &input) {
    return !function.hasFnAttribute("amdgpu-no-" + input);
  };
  add(takes("dispatch-ptr"), KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR);
  add(takes("queue-ptr") && object.alwaysPassesQueue, KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR);
  add(takes("implicitarg-ptr") || !function.arg_empty(),
      KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR);
  add(takes("dispatch-id"), KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID);
  // Some gfx11 chips need the count padded.
  constexpr unsigned leastPadded = 13;
  bool isPadded = chip.generation == 11 && userRegisterCount(descriptor) >= leastPadded;
  if (count != userRegisterCount(descriptor) && !isPadded)
    unmodelled("user SGPRs outside the amdhsa ABI");
}

} // namespace

kernel_descriptor_t describeKernel(const llvm::Function &function, uint64_t address,
                                   const Object &object, const Chip &chip) {
  kernel_descriptor_t descriptor{};
  if (object.hasNoOs) {
    readSettings(object.registerSettings, object.functionsBefore(address), descriptor);
    inferUserRegisters(function, object, chip, descriptor);
    descriptor.group_segment_fixed_size =
        chip.ldsGranule *
        (AMDHSA_BITS_GET(descriptor.compute_pgm_rsrc2, COMPUTE_PGM_RSRC2_GRANULATED_LDS_SIZE));
    descriptor.kernel_code_properties |= KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK;
    return descriptor;
  }
  std::optional<uint64_t> where = object.addressOf((function.getName() + ".kd").str());
  llvm::ArrayRef<uint8_t> bytes = object.dataAt(where.value_or(0));
  if (bytes.size() < sizeof descriptor)
    unmodelled("kernel for PAL or Mesa");
  std::memcpy(&descriptor, bytes.data(), sizeof descriptor);
  bool isWave32 = descriptor.kernel_code_properties & KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32;
  if (isWave32 != (chip.waveSize == 32))
    unmodelled("wave size that differs from the target's");
  return descriptor;
}

} // namespace lanefuzz::amdgpu
