#pragma once

#include "emulators/machine.h"

#include <llvm/IR/Attributes.h>
#include <llvm/IR/DataLayout.h>

namespace lanefuzz::amdgpu {

/// Where an IR value's scalars go in a run of bytes: its image in memory, or the 32-bit registers
/// and stack slots that a call passes it in.
class ValueLayout {
public:
  static ValueLayout inMemory(llvm::Type *type, const llvm::DataLayout &data);
  /// `attributes` say whether an integer is extended. Throws Stop for a type whose convention is
  /// not settled.
  static ValueLayout inRegisters(llvm::Type *type, llvm::AttributeSet attributes,
                                 const llvm::DataLayout &data);

  /// Bytes that hold no part of the value stay as they were.
  void write(const Scalars &value, llvm::MutableArrayRef<uint8_t> bytes) const;
  /// An integer that is not extended as promised comes back with no known bits.
  Scalars read(llvm::ArrayRef<uint8_t> bytes) const;

  uint64_t size = 0;
  llvm::Align alignment;
  /// In registers, which 32-bit words hold an `i1` that is not a vector's element.
  llvm::SmallVector<unsigned, 2> booleanWords;

private:
  struct Slot {
    uint64_t firstBit;
    unsigned bits;
    /// With the bits that extend it.
    unsigned filledBits;
    /// A fat pointer's descriptor goes before its offset, the reverse of its bits' order.
    bool isFatPointer = false;
  };

  void addInMemory(llvm::Type *type, uint64_t offset, const llvm::DataLayout &data);
  void addInRegisters(llvm::Type *type, const llvm::DataLayout &data);

  llvm::SmallVector<Slot, 4> slots;
  /// For an integer marked `zeroext` or `signext`.
  bool isExtended = false;
  bool isSigned = false;
};

} // namespace lanefuzz::amdgpu
