#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <cstdint>
#include <vector>

namespace lanefuzz {

/// Constant memory and kernel arguments are Global. Each lane has a Private space of its own.
enum class Space { Global, Shared, Private };

/// A generic (flat) address is a Global address, or one of these plus a 32-bit offset.
constexpr uint64_t sharedAperture = uint64_t{1} << 48;
constexpr uint64_t privateAperture = uint64_t{2} << 48;

struct Address {
  Space space = Space::Global;
  uint64_t offset = 0;

  static Address fromGeneric(uint64_t generic);
  uint64_t toGeneric() const;
};

/// A run of mapped bytes.
struct Segment {
  Space space = Space::Global;
  uint64_t base = 0;
  /// A Private segment holds one copy per lane, one after another.
  uint64_t size = 0;
  std::vector<uint8_t> bytes;
  /// One mask per byte: a bit is set where the byte's bit was written with a defined value.
  std::vector<uint8_t> known;
};

/// The memory of one work-group. Input buffers have the same addresses for the IR and the emitted
/// code; all else (globals, stacks) is mapped by whoever runs.
class Memory {
public:
  /// Input buffers in Shared and Private space start here, so the code's own data goes below.
  static constexpr uint64_t sharedInputBase = 0xC000;
  static constexpr uint64_t privateInputBase = 0x10000;

  /// How much shared memory a launch adds for a variable that is declared without a size.
  static constexpr uint64_t dynamicSharedSize = 8 << 10;

  explicit Memory(unsigned lanes = 1) : lanes(lanes) {}

  /// Maps a segment of unknown noise at an address that is free. The reference lasts until the next
  /// `map` or `allocate`.
  Segment &map(Address address, uint64_t size);
  /// The same at an address of its choosing, outside the input buffers' range and never 0.
  Segment &allocate(Space space, uint64_t size, uint64_t alignment);

  /// Both return false, and change nothing, unless one segment holds the whole range.
  /// An empty `known` means that the caller does not track it; for a write, all is then known.
  bool read(Address address, unsigned lane, llvm::MutableArrayRef<uint8_t> bytes,
            llvm::MutableArrayRef<uint8_t> known = {}) const;
  bool write(Address address, unsigned lane, llvm::ArrayRef<uint8_t> bytes,
             llvm::ArrayRef<uint8_t> known = {});

  /// The segment that holds the whole range, or null.
  const Segment *find(Address address, uint64_t size) const;
  /// In the order mapped.
  llvm::ArrayRef<Segment> segments() const { return mapped; }

private:
  unsigned lanes;
  std::vector<Segment> mapped;
  uint64_t nextFree[3] = {0x6000'0000'0000, 0x10, 0x10};
};

} // namespace lanefuzz
