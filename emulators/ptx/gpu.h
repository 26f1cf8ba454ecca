#pragma once

#include "emulators/machine.h"

namespace lanefuzz {

/// A machine that runs the PTX's kernels on the first NVIDIA GPU, through a driver that is loaded
/// now. A device function, or a pointer to shared or private memory, is Unmodelled. Throws Error
/// when there is no driver or GPU, or when the driver rejects the code.
std::unique_ptr<Machine> loadPtxOnGpu(llvm::StringRef code, const Target &target);

} // namespace lanefuzz
