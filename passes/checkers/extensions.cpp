#include "passes/checkers/rule.h"
#include "passes/operands.h"

namespace lanefuzz {
namespace {

/// A 64-bit constant keeps its high half when a pass moves it or folds it into a use. Only values
/// whose sign extension and zero extension from 32 bits differ are followed.
class Extensions : public Rule {
public:
  using Rule::Rule;

  bool begin() override {
    before.swap(now);
    now.clear();
    return registers.isSSA();
  }

  void visit(const llvm::MachineInstr &instruction) override {
    if (instruction.isPreISelOpcode())
      return;
    llvm::SmallVector<int64_t, 2> values;
    for (const llvm::MachineOperand &operand : instruction.explicit_uses())
      if (std::optional<int64_t> value = wideConstant(operand); value && isAmbiguous(*value))
        values.push_back(*value);
    if (values.empty())
      return;
    Reader reader = readerOf(instruction);
    // A value that has only now come into view replaces none.
    if (auto earlier = before.find(reader); earlier != before.end())
      for (int64_t value : values)
        if (llvm::is_contained(earlier->second, otherExtension(value)) &&
            !llvm::is_contained(earlier->second, value) &&
            !llvm::is_contained(values, otherExtension(value)))
          report(instruction, llvm::Twine("a 64-bit constant is ") + (value < 0 ? "sign" : "zero") +
                                  "-extended from its low half");
    now[reader] = std::move(values);
  }

private:
  /// An instruction's identity across a pass: the virtual register that it defines or, failing
  /// that, its address and opcode.
  using Reader = std::pair<const llvm::MachineInstr *, unsigned>;

  static Reader readerOf(const llvm::MachineInstr &instruction) {
    const llvm::MachineOperand &first = instruction.getOperand(0);
    if (first.isReg() && first.isDef() && first.getReg().isVirtual())
      return {nullptr, first.getReg().id()};
    return {&instruction, instruction.getOpcode()};
  }

  static bool isAmbiguous(int64_t value) {
    return llvm::isInt<32>(value) != llvm::isUInt<32>(value);
  }
  static int64_t otherExtension(int64_t value) { return value ^ (int64_t{-1} << 32); }

  std::optional<int64_t> wideConstant(const llvm::MachineOperand &operand) const {
    if (operand.isImm() && isAmbiguous(operand.getImm()) && isWide(operand))
      return operand.getImm();
    if (operand.isReg() && operand.getReg().isVirtual() && widthOf(operand, registers) == 64)
      return constantIn(operand, registers);
    return std::nullopt;
  }

  bool isWide(const llvm::MachineOperand &immediate) const {
    const llvm::MachineInstr &instruction = *immediate.getParent();
    if (instruction.isMoveImmediate() && instruction.getOperand(0).isReg())
      return widthOf(instruction.getOperand(0), registers) == 64;
    // A packed instruction takes one 32-bit immediate for both halves.
    return slotWidth(instruction, immediate.getOperandNo()) == 64 &&
           !opcodeName(instruction).starts_with("V_PK_");
  }

  llvm::DenseMap<Reader, llvm::SmallVector<int64_t, 2>> before, now;
};

} // namespace

std::unique_ptr<Rule> checkExtensions(const llvm::MachineFunction &function) {
  return std::make_unique<Extensions>(function);
}

} // namespace lanefuzz
