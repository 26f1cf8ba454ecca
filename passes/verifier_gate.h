#pragma once

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/Pass.h>

namespace lanefuzz {

/// Keeps LLVM's machine verifier from reading again a function that has not changed. Most passes
/// change nothing, and the verifier would otherwise take nearly half of an AMDGPU compile.
class VerifierGate {
public:
  /// To be called by `caller` just before each run of the verifier, with the function's
  /// fingerprint.
  void decide(llvm::MachineFunction &function, uint64_t print, const llvm::Pass &caller);

private:
  uint64_t verified = 0;
  /// The functions that this gate has told the verifier to pass over.
  llvm::SmallPtrSet<const llvm::Function *, 4> closed;
};

} // namespace lanefuzz
