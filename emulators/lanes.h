#pragma once

#include <llvm/ADT/bit.h>

#include <cstdint>

namespace lanefuzz {

/// The lanes of a mask, in ascending order.
class LanesIn {
public:
  explicit LanesIn(uint64_t mask) : mask(mask) {}
  LanesIn begin() const { return *this; }
  LanesIn end() const { return LanesIn(0); }
  unsigned operator*() const { return llvm::countr_zero(mask); }
  void operator++() { mask &= mask - 1; }
  bool operator==(const LanesIn &) const = default;

private:
  uint64_t mask;
};

} // namespace lanefuzz
