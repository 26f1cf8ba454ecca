// The checkers for stock `llc -load`. They then run after every machine pass, and wherever
// `-run-pass` lists `lanefuzz-check`.
#include "passes/fingerprint.h"
#include "passes/watcher.h"

#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/LegacyPassManagers.h>
#include <llvm/Target/RegisterTargetPassConfigCallback.h>

namespace lanefuzz {
namespace {

/// What the check passes of one pipeline share.
class CheckState : public llvm::ImmutablePass {
public:
  static inline char ID = 0;
  CheckState() : ImmutablePass(ID) {}

  void check(const llvm::MachineFunction &function, PassName pass) {
    watcher.look(function, fingerprint(function), pass);
    for (const Violation &violation : std::exchange(observations.violations, {}))
      function.getFunction().getContext().diagnose(llvm::DiagnosticInfoGeneric(
          "lanefuzz: " + violation.message, violation.minor ? llvm::DS_Warning : llvm::DS_Error));
  }

private:
  Observations observations;
  Watcher watcher{{.checkers = true}, observations};
};

class CheckPass : public llvm::FunctionPass {
public:
  static inline char ID = 0;
  CheckPass() : FunctionPass(ID) {}

  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
    usage.addRequired<CheckState>();
    usage.setPreservesAll();
  }

  bool runOnFunction(llvm::Function &function) override {
    if (auto *machineCode = getAnalysisIfAvailable<llvm::MachineModuleInfoWrapperPass>())
      if (llvm::MachineFunction *found = machineCode->getMMI().getMachineFunction(function))
        getAnalysis<CheckState>().check(*found, passBefore());
    return false;
  }

private:
  /// The pipeline makes us from an ID alone, so only our place in it says whom we follow.
  PassName passBefore() const {
    auto &manager = static_cast<llvm::FPPassManager &>(getResolver()->getPMDataManager());
    PassName name;
    for (unsigned index = 0; manager.getContainedPass(index) != this; ++index)
      if (llvm::Pass *pass = manager.getContainedPass(index); pass->getPassID() != &ID)
        if (PassName each = PassName::of(*pass); each.mayChangeCode())
          name = each;
    return name;
  }
};

/// LLVM inserts a pass only after another that is named, and its registry does not say which are
/// machine passes. After an IR pass, ours finds no machine code and returns.
class Inserter : public llvm::PassRegistrationListener {
public:
  explicit Inserter(llvm::TargetPassConfig &pipeline) : pipeline(pipeline) { enumeratePasses(); }

  void passEnumerate(const llvm::PassInfo *info) override {
    // A function pass after this loop pass would part it from the loop pass that it prepares for.
    if (info->getTypeInfo() != &CheckPass::ID && !info->isAnalysis() &&
        info->getPassArgument() != "canon-freeze")
      pipeline.insertPass(info->getTypeInfo(), &CheckPass::ID);
  }

private:
  llvm::TargetPassConfig &pipeline;
};

const llvm::RegisterPass<CheckState> state("lanefuzz-check-state", "lanefuzz checker state",
                                           /*CFGOnly=*/false, /*is_analysis=*/true);
const llvm::RegisterPass<CheckPass> check("lanefuzz-check", "lanefuzz machine checkers");
const llvm::RegisterTargetPassConfigCallback
    everywhere([](llvm::TargetMachine &, llvm::PassManagerBase &,
                  llvm::TargetPassConfig *pipeline) { Inserter inserter(*pipeline); });

} // namespace
} // namespace lanefuzz
