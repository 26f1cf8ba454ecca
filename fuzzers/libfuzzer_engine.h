#pragma once

#include "fuzzers/job.h"

namespace lanefuzz {

/// Lets libFuzzer drive the job until the campaign ends, and then exits this process, since
/// libFuzzer never returns.
[[noreturn]] void runLibFuzzer(Job &job, Scoreboard &scoreboard, uint64_t seed);

} // namespace lanefuzz
