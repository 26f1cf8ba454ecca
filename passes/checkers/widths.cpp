#include "passes/checkers/rule.h"
#include "passes/operands.h"

#include <llvm/Target/TargetMachine.h>

namespace lanefuzz {
namespace {

/// Instructions that only move bits must read as many as they write.
class Widths : public Rule {
public:
  using Rule::Rule;

  bool begin() override { return registers.getNumVirtRegs() != 0; }

  void visit(const llvm::MachineInstr &instruction) override {
    if (instruction.isCopy()) {
      compare(instruction, 1);
    } else if (instruction.isPHI()) {
      for (unsigned index = 1; index < instruction.getNumOperands(); index += 2)
        compare(instruction, index);
    } else if (instruction.isRegSequence()) {
      for (unsigned index = 1; index + 1 < instruction.getNumExplicitOperands(); index += 2)
        compare(instruction, index, instruction.getOperand(index + 1).getImm());
    } else if (instruction.isInsertSubreg()) {
      compare(instruction, 1);
      compare(instruction, 2, instruction.getOperand(3).getImm());
    }
  }

private:
  /// Operand `index` goes to the subregister `part` of the result, or to all of it.
  void compare(const llvm::MachineInstr &instruction, unsigned index, unsigned part = 0) {
    const llvm::MachineOperand &target = instruction.getOperand(0);
    const llvm::MachineOperand &source = instruction.getOperand(index);
    // Calling conventions pass narrow values in whole physical registers.
    if (!source.isReg() || !source.getReg().isVirtual() || !target.getReg().isVirtual())
      return;
    if (unsigned whole = widthOf(target, registers);
        part && whole > 1 &&
        info().getSubRegIdxOffset(part) + info().getSubRegIdxSize(part) > whole)
      return report(instruction, opcodeName(instruction) + " writes beyond its result");
    unsigned read = widthOf(source, registers);
    unsigned written = part ? info().getSubRegIdxSize(part) : widthOf(target, registers);
    // A width of 1 is a lane mask whose real class is not chosen yet.
    if (read == written || read <= 1 || written <= 1 || holdsNothing(source))
      return;
    if ((read == 16 && isScalarHalf(target, written)) ||
        (written == 16 && isScalarHalf(source, read)))
      return;
    report(instruction, opcodeName(instruction) + " puts " + llvm::Twine(read) + " bits in " +
                            llvm::Twine(written));
  }

  bool holdsNothing(const llvm::MachineOperand &source) const {
    const llvm::MachineInstr *definition = registers.getUniqueVRegDef(source.getReg());
    return source.isUndef() || (definition && definition->isImplicitDef());
  }

  /// AMDGPU allocates no 16-bit scalar registers, so it keeps uniform 16-bit values in 32 bits.
  bool isScalarHalf(const llvm::MachineOperand &operand, unsigned width) const {
    const llvm::TargetRegisterClass *known = registers.getRegClassOrNull(operand.getReg());
    return width == 32 && function.getTarget().getTargetTriple().isAMDGCN() && known &&
           !info().isDivergentRegClass(known);
  }

  const llvm::TargetRegisterInfo &info() const { return *registers.getTargetRegisterInfo(); }
};

} // namespace

std::unique_ptr<Rule> checkWidths(const llvm::MachineFunction &function) {
  return std::make_unique<Widths>(function);
}

} // namespace lanefuzz
