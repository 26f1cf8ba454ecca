#pragma once

#include "triage/cause/words.h"

namespace lanefuzz {

/// What a reduced case needs that its operations and types do not show, each as "topic: value",
/// sorted. None for MIR, or for a case so large that it has a bit of everything.
Words cluesIn(const Case &reduced);

/// The same for the code that llc emits for it.
Words cluesInAssembly(llvm::StringRef assembly);

} // namespace lanefuzz
