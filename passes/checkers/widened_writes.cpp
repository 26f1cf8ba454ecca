#include "passes/checkers/rule.h"
#include "passes/half_writes.h"
#include "passes/operands.h"

namespace lanefuzz {
namespace {

/// The object or stack slot that it accesses, or null.
const void *memoryOf(const llvm::MachineInstr &instruction) {
  return instruction.memoperands_empty()
             ? nullptr
             : instruction.memoperands().front()->getPointerInfo().V.getOpaqueValue();
}

/// A 16-bit write must not grow to 32 bits while the register's other half is live. The result is
/// well-formed code, so only a comparison with the function before the pass shows it.
class WidenedWrites : public Rule {
public:
  using Rule::Rule;

  bool begin() override {
    before = std::exchange(now, {});
    return true;
  }

  void visit(const llvm::MachineInstr &instruction) override {
    if (std::optional<Half> spared = liveHalfSparedBy(instruction)) {
      now.push_back({*spared, &instruction, instruction.getParent(), instruction.getPrevNode(),
                     instruction.getNextNode(), spared->writerBefore(instruction),
                     *spared->readerAfter(instruction), memoryOf(instruction)});
      return;
    }
    // LLVM reuses the memory of erased instructions, so to be sure the write must still stand
    // between the same two: the one that gave the half its value, and the one that needs it.
    for (const HalfWrite &write : before)
      if (write.became(instruction) && overwrites(instruction, write.spared) &&
          write.spared.writerBefore(instruction) == write.source &&
          write.spared.readerAfter(instruction) == write.reader)
        report(instruction, opcodeName(instruction) + " overwrites a live 16-bit half");
  }

private:
  /// The pointers are only compared, as the pass may have freed what they point to.
  struct HalfWrite {
    Half spared;
    const llvm::MachineInstr *writer;
    const llvm::MachineBasicBlock *block;
    const llvm::MachineInstr *previous, *next, *source, *reader;
    const void *memory;

    /// Whether `instruction` is the writer edited in place, or stands exactly where it stood.
    bool became(const llvm::MachineInstr &instruction) const {
      // When reloads are lowered, any may land in the memory of another.
      if (instruction.getParent() != block || memoryOf(instruction) != memory)
        return false;
      // A scheduler may put another instruction in the place of a writer that is still there.
      return &instruction == writer ||
             (instruction.getPrevNode() == previous && instruction.getNextNode() == next &&
              !llvm::is_contained(llvm::make_pointer_range(block->instrs()), writer));
    }
  };

  /// An instruction that also reads the half may be keeping it, as SDWA does.
  bool overwrites(const llvm::MachineInstr &instruction, const Half &half) const {
    auto covers = [&](const llvm::MachineOperand &def) {
      return def.isReg() && half.isNamedBy(def) && widthOf(def, registers) > 16;
    };
    auto names = [&](const llvm::MachineOperand &operand) { return half.isNamedBy(operand); };
    return llvm::any_of(instruction.defs(), covers) && llvm::none_of(instruction.all_uses(), names);
  }

  std::vector<HalfWrite> before, now;
};

} // namespace

std::unique_ptr<Rule> checkWidenedWrites(const llvm::MachineFunction &function) {
  return std::make_unique<WidenedWrites>(function);
}

} // namespace lanefuzz
