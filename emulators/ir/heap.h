#pragma once

#include "emulators/ir/datum.h"
#include "emulators/ir/layout.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/IR/Instructions.h>

#include <deque>
#include <functional>

namespace lanefuzz::ir {

/// A byte of memory, with what a Datum knows of it. It starts as never written.
struct Byte {
  uint8_t value = 0;
  uint8_t loose = 0xFF;
  bool poison : 1 = false;
  bool undef : 1 = true;
  /// It ends a value such as an `i20`, whose store left this many spare bits.
  uint8_t spareBits : 3 = 0;
  /// For a byte of a pointer, the pointer's object.
  uint32_t object = 0;
};

constexpr unsigned everyLane = ~0U;

/// How an instruction touches memory.
struct Access {
  bool reads = false;
  bool writes = false;
  bool atomic = false;
  /// For an atomic update whose order does not change the final value: a nonzero name that is the
  /// same for updates that commute.
  uint8_t commutes = 0;
  /// Whether the program looks at the value that such an update found.
  bool observed = false;
};

/// An input buffer, a variable, a stack slot or a function.
struct Object {
  Address address;
  uint64_t size = 0;
  uint64_t alignment = 1;
  /// The argument, global or `alloca`.
  const llvm::Value *origin = nullptr;
  /// The one lane that can reach it, or `everyLane`.
  unsigned owner = everyLane;
  /// The emitted code has it at another address.
  bool hidden = true;
  bool readOnly = false;
  bool alive = true;
  bool written = false;
  /// Something read it on the promise that it never changes.
  bool assumedConstant = false;
  /// An input buffer's first contents.
  llvm::ArrayRef<uint8_t> input;
  /// Empty until it is first touched; see `Heap::contents`.
  std::vector<Byte> bytes;
  /// The part of an input buffer's `bytes` that is filled in. The rest is still as in `input`.
  uint64_t filledFrom = 0, filledTo = 0;

  /// Who touched a byte since the last barrier.
  struct Use {
    uint16_t epoch = 0;
    uint8_t lane = 0;
    bool severalLanes = false;
    Access access;
  };
  std::vector<Use> uses;

  /// The bytes that were read, or written, under one set of aliasing metadata.
  struct Claim {
    llvm::AAMDNodes tags;
    bool writes;
    llvm::BitVector bytes;
  };
  std::vector<Claim> claims;
};

/// The interpreter's memory. Objects are numbered from 1: the module's functions, its
/// variables, and then a run's buffers and stack slots.
class Heap {
public:
  /// Gives a variable its first contents.
  std::function<void(const Object &, llvm::MutableArrayRef<Byte>)> initialize;

  /// A hidden object gets an address of its own in its space.
  uint32_t add(Object object);
  /// Objects added so far outlive `reset`.
  void keep();
  /// Back to the kept objects with their first contents.
  void reset();

  Object &operator[](uint32_t id) { return objects[id - 1]; }
  const Object &operator[](uint32_t id) const { return objects[id - 1]; }
  uint32_t firstVariableId() const { return functions + 1; }
  uint32_t firstInputId() const { return kept + 1; }
  uint64_t bytesTouched() const { return bytesInUse; }
  uint32_t lastId() const { return objects.size(); }
  /// The input buffer that holds an address for this lane, or 0.
  uint32_t findInput(Address address, unsigned lane) const;
  llvm::MutableArrayRef<Byte> contents(Object &object, uint64_t offset, uint64_t size);
  llvm::MutableArrayRef<Byte> contents(Object &object) { return contents(object, 0, object.size); }

  /// Stops as a Race if another lane's access since the last barrier conflicts with this one.
  /// Returns whether several lanes updated the bytes, in an order that the program could see.
  bool noteAccess(Object &object, uint64_t offset, uint64_t size, unsigned lane, Access access);
  void passBarrier();

  /// Whether the byte is part of an address that the emitted code does not share.
  bool isHidden(const Byte &byte) const { return byte.object && (*this)[byte.object].hidden; }
  /// The value with the bits of such an address made loose.
  Datum visible(const Datum &datum) const {
    return datum.object && (*this)[datum.object].hidden ? Datum::unknown(datum.width()) : datum;
  }

  void decode(llvm::ArrayRef<Byte> bytes, llvm::ArrayRef<Leaf> leaves,
              llvm::MutableArrayRef<Datum> values) const;
  /// Padding becomes undefined.
  static void encode(llvm::ArrayRef<Datum> values, llvm::ArrayRef<Leaf> leaves,
                     llvm::MutableArrayRef<Byte> bytes);

private:
  std::deque<Object> objects;
  /// The bytes of earlier runs' input buffers, which cost less to reuse than to make.
  std::vector<std::vector<Byte>> spare;
  size_t functions = 0, kept = 0;
  uint16_t epoch = 1;
  /// By space, far from every input buffer.
  std::array<uint64_t, 3> nextAddress = {0x5000'0000'0000, 0x1000'0000, 0x1000'0000};
  std::array<uint64_t, 3> keptAddress = nextAddress;
  uint64_t bytesInUse = 0;
};

} // namespace lanefuzz::ir
