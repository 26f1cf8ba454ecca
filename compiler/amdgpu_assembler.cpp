#include "compiler/amdgpu_assembler.h"

#include "compiler/crash_report.h"
#include "core/ir.h"

#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCObjectWriter.h>
#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/MC/MCParser/MCTargetAsmParser.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SourceMgr.h>

namespace lanefuzz {

Compilation assembleBuiltin(llvm::StringRef assembly, const Target &target) {
  return runGuarded([&](Compilation &result) {
    initializeTargets();
    llvm::Triple triple(llvm::Triple::normalize(target.triple));
    std::string problem;
    const llvm::Target &mc = *llvm::TargetRegistry::lookupTarget(triple, problem);
    llvm::MCTargetOptions options;
    std::unique_ptr<llvm::MCRegisterInfo> registers(mc.createMCRegInfo(triple));
    std::unique_ptr<llvm::MCAsmInfo> syntax(mc.createMCAsmInfo(*registers, triple, options));
    std::unique_ptr<llvm::MCInstrInfo> instructions(mc.createMCInstrInfo());
    std::unique_ptr<llvm::MCSubtargetInfo> subtarget(
        mc.createMCSubtargetInfo(triple, target.cpu, target.features));

    llvm::SourceMgr sources;
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(assembly, "<stdin>"), {});
    llvm::MCContext context(triple, syntax.get(), registers.get(), subtarget.get(), &sources,
                            &options);
    std::unique_ptr<llvm::MCObjectFileInfo> sections(mc.createMCObjectFileInfo(context, false));
    context.setObjectFileInfo(sections.get());

    llvm::SmallString<0> object;
    llvm::raw_svector_ostream stream(object);
    std::unique_ptr<llvm::MCAsmBackend> backend(
        mc.createMCAsmBackend(*subtarget, *registers, options));
    std::unique_ptr<llvm::MCObjectWriter> writer = backend->createObjectWriter(stream);
    std::unique_ptr<llvm::MCStreamer> streamer(mc.createMCObjectStreamer(
        triple, context, std::move(backend), std::move(writer),
        std::unique_ptr<llvm::MCCodeEmitter>(mc.createMCCodeEmitter(*instructions, context)),
        *subtarget));
    std::unique_ptr<llvm::MCAsmParser> parser(
        llvm::createMCAsmParser(sources, context, *streamer, *syntax));
    std::unique_ptr<llvm::MCTargetAsmParser> targetParser(
        mc.createMCAsmParser(*subtarget, *parser, *instructions, options));
    parser->setTargetParser(*targetParser);
    bool failed = parser->Run(/*NoInitialTextSection=*/false);
    result.output = object.str();
    return !failed;
  });
}

std::vector<std::string> assemblerFlags(const Target &target) {
  std::vector<std::string> flags = {"-triple=" + target.triple, "-filetype=obj"};
  if (!target.cpu.empty())
    flags.push_back("-mcpu=" + target.cpu);
  if (!target.features.empty())
    flags.push_back("-mattr=" + target.features);
  return flags;
}

} // namespace lanefuzz
