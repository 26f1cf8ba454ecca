#pragma once

#include "store/campaign.h"

namespace lanefuzz {

/// Everything that the page shows, read from the campaign's files.
llvm::json::Object pageData(const Campaign &campaign);

/// Replaces the campaign's `index.html`, which needs no other file. Compiles nothing.
void writePage(const Campaign &campaign);

} // namespace lanefuzz
