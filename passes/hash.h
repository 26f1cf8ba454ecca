#pragma once

#include <bit>
#include <cstdint>

namespace lanefuzz {

/// Folds values into a hash. Far cheaper than `llvm::hash_combine`, and the same in every process.
template <class... Values> uint64_t mix(uint64_t hash, Values... values) {
  ((hash = (std::rotl(hash, 23) ^ static_cast<uint64_t>(values)) * 0x9e3779b97f4a7c15), ...);
  return hash;
}

} // namespace lanefuzz
