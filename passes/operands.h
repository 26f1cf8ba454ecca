#pragma once

#include <llvm/CodeGen/MachineRegisterInfo.h>

#include <optional>

// Questions about machine operands. LLVM does not install its back ends' headers, so all are
// answered through the generic interfaces and by name.
namespace lanefuzz {

/// How many bits a register operand reads or writes; 0 for a generic register, which has no class.
unsigned widthOf(const llvm::MachineOperand &operand, const llvm::MachineRegisterInfo &registers);

/// The lanes that an operand reads or writes, of a virtual register that has a class.
llvm::LaneBitmask lanesOf(const llvm::MachineOperand &operand,
                          const llvm::MachineRegisterInfo &registers);

/// The bits of a register that the instruction would take as this operand; 0 if it takes none.
unsigned slotWidth(const llvm::MachineInstr &instruction, unsigned index);

/// The value, sign-extended from its width, of a register operand that is put together from
/// constants by moves, copies and REG_SEQUENCE. The function must be in SSA form.
std::optional<int64_t> constantIn(const llvm::MachineOperand &operand,
                                  const llvm::MachineRegisterInfo &registers);

llvm::StringRef opcodeName(const llvm::MachineInstr &instruction);

} // namespace lanefuzz
