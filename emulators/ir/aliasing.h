#pragma once

#include "emulators/ir/operation.h"

namespace lanefuzz::ir {

/// Stops if the access overlaps an earlier one, either writes, and their `!tbaa` or alias scopes
/// promise that they do not. Returns whether the access promises that the memory never changes.
bool checkAliasing(const Operation &operation, Object &object, uint64_t offset, uint64_t size,
                   Access access);

} // namespace lanefuzz::ir
