#pragma once

#include "core/random.h"

#include <llvm/IR/Module.h>

namespace lanefuzz::programs {

/// A new module of one random function without its debug info, the globals that it needs, and the
/// functions that it calls unless they are large. Null if the few that were tried are too large.
/// `module` may be read lazily; a body that cannot be read throws Error.
std::unique_ptr<llvm::Module> extractOneFunction(llvm::Module &module, Random &random);

/// Takes out what new code could make untrue: debug info, and what attributes say of a function's
/// effects. Unreachable blocks go too.
void loosen(llvm::Module &module);

/// Whether the module may need its present CPU, features or wave size.
bool isTiedToCpu(const llvm::Module &module);

} // namespace lanefuzz::programs
