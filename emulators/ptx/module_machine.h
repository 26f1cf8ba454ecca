#pragma once

#include "emulators/ptx/module.h"

namespace lanefuzz::ptx {

/// What the emulator and a real GPU have in common: a parsed module, and runs that may stop.
class ModuleMachine : public Machine {
public:
  explicit ModuleMachine(llvm::StringRef text);

  unsigned waveSize() const override;
  Outcome run(const Launch &launch) override;

protected:
  /// `outcome` starts with the launch's memory. Throws Stop.
  virtual void runInto(const Launch &launch, const Function &function, Outcome &outcome) = 0;

  std::string code;
  Module module;

private:
  std::optional<Stop> loadFailure;
};

} // namespace lanefuzz::ptx
