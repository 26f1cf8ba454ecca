#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

namespace lanefuzz {

/// How many counters an engine is given to watch.
constexpr size_t noveltyCounters = 1 << 14;

/// A block is new only once, so all that an engine needs to hear is that an input reached something
/// new. Each such input gets the next counter, and then the next of the eight ranges of counts that
/// both engines tell apart. `ordinal` is how many inputs were marked before it.
inline void markAsNew(uint8_t *counters, size_t ordinal) {
  constexpr uint8_t ranges[] = {1, 2, 3, 4, 8, 16, 32, 128};
  counters[ordinal % noveltyCounters] = ranges[ordinal / noveltyCounters % std::size(ranges)];
}

/// Defines the counters that libFuzzer reads. It finds them by their section, once in a program.
#define LANEFUZZ_LIBFUZZER_COUNTERS(name)                                                          \
  [[gnu::used, gnu::retain, gnu::section("__libfuzzer_extra_counters")]] alignas(64)               \
      uint8_t name[noveltyCounters]

} // namespace lanefuzz
