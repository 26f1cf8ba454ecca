#pragma once

#include "core/target.h"
#include "emulators/memory.h"

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>

#include <memory>

namespace lanefuzz {

/// One integer, floating-point number or pointer, as wide as its IR type.
struct Scalar {
  llvm::APInt bits;
  /// Set for each bit that holds a defined value.
  llvm::APInt known;
};

/// An IR value as its scalars in order: fields, array elements and vector elements, depth first.
///
/// A pointer is an offset in its own address space, or a generic address (see memory.h). A pointer
/// to a buffer (AMDGPU address spaces 7 and 8) holds a raw descriptor of a Global segment.
using Scalars = llvm::SmallVector<Scalar, 4>;

/// Whether the launch gives the variable its size, as for CUDA's `extern __shared__`.
inline bool isDynamicShared(const llvm::GlobalVariable &variable) {
  return variable.getAddressSpace() == 3 && variable.isDeclaration() &&
         variable.getValueType()->isSized() &&
         variable.getDataLayout().getTypeAllocSize(variable.getValueType()) == 0;
}

/// One call of a kernel or function by one work-group, whose lanes have x ids 0 to `lanes` - 1.
/// The group's id is 0 and it is the grid's only one.
struct Launch {
  const llvm::Function *function = nullptr;
  /// From 1 to the wave size. The wave's other lanes are inactive.
  unsigned lanes = 1;
  /// By lane, then by parameter. A kernel's arguments and `inreg` ones are the same in all lanes.
  /// A `byval` or `byref` argument is a pointer to its value in `memory`, which the machine copies
  /// to where the calling convention wants it.
  std::vector<std::vector<Scalars>> arguments;
  /// The buffers behind pointer arguments.
  Memory memory;
  /// Instructions that may run: per lane for PTX, per wave for AMDGPU.
  uint64_t stepLimit = 1'000'000;
};

/// What emitted code did with a launch.
struct Outcome {
  enum class Status {
    Finished,
    /// It did what no correct code may: touched unmapped memory, trapped, broke the calling
    /// convention, or let an undefined value steer a branch or an address.
    Faulted,
    OutOfSteps,
    /// It met something that the emulator does not model.
    Unmodelled
  };
  Status status = Status::Finished;
  /// For Unmodelled, only the name of the instruction or feature; for Faulted, what happened.
  std::string detail;
  /// By lane; empty for a function that returns nothing.
  std::vector<Scalars> returned;
  Memory memory;
  /// Where each of the module's variables is in `memory`, for those that the code names.
  llvm::StringMap<Address> globals;
};

/// Emitted code, loaded once and run on many launches. Lanes that touch the same address in one
/// instruction go in ascending order.
class Machine {
public:
  virtual ~Machine() = default;
  virtual unsigned waveSize() const = 0;
  virtual Outcome run(const Launch &launch) = 0;
};

/// `code` is PTX text or the bytes of an AMDGPU object file. Code that cannot be loaded still gives
/// a machine, whose every run is Unmodelled.
std::unique_ptr<Machine> loadPtx(llvm::StringRef code, const Target &target);
std::unique_ptr<Machine> loadAmdgpu(llvm::StringRef code, const Target &target);

} // namespace lanefuzz
