#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <cstdint>
#include <vector>

/// All that coverage knows of the host's instruction set.
namespace lanefuzz::x86 {

constexpr uint8_t breakpoint = 0xCC;

/// The first byte of each basic block, in order. The code must hold no data.
std::vector<uint8_t *> findBasicBlocks(llvm::MutableArrayRef<uint8_t> code);

/// Throws Error where the system forbids it.
void makeWritable(llvm::MutableArrayRef<uint8_t> code);

/// For a SIGTRAP handler's third argument.
uint8_t *trapAddress(void *context);
void resumeAt(void *context, const uint8_t *address);

} // namespace lanefuzz::x86
