#include "emulators/ptx/module_machine.h"

#include "emulators/ptx/abi.h"
#include "emulators/ptx/warp.h"

namespace lanefuzz::ptx {

ModuleMachine::ModuleMachine(llvm::StringRef text) : code(text) {
  try {
    module = parse(code);
  } catch (const Stop &stop) {
    loadFailure = stop;
  }
}

unsigned ModuleMachine::waveSize() const { return warpSize; }

Outcome ModuleMachine::run(const Launch &launch) {
  Outcome outcome{.memory = launch.memory};
  std::optional<Stop> failure = loadFailure;
  try {
    if (!failure) {
      requireKnownLayout(*launch.function, code);
      runInto(launch, findFunction(module, *launch.function), outcome);
    }
  } catch (const Stop &stop) {
    failure = stop;
  }
  if (failure) {
    outcome.returned.clear();
    outcome.status = failure->status;
    outcome.detail = failure->detail;
  }
  return outcome;
}

} // namespace lanefuzz::ptx
