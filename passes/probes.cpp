#include "passes/probes.h"

#include "passes/plants/plant.h"
#include "passes/watcher.h"

#include <llvm/CodeGen/MachineModuleInfo.h>

namespace lanefuzz {
namespace {

/// Runs an action on a function's machine code. It asks the pass manager for nothing and preserves
/// everything, so the back end's analyses live exactly as long as they would without it. That also
/// makes it much cheaper to schedule than a MachineFunctionPass.
class Probe : public llvm::FunctionPass {
public:
  using Action = std::function<bool(llvm::MachineFunction &)>;

  Probe(llvm::MachineModuleInfo &machineCode, Action action)
      : FunctionPass(id), machineCode(machineCode), action(std::move(action)) {}

  llvm::StringRef getPassName() const override { return "lanefuzz probe"; }
  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override { usage.setPreservesAll(); }
  bool runOnFunction(llvm::Function &function) override {
    llvm::MachineFunction *machineFunction = machineCode.getMachineFunction(function);
    return machineFunction && action(*machineFunction);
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
  }

  void add(llvm::Pass *pass) override {
    if (pass->getPassID() == &llvm::MachineModuleInfoWrapperPass::ID)
      machineCode = &static_cast<llvm::MachineModuleInfoWrapperPass *>(pass)->getMMI();
    if (!machineCode || !(plant || watcher) || !isMachinePass(*pass))
      return PassManager::add(pass);

    if (!std::exchange(sawMachinePass, true))
      watch({});
    // Adding a pass may delete it.
    PassName name = PassName::of(*pass);
    PassManager::add(pass);
    if (name.mayChangeCode())
      watch(name);
    if (plant && plant->after == name.argument) {
      PassManager::add(new Probe(*machineCode, std::exchange(plant, nullptr)->strike));
      watch({plantPass, plantPass});
    }
  }

private:
  void watch(PassName pass) {
    if (watcher)
      PassManager::add(new Probe(*machineCode, [this, pass](llvm::MachineFunction &function) {
        watcher->look(function, pass);
        return false;
      }));
  }

  /// Null once it has its place.
  const Plant *plant;
  std::string plantPass;
  std::optional<Watcher> watcher;
  llvm::MachineModuleInfo *machineCode = nullptr;
  bool sawMachinePass = false;
};

} // namespace

std::unique_ptr<llvm::legacy::PassManager> createProbedPassManager(const Probes &probes,
                                                                   Observations &observations) {
  return std::make_unique<ProbedPassManager>(probes, observations);
}

} // namespace lanefuzz
