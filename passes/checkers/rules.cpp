#include "passes/checkers/rule.h"

namespace lanefuzz {

llvm::ArrayRef<RuleKind> ruleKinds() { return {}; }

} // namespace lanefuzz
