#pragma once

#include "core/target.h"
#include "emulators/memory.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Function.h>

#include <optional>

namespace lanefuzz::ir {

/// One scalar of a type, and where memory holds it.
struct Leaf {
  llvm::Type *type;
  uint64_t bitOffset;
  unsigned width;
  /// Spare bits that follow it in its last byte, if it ends a value such as an `i20`.
  unsigned spareBits = 0;
};

/// A type's scalars, in the order of `Scalars`; none for `void`, labels, tokens and metadata.
/// Stops as Unsupported for a huge or opaque type.
std::vector<Leaf> leavesOf(llvm::Type *type, const llvm::DataLayout &layout);

bool isKernel(const llvm::Function &function);

/// The type of which a function gets its own copy through this parameter, or null.
llvm::Type *copiedType(const llvm::Argument &parameter);

/// How the pointers of an address space spell an address.
struct PointerKind {
  enum Form { Generic, Offset, Descriptor, DescriptorAndOffset };
  Form form;
  Space space = Space::Global;
  bool constant = false;

  /// Stops as Unsupported for an address space that is not modelled.
  static PointerKind of(Backend backend, unsigned addressSpace);

  Address decode(const llvm::APInt &pointer) const;
  /// For the Generic and Offset forms.
  llvm::APInt encode(Address address, unsigned width) const;
};

/// The fields of an AMDGPU buffer descriptor, and a fat pointer's offset below it.
constexpr unsigned descriptorBits = 128, descriptorBaseBits = 48, descriptorSizeBit = 64,
                   descriptorFlagsBit = 96, fatOffsetBits = 32;

/// Whether a fat pointer's descriptor covers an access, which the hardware would otherwise drop.
bool withinDescriptor(const llvm::APInt &pointer, uint64_t size);

} // namespace lanefuzz::ir
