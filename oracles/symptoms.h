#pragma once

#include "compiler/compilation.h"
#include "core/case.h"
#include "core/verdict.h"

namespace lanefuzz {

/// What a run of llc says of its case: Ok, or the verdict, signature, message, pass and log of what
/// went wrong. The message decides, not the exit status.
Judgement judgeCompilation(const Case &program, const Compilation &compilation);

} // namespace lanefuzz
