#pragma once

#include "oracles/check.h"
#include "store/campaign.h"

namespace lanefuzz {

/// The code that a lit test's CHECK lines hold; empty if they hold only labels.
std::string codeInChecks(llvm::StringRef test);

/// The finding's `emitted.s`, or else the code that its lit test's CHECK lines hold. Empty if it
/// has neither, as after a crash.
std::string emittedCode(const Finding &finding);

/// Writes `emitted.s` for each finding whose code an assembler rejected, since their tests do not
/// hold it. Leaves out findings of another LLVM or another planted fault.
void saveRejectedCode(const Campaign &campaign, const CheckSettings &settings);

/// Empty if the file cannot be read: a user may have removed it.
std::string textIfAny(const std::string &path);

} // namespace lanefuzz
