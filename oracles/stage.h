#pragma once

#include "core/case.h"

namespace lanefuzz {

/// Why the case's program cannot come from where its flags enter the pipeline; empty if it can.
/// A release build of llc does not check this, and fails in any way instead.
std::string wrongStage(const Case &program);

/// Whether the case skips instruction selection and has only IR for the function of this name.
/// Machine passes then get it with no blocks.
bool lacksMachineCode(const Case &program, llvm::StringRef function);

} // namespace lanefuzz
