#pragma once

#include "passes/checkers/rule.h"
#include "passes/features.h"
#include "passes/pass_name.h"
#include "passes/probes.h"

#include <optional>

namespace lanefuzz {

/// Looks at machine functions between passes, and writes down what the checkers and the feature
/// collector see. A function must go through all its passes before the next one starts.
class Watcher {
public:
  Watcher(const Probes &probes, Observations &observations);

  /// Does nothing if `print`, the function's fingerprint, shows that `pass` left it as it was.
  void look(const llvm::MachineFunction &function, uint64_t print, PassName pass);

private:
  struct RunningRule {
    const RuleKind *kind;
    std::unique_ptr<Rule> rule;
    bool applies = false;
    bool hadMinorBreach = false;
  };

  void start(const llvm::MachineFunction &function);
  void recordBreaches(RunningRule &running, PassName pass);

  Observations &observations;
  bool checkers;
  std::optional<FeatureCollector> features;
  const llvm::Function *current = nullptr;
  uint64_t lastFingerprint = 0;
  std::vector<RunningRule> rules;
};

} // namespace lanefuzz
