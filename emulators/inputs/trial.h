#pragma once

#include "emulators/machine.h"

namespace lanefuzz::ir {

/// The memory behind one pointer that a launch passes, as an argument or inside an argument's
/// buffer.
struct Buffer {
  const llvm::Argument *parameter = nullptr;
  /// The lane that it belongs to; nothing if all lanes share it.
  std::optional<unsigned> lane;
  Address address;
  /// The pointer points this many bytes in, so that negative offsets are valid too.
  uint64_t lead = 0;
  /// Its first contents, inside the launch's memory.
  llvm::ArrayRef<uint8_t> bytes;
  /// For a pointer inside the parameter's buffer, its offset from where the parameter points.
  std::optional<uint64_t> heldAt;
};

/// A launch, and the buffers that make up its memory.
struct Trial {
  Launch launch;
  std::vector<Buffer> buffers;
  /// A pointer in the first contents of one buffer to another, both given by index.
  struct Link {
    size_t holder;
    uint64_t offset;
    size_t target;
  };
  std::vector<Link> links;

  Trial() = default;
  Trial(Trial &&) = default;
  Trial &operator=(Trial &&) = default;
};

} // namespace lanefuzz::ir
