#include "compiler/x86_breakpoints.h"

#include "core/error.h"

#include <llvm-c/Target.h>
#include <llvm/ADT/BitVector.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInstrAnalysis.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>

#include <cstring>
#include <sys/mman.h>
#include <ucontext.h>

namespace lanefuzz::x86 {
namespace {

greg_t &instructionPointer(void *context) {
  return static_cast<ucontext_t *>(context)->uc_mcontext.gregs[REG_RIP];
}

} // namespace

std::vector<uint8_t *> findBasicBlocks(llvm::MutableArrayRef<uint8_t> code) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86Disassembler();
  llvm::Triple triple("x86_64-unknown-linux-gnu");
  std::string problem;
  const llvm::Target &mc = *llvm::TargetRegistry::lookupTarget(triple, problem);
  std::unique_ptr<llvm::MCRegisterInfo> registers(mc.createMCRegInfo(triple));
  std::unique_ptr<llvm::MCAsmInfo> syntax(mc.createMCAsmInfo(*registers, triple, {}));
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget(mc.createMCSubtargetInfo(triple, "", ""));
  std::unique_ptr<llvm::MCInstrInfo> instructions(mc.createMCInstrInfo());
  std::unique_ptr<llvm::MCInstrAnalysis> analysis(mc.createMCInstrAnalysis(instructions.get()));
  llvm::MCContext context(triple, syntax.get(), registers.get(), subtarget.get());
  std::unique_ptr<llvm::MCDisassembler> decoder(mc.createMCDisassembler(*subtarget, context));

  llvm::BitVector isInstruction(code.size());
  llvm::BitVector startsBlock(code.size());
  bool previousEnded = true;
  for (uint64_t offset = 0, size = 0; offset < code.size(); offset += std::max<uint64_t>(size, 1)) {
    llvm::MCInst instruction;
    if (!decoder->getInstruction(instruction, size, code.drop_front(offset), offset,
                                 llvm::nulls()) ||
        code[offset] == breakpoint) {
      previousEnded = true;
      continue;
    }
    isInstruction.set(offset);
    if (instructions->getName(instruction.getOpcode()).starts_with("NOOP"))
      continue;
    if (previousEnded)
      startsBlock.set(offset);
    previousEnded = analysis->isBranch(instruction) || analysis->isReturn(instruction);
    uint64_t target = 0;
    if (analysis->evaluateBranch(instruction, offset, size, target) && target < code.size())
      startsBlock.set(target);
  }
  startsBlock &= isInstruction;

  std::vector<uint8_t *> blocks;
  for (unsigned offset : startsBlock.set_bits())
    blocks.push_back(&code[offset]);
  return blocks;
}

void makeWritable(llvm::MutableArrayRef<uint8_t> code) {
  if (mprotect(code.data(), code.size(), PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
    throw Error(llvm::Twine("coverage needs writable code, which this system forbids: ") +
                std::strerror(errno));
}

uint8_t *trapAddress(void *context) {
  return reinterpret_cast<uint8_t *>(instructionPointer(context)) - 1;
}

void resumeAt(void *context, const uint8_t *address) {
  instructionPointer(context) = reinterpret_cast<greg_t>(address);
}

} // namespace lanefuzz::x86
