#pragma once

#include <llvm/ADT/Twine.h>
#include <llvm/CodeGen/MachineFunction.h>

#include <memory>
#include <string>
#include <vector>

namespace lanefuzz {

/// One place where a rule is broken.
struct Breach {
  const llvm::MachineInstr *instruction;
  /// Names the cause: no register numbers and no values.
  std::string what;
  bool minor = false;
};

/// A checker. One object follows one function through the pipeline, so it may compare what it sees
/// with what it saw before the pass. Whenever a pass has changed the function, it gets `begin`,
/// then `visit` for each instruction in order, then `end`.
class Rule {
public:
  explicit Rule(const llvm::MachineFunction &function)
      : function(function), registers(function.getRegInfo()) {}
  virtual ~Rule() = default;

  /// False if the rule does not apply at this stage, which skips `visit` and `end`.
  virtual bool begin() = 0;
  virtual void visit(const llvm::MachineInstr &instruction) = 0;
  virtual void end() {}

  std::vector<Breach> takeBreaches() { return std::exchange(breaches, {}); }

protected:
  void report(const llvm::MachineInstr &instruction, const llvm::Twine &what, bool minor = false) {
    breaches.push_back({&instruction, what.str(), minor});
  }

  const llvm::MachineFunction &function;
  const llvm::MachineRegisterInfo &registers;

private:
  std::vector<Breach> breaches;
};

struct RuleKind {
  /// Starts each of its signatures.
  llvm::StringRef name;
  std::unique_ptr<Rule> (*create)(const llvm::MachineFunction &function);
};

/// Every checker, the most serious first.
llvm::ArrayRef<RuleKind> ruleKinds();

} // namespace lanefuzz
