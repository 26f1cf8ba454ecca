#pragma once

#include "fuzzers/fuzz_settings.h"
#include "fuzzers/scoreboard.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace lanefuzz {

/// Runs a campaign on this machine until its time is up or SIGINT or SIGTERM comes, with a process
/// for each job. A job that dies is started again. `tick` is called a few times a second with the
/// seconds so far. Throws Error if the campaign cannot go on, as when the disk is full.
void runCampaign(const FuzzSettings &settings, const Campaign &campaign, Scoreboard &scoreboard,
                 llvm::function_ref<void(double seconds)> tick);

} // namespace lanefuzz
