#pragma once

#include "emulators/ptx/instructions.h"

#include <cstring>

namespace lanefuzz::ptx {

/// What never-written bytes hold. It is far from zero, which would often be right by luck.
constexpr uint8_t noise = 0xA7;

/// Bytes on their way between registers and memory, or at rest on a stack.
struct Data {
  llvm::SmallVector<uint8_t, 32> bytes;
  /// As in Segment.
  llvm::SmallVector<uint8_t, 32> known;

  explicit Data(size_t size = 0) { resize(size); }

  size_t size() const { return bytes.size(); }
  /// New bytes are undefined.
  void resize(size_t size) {
    bytes.resize(size, noise);
    known.resize(size, 0);
  }

  /// `length` is at most 8.
  Value get(size_t offset, size_t length) const {
    uint64_t bits = 0, defined = ~uint64_t{0};
    std::memcpy(&bits, bytes.data() + offset, length);
    std::memcpy(&defined, known.data() + offset, length);
    return {bits, ~defined};
  }
  void set(size_t offset, size_t length, Value value) {
    uint64_t defined = ~value.undefined;
    std::memcpy(bytes.data() + offset, &value.bits, length);
    std::memcpy(known.data() + offset, &defined, length);
  }
  void copy(size_t offset, const Data &source, size_t sourceOffset, size_t length) {
    std::memmove(bytes.data() + offset, source.bytes.data() + sourceOffset, length);
    std::memmove(known.data() + offset, source.known.data() + sourceOffset, length);
  }
};

} // namespace lanefuzz::ptx
