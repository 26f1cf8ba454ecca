#include "passes/verifier_gate.h"

#include "passes/fingerprint.h"
#include "passes/hash.h"

#include <llvm/CodeGen/LiveIntervals.h>
#include <llvm/CodeGen/LiveStacks.h>
#include <llvm/CodeGen/LiveVariables.h>

namespace lanefuzz {

void VerifierGate::decide(llvm::MachineFunction &function, uint64_t print,
                          const llvm::Pass &caller) {
  uint64_t state = mix(print, annotationFingerprint(function));
  // The verifier also checks whichever of these are up to date.
  for (llvm::AnalysisID analysis :
       {&llvm::LiveIntervalsWrapperPass::ID, &llvm::LiveVariablesWrapperPass::ID,
        &llvm::LiveStacksWrapperLegacy::ID, &llvm::SlotIndexesWrapperPass::ID})
    state = mix(
        state, reinterpret_cast<uintptr_t>(caller.getResolver()->getAnalysisIfAvailable(analysis)));

  // This property is LLVM's own way to exempt a function, and an input may have set it too.
  llvm::MachineFunctionProperties &properties = function.getProperties();
  if (closed.erase(&function.getFunction()))
    properties.resetFailsVerification();
  if (std::exchange(verified, state) == state && !properties.hasFailsVerification()) {
    properties.setFailsVerification();
    closed.insert(&function.getFunction());
  }
}

} // namespace lanefuzz
