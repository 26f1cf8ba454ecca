#pragma once

#include "fuzzers/job.h"

namespace lanefuzz {

/// The path of afl-fuzz. Throws Error, with the remedy, if it or our stubs for it are missing.
std::string findAflFuzz();

/// Lets a new afl-fuzz process drive the job until the campaign ends. Throws Error if afl-fuzz
/// gives up.
void runAfl(Job &job, const std::string &aflFuzz, uint64_t seed);

} // namespace lanefuzz
