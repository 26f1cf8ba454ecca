#pragma once

#include "core/target.h"

#include <llvm/ADT/ArrayRef.h>

#include <memory>

namespace lanefuzz::amdgpu {

/// What differs between CPUs, and LLVM's disassembler for one of them.
class Chip {
public:
  /// Built once per CPU and features. Throws Stop for a CPU that is not modelled.
  static const Chip &get(const Target &target);
  static bool isModelled(llvm::StringRef cpu);
  ~Chip();

  /// Appends the text of the first instruction and returns its size, or 0 if there is none.
  unsigned disassemble(llvm::ArrayRef<uint8_t> bytes, std::string &text) const;

  unsigned generation;
  unsigned waveSize;
  /// LDS is allocated in blocks of this many bytes.
  unsigned ldsGranule;
  /// The hardware sets up scratch; otherwise a kernel's prologue does.
  bool architectedScratch;
  /// The stack pointer counts one lane's bytes; otherwise it counts the whole wave's.
  bool flatStack;
  /// A kernel gets all three work-item ids in v0.
  bool packedIds;
  /// With SRAM ECC, a 16-bit load writes the whole register.
  bool shortLoadsClear;
  /// Atomic f32 addition outside LDS flushes denormals whatever the mode.
  bool atomicAddFlushes;
  bool calleeSavesAgprs;

private:
  explicit Chip(const Target &target);

  struct Disassembler;
  std::unique_ptr<Disassembler> disassembler;
};

} // namespace lanefuzz::amdgpu
