#pragma once

#include "store/campaign.h"

namespace lanefuzz {

struct Pruned {
  size_t kept = 0, removed = 0;
};

/// Removes each corpus entry that reaches nothing in the built-in LLVM beyond the entries before
/// it, smallest first. Since every caller uses that one order, any number may prune at once, beside
/// running campaigns, and lose no coverage. An entry that does not compile cleanly is kept.
/// It starts coverage, so a process can call it only once.
Pruned pruneCorpus(const Campaign &campaign);

} // namespace lanefuzz
