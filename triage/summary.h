#pragma once

#include "store/campaign.h"

#include <llvm/Support/raw_ostream.h>

namespace lanefuzz {

/// The closing table: a row for each finding with the path of its lit test, then the causes that
/// the baseline set aside, and how many cases are still pending.
void printSummary(const Campaign &campaign, llvm::raw_ostream &out);

} // namespace lanefuzz
