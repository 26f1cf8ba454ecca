#pragma once

#include <llvm/CodeGen/MachineFunction.h>

namespace lanefuzz {

/// A fault that LLVM once had, put back to prove that lanefuzz finds its kind.
struct Plant {
  llvm::StringRef name;
  /// It strikes after the first run of this pass.
  llvm::StringRef after;
  /// Returns whether it changed the function.
  bool (*strike)(llvm::MachineFunction &function);
};

/// Throws Error for an unknown name.
const Plant &findPlant(llvm::StringRef name);

} // namespace lanefuzz
