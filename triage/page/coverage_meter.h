#pragma once

#include "compiler/symbols.h"
#include "store/history_coverage.h"

#include <set>

namespace lanefuzz {

/// The name under which a function's coverage is listed, such as `SIInstrInfo::copyPhysReg`. It is
/// empty for code that no program can reach or that is not the back end's own logic.
std::string listedName(llvm::StringRef mangled);

/// Splits the coverage of this process and its children by function. Needs `coverage::start`.
class CoverageMeter {
public:
  explicit CoverageMeter(const std::set<Backend> &backends);

  FunctionCoverage measure() const;

private:
  struct Function {
    const FunctionSymbol *symbol;
    std::string name;
  };
  std::map<Backend, std::vector<Function>> listed;
};

} // namespace lanefuzz
