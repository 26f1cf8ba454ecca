#pragma once

#include <llvm/CodeGen/MachineInstr.h>

#include <optional>

namespace lanefuzz {

/// One 16-bit half of a 32-bit register: a physical register, or lanes of a virtual one.
struct Half {
  llvm::Register reg;
  llvm::LaneBitmask lanes;

  /// Whether a register operand names any of it.
  bool isNamedBy(const llvm::MachineOperand &operand) const;
  /// The last instruction of the block to write it before `instruction`, if any does.
  const llvm::MachineInstr *writerBefore(const llvm::MachineInstr &instruction) const;
  /// Who needs the value that it holds after `instruction`: the next instruction to read it, or
  /// null if it leaves the block in a physical register. Nothing if it is dead.
  std::optional<const llvm::MachineInstr *>
  readerAfter(const llvm::MachineInstr &instruction) const;
};

/// The 32-bit register that holds a 16-bit one, if any does.
llvm::MCRegister wholeRegisterOf(llvm::MCRegister half, const llvm::TargetRegisterInfo &info);

/// If the instruction's result is one half of a 32-bit register, and the other half holds a value
/// that is still needed afterwards: that other half.
std::optional<Half> liveHalfSparedBy(const llvm::MachineInstr &instruction);

} // namespace lanefuzz
