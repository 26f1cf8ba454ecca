#include "passes/probes.h"

#include "passes/fingerprint.h"
#include "passes/plants/plant.h"
#include "passes/verifier_gate.h"
#include "passes/watcher.h"

#include <llvm/CodeGen/MachineModuleInfo.h>

namespace lanefuzz {
namespace {

/// Runs an action on a function's machine code. It asks the pass manager for nothing and preserves
/// everything, so the back end's analyses live exactly as long as they would without it. That also
/// makes it much cheaper to schedule than a MachineFunctionPass.
class Probe : public llvm::FunctionPass {
public:
  using Action = std::function<bool(llvm::MachineFunction &, const llvm::Pass &self)>;

  Probe(llvm::MachineModuleInfo &machineCode, Action action)
      : FunctionPass(id), machineCode(machineCode), action(std::move(action)) {}

  llvm::StringRef getPassName() const override { return "lanefuzz probe"; }
  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override { usage.setPreservesAll(); }
  bool runOnFunction(llvm::Function &function) override {
    llvm::MachineFunction *machineFunction = machineCode.getMachineFunction(function);
    return machineFunction && action(*machineFunction, *this);
  }

private:
  static inline char id = 0;
  llvm::MachineModuleInfo &machineCode;
  Action action;
};

/// LLVM may be built without RTTI, but only machine passes ask for the machine code.
bool isMachinePass(const llvm::Pass &pass) {
  if (pass.getPassKind() != llvm::PT_Function)
    return false;
  llvm::AnalysisUsage usage;
  pass.getAnalysisUsage(usage);
  return llvm::is_contained(usage.getRequiredSet(), &llvm::MachineModuleInfoWrapperPass::ID);
}

class ProbedPassManager : public llvm::legacy::PassManager {
public:
  ProbedPassManager(const Probes &probes, Observations &observations)
      : plant(probes.plant.empty() ? nullptr : &findPlant(probes.plant)) {
    if (plant)
      plantPass = ("plant-" + plant->name).str();
    if (probes.checkers || probes.features)
      watcher.emplace(probes, observations);
    if (probes.verifyOnlyChanges)
      gate.emplace();
  }

  void add(llvm::Pass *pass) override {
    if (pass->getPassID() == &llvm::MachineModuleInfoWrapperPass::ID)
      machineCode = &static_cast<llvm::MachineModuleInfoWrapperPass *>(pass)->getMMI();
    if (!machineCode || !(plant || watcher || gate) || !isMachinePass(*pass))
      return append(pass);

    if (!std::exchange(sawMachinePass, true))
      watch({});
    // Adding a pass may delete it.
    PassName name = PassName::of(*pass);
    if (gate && name.isVerifier())
      addProbe([this, isKnown = endsWithWatcher](llvm::MachineFunction &function,
                                                 const llvm::Pass &probe) {
        gate->decide(function, isKnown ? watchedPrint : fingerprint(function), probe);
        return false;
      });
    append(pass);
    if (name.mayChangeCode())
      watch(name);
    if (plant && plant->after == name.argument) {
      addProbe([strike = std::exchange(plant, nullptr)->strike](llvm::MachineFunction &function,
                                                                const llvm::Pass &) {
        return strike(function);
      });
      watch({plantPass, plantPass});
    }
  }

private:
  void append(llvm::Pass *pass) {
    PassManager::add(pass);
    endsWithWatcher = false;
  }

  void addProbe(Probe::Action action) { append(new Probe(*machineCode, std::move(action))); }

  void watch(PassName pass) {
    if (!watcher)
      return;
    addProbe([this, pass](llvm::MachineFunction &function, const llvm::Pass &) {
      watchedPrint = fingerprint(function);
      watcher->look(function, watchedPrint, pass);
      return false;
    });
    endsWithWatcher = true;
  }

  /// Null once it has its place.
  const Plant *plant;
  std::string plantPass;
  std::optional<Watcher> watcher;
  std::optional<VerifierGate> gate;
  llvm::MachineModuleInfo *machineCode = nullptr;
  bool sawMachinePass = false;
  /// Whether the pipeline so far does. A probe added now then finds `watchedPrint` up to date.
  bool endsWithWatcher = false;
  uint64_t watchedPrint = 0;
};

} // namespace

std::unique_ptr<llvm::legacy::PassManager> createProbedPassManager(const Probes &probes,
                                                                   Observations &observations) {
  return std::make_unique<ProbedPassManager>(probes, observations);
}

} // namespace lanefuzz
