#pragma once

#include "core/target.h"

#include <llvm/ADT/ArrayRef.h>

#include <cstdint>

namespace lanefuzz::coverage {

// Coverage of the built-in LLVM, which is not instrumented: each basic block starts with a
// breakpoint that is removed when it first fires. So a block is new once, to one compile, among all
// the processes forked after `start`, and costs nothing from then on.

/// Sets the breakpoints. Call it once, before forking.
void start();

/// Call before each compile.
void beginCompile();

/// Call after a compile that succeeded. Gives how many blocks and features it was first to reach.
unsigned credit(llvm::ArrayRef<uint32_t> features);

/// Call after a compile that failed, to leave its blocks for a program worth keeping.
void withholdCredit();

struct Count {
  uint64_t reached = 0;
  uint64_t total = 0;
};

/// Blocks in a back end's own code generation library.
Count blocks(Backend backend);

/// Blocks whose addresses are from `begin` up to `end`.
Count blocksBetween(uint64_t begin, uint64_t end);

/// The addresses of a back end's own code generation library.
std::pair<uint64_t, uint64_t> addressesOf(Backend backend);

} // namespace lanefuzz::coverage
