#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>

namespace lanefuzz::ptx {

std::optional<uint32_t> findSpecialRegister(llvm::StringRef name);

/// What a lane reads in a grid of one block of `lanes` threads. A register that the launch does
/// not fix, such as a clock, throws Stop.
uint32_t readSpecialRegister(uint32_t index, unsigned lane, unsigned lanes);

} // namespace lanefuzz::ptx
