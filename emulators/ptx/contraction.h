#pragma once

#include "emulators/ptx/module.h"

namespace lanefuzz::ptx {

/// ptxas may fuse a `mul` into an `add` or `sub` when neither names a rounding mode. Code that
/// leaves the mode out where the IR does not allow contraction is wrong only if it does, so the
/// emulator does. `before` is the straight-line code that leads to `sum`.
void contract(Instruction &sum, llvm::ArrayRef<Instruction> before);

} // namespace lanefuzz::ptx
