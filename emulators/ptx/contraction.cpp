#include "emulators/ptx/contraction.h"

#include "emulators/ptx/instructions.h"

namespace lanefuzz::ptx {
namespace {

/// How far back a product is looked for, which keeps parsing linear.
constexpr size_t reach = 64;

bool isFusable(const Instruction &instruction, llvm::StringRef name) {
  return instruction.definition && instruction.definition->name == name &&
         instruction.type.kind == Type::Float && !(instruction.modifiers & ~Ftz) &&
         !instruction.guard && instruction.operands.size() == 3 && instruction.firstListLength == 1;
}

bool mayWrite(const Instruction &instruction, const Operand &reg) {
  auto results = llvm::ArrayRef(instruction.operands).take_front(instruction.firstListLength);
  return reg.kind == Operand::Kind::Register && llvm::any_of(results, [&](const Operand &result) {
           return result.kind == reg.kind && result.index == reg.index;
         });
}

/// The `mul` that wrote `term`, if its factors are still in their registers.
const Instruction *findProduct(const Operand &term, llvm::ArrayRef<Instruction> before) {
  auto latest = llvm::reverse(before.take_back(reach));
  auto writer =
      llvm::find_if(latest, [&](const Instruction &each) { return mayWrite(each, term); });
  if (writer == latest.end() || !isFusable(*writer, "mul"))
    return nullptr;
  bool overwritten = std::any_of(latest.begin(), std::next(writer), [&](const Instruction &each) {
    return mayWrite(each, writer->operands[1]) || mayWrite(each, writer->operands[2]);
  });
  return overwritten ? nullptr : &*writer;
}

} // namespace

void contract(Instruction &sum, llvm::ArrayRef<Instruction> before) {
  bool subtracts = isFusable(sum, "sub");
  if (!subtracts && !isFusable(sum, "add"))
    return;
  for (unsigned side : {1, 2}) {
    const Instruction *product = findProduct(sum.operands[side], before);
    if (!product || product->mnemonic.substr(3) != sum.mnemonic.substr(3))
      continue;
    llvm::StringRef fused = !subtracts ? "fma.f32" : side == 1 ? "fma.minus.f32" : "fma.from.f32";
    sum.definition = sum.operation = decode(fused).definition;
    sum.operands = {sum.operands[0], product->operands[1], product->operands[2],
                    sum.operands[3 - side]};
    return;
  }
}

} // namespace lanefuzz::ptx
