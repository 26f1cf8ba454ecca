#pragma once

#include "emulators/ir/operation.h"

namespace lanefuzz::ir {

/// Whether the pointer is sure to be aligned so, in the emitted code too.
bool isAligned(const World &world, const Datum &pointer, llvm::Type *type, llvm::Align alignment);

/// Whether `keepPromises` or `keepMetadata` has anything to do for the instruction.
bool makesPromises(const llvm::Instruction &instruction);

/// Applies a parameter's or result's attributes: a value that may break one becomes poison, or
/// stops the lane where that is undefined behaviour.
void keepPromises(const World &world, llvm::AttributeSet attributes, llvm::Type *type,
                  llvm::MutableArrayRef<Datum> values);

/// The same for the metadata and return attributes of a load or call that has just run.
void keepMetadata(const Operation &operation);

/// Stops if a call in progress has promised not to touch the object in this way.
void checkAccess(const Operation &operation, uint32_t object, Access access);

} // namespace lanefuzz::ir
