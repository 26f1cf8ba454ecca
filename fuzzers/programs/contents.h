#pragma once

#include "fuzzers/programs/features.h"

#include <llvm/IR/Module.h>

namespace lanefuzz::programs {

/// The types and kinds of instruction that the module has although the user left them out. One
/// feature may need another, as images need vectors, and the optimizer adds some of its own.
std::vector<Feature> forbiddenContents(const llvm::Module &module, const Features &features);

} // namespace lanefuzz::programs
