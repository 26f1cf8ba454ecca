#include "passes/checkers/rule.h"
#include "passes/operands.h"

namespace lanefuzz {
namespace {

/// An immediate that stands in for a register must fit that register.
class Immediates : public Rule {
public:
  using Rule::Rule;

  bool begin() override { return true; }

  void visit(const llvm::MachineInstr &instruction) override {
    for (const llvm::MachineOperand &operand : instruction.operands()) {
      if (!operand.isImm() || llvm::isInt<16>(operand.getImm()))
        continue;
      int64_t value = operand.getImm();
      unsigned width = slotWidth(instruction, operand.getOperandNo());
      if (width < 16 || width >= 64 || llvm::isIntN(width, value) || isClassMask(operand))
        continue;
      if (!llvm::isUIntN(width, value))
        report(instruction, "the value does not fit a " + llvm::Twine(width) + "-bit operand");
      else if (width == 32 && !zeroExtendsByHabit(instruction))
        report(instruction, "a 32-bit operand is spelled zero-extended", /*minor=*/true);
    }
  }

private:
  /// The intrinsic's mask has 32 bits, of which the instruction reads ten. The value that it tests
  /// is the first source.
  static bool isClassMask(const llvm::MachineOperand &operand) {
    const llvm::MachineInstr &instruction = *operand.getParent();
    auto isSource = [&](const llvm::MachineOperand &each) {
      return slotWidth(instruction, each.getOperandNo()) >= 16;
    };
    return opcodeName(instruction).contains("_CLASS_") &&
           llvm::find_if(instruction.explicit_uses(), isSource) != &operand;
  }

  /// GlobalISel spells all floating-point constants so, and a prologue its alignment mask and
  /// the words of the 128-bit scratch descriptor.
  bool zeroExtendsByHabit(const llvm::MachineInstr &instruction) const {
    auto isDescriptor = [&](const llvm::MachineOperand &operand) {
      return operand.isReg() && operand.isDef() && widthOf(operand, function.getRegInfo()) == 128;
    };
    return function.getProperties().hasSelected() ||
           llvm::any_of(instruction.implicit_operands(), isDescriptor) ||
           instruction.getFlag(llvm::MachineInstr::FrameSetup);
  }
};

} // namespace

std::unique_ptr<Rule> checkImmediates(const llvm::MachineFunction &function) {
  return std::make_unique<Immediates>(function);
}

} // namespace lanefuzz
