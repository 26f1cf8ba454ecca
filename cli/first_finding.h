#pragma once

#include "triage/reduce.h"

namespace lanefuzz {

/// The file's first llc run that has a finding, or else its first run. Throws Error if it has no
/// run that can be judged.
Judged firstFinding(const std::string &file, llvm::ArrayRef<std::string> llcFlags,
                    Checker &checker);

} // namespace lanefuzz
