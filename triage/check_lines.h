#pragma once

#include "core/case.h"

namespace lanefuzz {

/// The case's body with FileCheck lines that match `output`, which llc made of it: each function's
/// code at its top, as LLVM's update scripts lay it out. With no output, only a label for each
/// function. The body as it is if there is nothing to check.
std::string withCheckLines(const Case &program, llvm::StringRef output);

} // namespace lanefuzz
