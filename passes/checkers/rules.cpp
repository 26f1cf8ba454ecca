#include "passes/checkers/rule.h"

namespace lanefuzz {

using RuleFactory = std::unique_ptr<Rule>(const llvm::MachineFunction &);
RuleFactory checkUndefinedReads, checkWidenedWrites, checkExtensions, checkWidths, checkImmediates;

llvm::ArrayRef<RuleKind> ruleKinds() {
  static constexpr RuleKind kinds[] = {
      {"undefined read", checkUndefinedReads}, {"widened write", checkWidenedWrites},
      {"wrong extension", checkExtensions},    {"width mismatch", checkWidths},
      {"immediate range", checkImmediates},
  };
  return kinds;
}

} // namespace lanefuzz
