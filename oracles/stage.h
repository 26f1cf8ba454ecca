#pragma once

#include "core/case.h"

namespace lanefuzz {

/// Why the case's program cannot come from where its flags enter the pipeline; empty if it can.
/// A release build of llc does not check this, and fails in any way instead.
std::string wrongStage(const Case &program);

} // namespace lanefuzz
