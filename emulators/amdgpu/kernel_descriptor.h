#pragma once

#include "emulators/amdgpu/chip.h"
#include "emulators/amdgpu/object.h"

#include <llvm/IR/Function.h>
#include <llvm/Support/AMDHSAKernelDescriptor.h>

namespace lanefuzz::amdgpu {

/// The kernel's descriptor. An object for a triple with no OS has none, and gets one that says the
/// same as its register settings. Throws Stop for other ABIs.
llvm::amdhsa::kernel_descriptor_t describeKernel(const llvm::Function &function, uint64_t address,
                                                 const Object &object, const Chip &chip);

inline unsigned userRegisterCount(const llvm::amdhsa::kernel_descriptor_t &descriptor) {
  return descriptor.compute_pgm_rsrc2 >> 1 & 31;
}

} // namespace lanefuzz::amdgpu
