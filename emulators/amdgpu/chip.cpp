#include "emulators/amdgpu/chip.h"

#include "core/ir.h"
#include "emulators/amdgpu/stop.h"

#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/TargetParser/TargetParser.h>

#include <map>

namespace lanefuzz::amdgpu {

struct Chip::Disassembler {
  Disassembler(llvm::StringRef cpu, llvm::StringRef features) {
    initializeTargets();
    llvm::Triple triple(defaultTriple(Backend::AMDGPU));
    std::string error;
    const llvm::Target *target = llvm::TargetRegistry::lookupTarget(triple, error);
    registers.reset(target->createMCRegInfo(triple));
    syntax.reset(target->createMCAsmInfo(*registers, triple, options));
    instructions.reset(target->createMCInstrInfo());
    subtarget.reset(target->createMCSubtargetInfo(triple, cpu, features));
    context =
        std::make_unique<llvm::MCContext>(triple, syntax.get(), registers.get(), subtarget.get());
    decoder.reset(target->createMCDisassembler(*subtarget, *context));
    printer.reset(target->createMCInstPrinter(triple, 0, *syntax, *instructions, *registers));
  }

  llvm::MCTargetOptions options;
  std::unique_ptr<llvm::MCRegisterInfo> registers;
  std::unique_ptr<llvm::MCAsmInfo> syntax;
  std::unique_ptr<llvm::MCInstrInfo> instructions;
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget;
  std::unique_ptr<llvm::MCContext> context;
  std::unique_ptr<llvm::MCDisassembler> decoder;
  std::unique_ptr<llvm::MCInstPrinter> printer;
};

bool Chip::isModelled(llvm::StringRef cpu) {
  llvm::AMDGPU::IsaVersion version = llvm::AMDGPU::getIsaVersion(cpu);
  return version.Major >= 9 && (version.Major < 12 || (version.Major == 12 && version.Minor == 0));
}

Chip::Chip(const Target &target) : generation(llvm::AMDGPU::getIsaVersion(target.cpu).Major) {
  if (!isModelled(target.cpu))
    unmodelled("CPU " + (target.cpu.empty() ? "generic" : target.cpu));
  waveSize = target.waveSize();

  // The hardware knows one meaning for an encoding, whether or not the compiler used true16.
  std::string features = "+wavefrontsize" + std::to_string(waveSize);
  if (generation >= 11)
    features += ",+real-true16";
  disassembler = std::make_unique<Disassembler>(target.cpu, features);

  auto has = [&](llvm::StringRef name) {
    return disassembler->subtarget->checkFeatures(("+" + name).str());
  };
  architectedScratch = has("architected-flat-scratch");
  flatStack = architectedScratch || target.feature("enable-flat-scratch").value_or(false);
  packedIds = has("packed-tid");
  shortLoadsClear = has("sramecc-support") && target.feature("sramecc").value_or(true);
  atomicAddFlushes = !has("memory-atomic-fadd-f32-denormal-support");
  calleeSavesAgprs = has("gfx90a-insts");
  ldsGranule = has("gfx950-insts") ? 1280 : 512;
}

Chip::~Chip() = default;

const Chip &Chip::get(const Target &target) {
  thread_local std::map<std::pair<std::string, std::string>, std::unique_ptr<Chip>> chips;
  std::unique_ptr<Chip> &chip = chips[{target.cpu, target.features}];
  if (!chip)
    chip.reset(new Chip(target));
  return *chip;
}

unsigned Chip::disassemble(llvm::ArrayRef<uint8_t> bytes, std::string &text) const {
  llvm::MCInst instruction;
  uint64_t size = 0;
  if (disassembler->decoder->getInstruction(instruction, size, bytes, 0, llvm::nulls()) !=
      llvm::MCDisassembler::Success)
    return 0;
  llvm::raw_string_ostream stream(text);
  disassembler->printer->printInst(&instruction, 0, "", *disassembler->subtarget, stream);
  return size;
}

} // namespace lanefuzz::amdgpu
