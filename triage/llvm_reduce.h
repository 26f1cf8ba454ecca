#pragma once

#include "triage/reduce.h"

namespace lanefuzz {

/// Reduces IR that only the outside llc can read, with the llvm-reduce beside it and the running
/// `lanefuzz` as its test. Nothing if there is no such tool or it gave no result.
std::optional<Case> runLlvmReduce(const Judged &finding, const CheckSettings &settings);

} // namespace lanefuzz
