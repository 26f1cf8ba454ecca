#pragma once

#include "emulators/ptx/instructions.h"

namespace lanefuzz::ptx {

/// Runs an instruction whose row has a signature.
void executeElementwise(Warp &warp, const Instruction &instruction, LaneMask lanes);

/// The instruction's operation of two sources, for atomics and reductions.
Value combine(const Instruction &instruction, Value a, Value b, arithmetic::Mode mode);

/// Whether two values are equal, as a predicate. Copies of the same undefined bits are equal: a
/// compare-and-swap loop on one byte compares the byte's neighbours too, written or not.
Value areEqual(Value a, Value b);

/// The Track rules.
namespace track {

/// For an operation on each bit position by itself.
uint64_t bitwise(Compute compute, const Inputs &x, const Inputs &undefined);
/// For a + b and a - b.
uint64_t sum(Compute compute, const Inputs &x, const Inputs &undefined);
/// For a * b + c.
uint64_t product(Compute compute, const Inputs &x, const Inputs &undefined);
/// For an operation that moves the bits of a, or of a and b, as the other sources say.
uint64_t movesA(Compute compute, const Inputs &x, const Inputs &undefined);
uint64_t movesAB(Compute compute, const Inputs &x, const Inputs &undefined);
/// For c ? a : b.
uint64_t selection(Compute compute, const Inputs &x, const Inputs &undefined);
/// For an integer operation that only rises or only falls with each of a and b.
uint64_t monotonic(Compute compute, const Inputs &x, const Inputs &undefined);
/// For an integer comparison.
uint64_t comparison(Compute compute, const Inputs &x, const Inputs &undefined);
/// For a count of bits.
uint64_t count(Compute compute, const Inputs &x, const Inputs &undefined);

} // namespace track
} // namespace lanefuzz::ptx
