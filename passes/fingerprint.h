#pragma once

#include <llvm/CodeGen/MachineFunction.h>

namespace lanefuzz {

/// A hash of the program: opcodes, registers with their classes, and immediates.
uint64_t fingerprint(const llvm::MachineFunction &function);

/// A hash of what else the verifier reads, such as kill flags, live-ins and properties. Passes
/// refresh these without changing the program. It holds only within one compile.
uint64_t annotationFingerprint(const llvm::MachineFunction &function);

} // namespace lanefuzz
