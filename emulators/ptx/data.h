#pragma once

#include "emulators/ptx/instructions.h"

#include <cstring>

namespace lanefuzz::ptx {

/// What undefined bits hold in one run: a pattern, its inverse or zeros.
struct Noise {
  uint64_t keep = ~uint64_t{0};
  uint64_t flip = 0;

  /// The default pattern is far from zero, which would often be right by luck.
  uint64_t operator()(uint64_t pattern = 0xA7A7'A7A7'A7A7'A7A7) const {
    return (pattern & keep) ^ flip;
  }
  /// Takes the undefined bits of `bytes` as the pattern.
  void apply(llvm::MutableArrayRef<uint8_t> bytes, llvm::ArrayRef<uint8_t> known) const {
    for (auto [byte, mask] : llvm::zip(bytes, known))
      byte = (byte & mask) | ((*this)(byte) & ~mask);
  }
};

/// Bytes on their way between registers and memory, or at rest on a stack.
struct Data {
  llvm::SmallVector<uint8_t, 32> bytes;
  /// As in Segment.
  llvm::SmallVector<uint8_t, 32> known;

  explicit Data(size_t size = 0, Noise noise = {}) { resize(size, noise); }

  size_t size() const { return bytes.size(); }
  /// New bytes are undefined.
  void resize(size_t size, Noise noise = {}) {
    bytes.resize(size, noise());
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
