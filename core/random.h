#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace lanefuzz {

/// Seeded choices that repeat exactly with any standard library; its distributions do not.
class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  uint64_t next() { return engine(); }
  /// From 0 up to but not including `bound`, which is not 0.
  uint64_t below(uint64_t bound) { return next() % bound; }
  /// From `low` to `high`, both included.
  uint64_t between(uint64_t low, uint64_t high) { return low + below(high - low + 1); }
  bool oneIn(uint64_t count) { return below(count) == 0; }
  bool percent(unsigned chance) { return below(100) < chance; }

  template <class Range> auto pick(const Range &range) {
    return *std::next(std::begin(range), below(std::size(range)));
  }
  template <class T> T pick(std::initializer_list<T> list) {
    return list.begin()[below(list.size())];
  }

private:
  std::mt19937_64 engine;
};

} // namespace lanefuzz
