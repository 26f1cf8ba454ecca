#pragma once

#include "core/target.h"
#include "emulators/inputs/trial.h"
#include "emulators/ir/layout.h"

namespace lanefuzz::ir {

/// One scalar of one lane's arguments: a number, or the contents of the buffer behind a pointer.
struct Item {
  llvm::APInt bits;
  std::vector<uint8_t> bytes;
};

/// One item for each slot of a Prototype.
using LaneInput = std::vector<Item>;

/// How a function takes its inputs, and how many lanes may call it.
class Prototype {
public:
  /// Stops as Unsupported if the function cannot be called from outside.
  Prototype(const llvm::Function &function, const Target &target, unsigned waveSize);

  /// One scalar of one parameter, or a pointer inside a parameter's buffer.
  struct Slot {
    const llvm::Argument *parameter;
    llvm::Type *type;
    unsigned width;
    /// All lanes share its value and buffer.
    bool uniform;
    /// For a pointer: its buffer's size, and how far into it the pointer points.
    uint64_t size = 0, lead = 0;
    PointerKind kind;
    /// As in Buffer.
    std::optional<uint64_t> heldAt;
  };

  /// Lays out the buffers and builds the arguments. Uniform slots come from `shared`.
  Trial assemble(const LaneInput &shared, llvm::ArrayRef<LaneInput> lanes) const;

  const llvm::Function &function;
  /// The first `argumentSlots` are the arguments' own.
  std::vector<Slot> slots;
  size_t argumentSlots;
  unsigned minLanes = 1, maxLanes;

private:
  void addSlots(const llvm::Argument &parameter, Backend backend);
  void addHeldSlots(Backend backend);
  void limitLanes();
  llvm::APInt pointerTo(const Slot &slot, Address buffer) const;
  /// Writes the pointer to the newest buffer into the buffers that hold it.
  void link(Trial &trial, const Slot &slot) const;

  uint32_t descriptorFlags;
};

} // namespace lanefuzz::ir
