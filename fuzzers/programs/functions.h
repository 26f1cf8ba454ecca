#pragma once

#include "fuzzers/programs/writer.h"

namespace lanefuzz::programs {

/// A new function of about `size` operations, all of whose results are returned or stored.
llvm::Function &writeFunction(Program &program, Role role, unsigned size);

} // namespace lanefuzz::programs
