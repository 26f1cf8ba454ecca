#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/CodeGen/MachineInstr.h>

#include <vector>

namespace lanefuzz {

/// Turns machine instructions into feedback for the engine. Block coverage cannot tell apart the
/// patterns of a table-driven selector; the instructions that they make can.
class FeatureCollector {
public:
  /// Appends to `features`, each at most once.
  explicit FeatureCollector(std::vector<uint32_t> &features) : features(features) {}

  /// Names the pass that has just changed the function.
  void begin(const llvm::MachineFunction &function, llvm::StringRef pass);
  void visit(const llvm::MachineInstr &instruction);

private:
  uint64_t kindOf(const llvm::MachineOperand &operand) const;
  void add(uint64_t hash);

  std::vector<uint32_t> &features;
  llvm::DenseSet<uint32_t> added;
  /// Opcodes with their operands' kinds. The pass after which one first shows made it.
  llvm::DenseSet<uint32_t> shapes;
  const llvm::MachineRegisterInfo *registers = nullptr;
  uint64_t backendHash = 0;
  uint64_t passHash = 0;
};

} // namespace lanefuzz
