#pragma once

#include "triage/cause/words.h"
#include "triage/reduce.h"

namespace lanefuzz {

/// What a reduced case needs that its operations and types do not show, each as "topic: value",
/// sorted. The text of MIR gives none, and a case so large that it has a bit of everything next to
/// none.
Words cluesIn(const Judged &reduced);

/// The same for the code that llc emits for it.
Words cluesInAssembly(llvm::StringRef assembly);

} // namespace lanefuzz
