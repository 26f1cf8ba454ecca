#pragma once

#include "emulators/machine.h"
#include "emulators/ptx/driver.h"

namespace lanefuzz {

/// A machine that runs the PTX's kernels on the first NVIDIA GPU, through a driver that is loaded
/// now. A device function, or a pointer to shared or private memory, is Unmodelled. There is no
/// step limit. Throws Error when there is no driver or GPU; a run does when the driver rejects the
/// code.
std::unique_ptr<Machine> loadPtxOnGpu(llvm::StringRef code, const Target &target);

std::unique_ptr<Machine> loadPtxOnDriver(llvm::StringRef code, const ptx::Driver &driver);

} // namespace lanefuzz
