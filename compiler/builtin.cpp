#include "compiler/builtin.h"

#include "compiler/crash_report.h"
#include "compiler/llc_options.h"

#include <llvm/Analysis/RuntimeLibcallInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/CodeGen/MIRParser/MIRParser.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/OptBisect.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/PassInfo.h>
#include <llvm/PassRegistry.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Target/TargetLoweringObjectFile.h>

namespace lanefuzz {
namespace {

namespace codegen = llvm::codegen;

/// LLVM's default handler would exit at the first error.
struct PrintingHandler : llvm::DiagnosticHandler {
  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override {
    if (info.getSeverity() == llvm::DS_Remark)
      return true;
    llvm::DiagnosticPrinterRawOStream printer(llvm::errs());
    llvm::errs() << llvm::LLVMContext::getDiagnosticMessagePrefix(info.getSeverity()) << ": ";
    info.print(printer);
    llvm::errs() << "\n";
    return true;
  }
};

bool fail(const llvm::Twine &message) {
  llvm::errs() << "llc: error: " << message << "\n";
  return false;
}

/// One run of llc. Members are in the order that they must be made in.
class Job {
public:
  Job(const Case &program, LlcOptions options) : program(program), options(std::move(options)) {
    context.setDiagnosticHandler(std::make_unique<PrintingHandler>());
  }

  bool run(const Probes &probes, Compilation &result) {
    // LLVM's own bisector would count on from this process's last compile.
    if (program.flag("opt-bisect-limit") && !program.flag("opt-disable") &&
        llvm::getGlobalPassGate().isEnabled()) {
      bisector = static_cast<llvm::OptBisect &>(llvm::getGlobalPassGate());
      context.setOptPassGate(bisector);
    }
    if (!parse())
      return false;
    if (options.verifyIR && llvm::verifyModule(*module, &llvm::errs()))
      return fail("input module cannot be verified");
    codegen::setFunctionAttributes(cpu, features, *module);

    llvm::SmallString<0> output;
    llvm::raw_svector_ostream stream(output);
    auto passes = createProbedPassManager(probes, result.observations);
    const llvm::TargetOptions &target = machine->Options;
    passes->add(new llvm::TargetLibraryInfoWrapperPass(
        llvm::TargetLibraryInfoImpl(module->getTargetTriple(), target.VecLib)));
    passes->add(new llvm::RuntimeLibraryInfoWrapper(module->getTargetTriple(),
                                                    target.ExceptionModel, target.FloatABIType,
                                                    target.EABIVersion, "", target.VecLib));
    auto *info = new llvm::MachineModuleInfoWrapperPass(machine.get());
    if (!options.runPasses.empty()) {
      if (!addNamedPasses(*passes, info, stream))
        return false;
    } else if (machine->addPassesToEmitFile(*passes, stream, nullptr, codegen::getFileType(),
                                            !options.verifyIR, info)) {
      return fail("target does not support generation of this file type");
    }
    machine->getObjFileLowering()->Initialize(info->getMMI().getContext(), *machine);
    if (mirParser && mirParser->parseMachineFunctions(*module, info->getMMI()))
      return false;
    passes->run(*module);
    // The assembly streamer holds text back until it goes.
    passes.reset();
    result.output = output.str();
    return !context.getDiagHandlerPtr()->HasErrors;
  }

private:
  bool parse() {
    auto dataLayout = [&](llvm::StringRef triple, llvm::StringRef) -> std::optional<std::string> {
      machine = targetMachineFor(program, triple);
      return machine ? machine->createDataLayout().getStringRepresentation() : "";
    };
    auto buffer = llvm::MemoryBuffer::getMemBuffer(program.body, "<stdin>");
    if (program.language == Language::MIR) {
      mirParser = llvm::createMIRParser(std::move(buffer), context, [&](llvm::Function &function) {
        codegen::setFunctionAttributes(cpu, features, function);
      });
      module = mirParser ? mirParser->parseIRModule(dataLayout) : nullptr;
    } else {
      llvm::SMDiagnostic diagnostic;
      module = llvm::parseIR(*buffer, diagnostic, context, llvm::ParserCallbacks(dataLayout));
      if (!module)
        diagnostic.print("llc", llvm::errs(), /*ShowColors=*/false);
    }
    if (!module || !machine)
      return false;
    if (program.flag("mtriple"))
      module->setTargetTriple(llvm::Triple(llvm::Triple::normalize(*program.flag("mtriple"))));
    return true;
  }

  bool addNamedPasses(llvm::legacy::PassManager &passes, llvm::MachineModuleInfoWrapperPass *info,
                      llvm::raw_ostream &stream) {
    llvm::TargetPassConfig *config = machine->createPassConfig(passes);
    config->setDisableVerify(!options.verifyIR);
    passes.add(config);
    passes.add(info);
    if (!mirParser)
      return fail("run-pass is for .mir file only.");
    if (llvm::TargetPassConfig::hasLimitedCodeGenPipeline())
      return fail("run-pass cannot be used with " + config->getLimitedCodeGenPipelineReason());
    config->printAndVerify("");
    for (const std::string &name : options.runPasses) {
      if (name == "none")
        continue;
      const llvm::PassInfo *known = llvm::PassRegistry::getPassRegistry()->getPassInfo(name);
      if (!known || !known->getNormalCtor())
        return fail("run-pass " + name + " is not registered.");
      llvm::Pass *pass = known->createPass();
      std::string banner = "After " + pass->getPassName().str();
      config->addMachinePrePasses();
      passes.add(pass);
      config->addMachinePostPasses(banner);
    }
    config->setInitialized();
    passes.add(llvm::createPrintMIRPass(stream));
    passes.add(llvm::createFreeMachineFunctionPass());
    return true;
  }

  const Case &program;
  LlcOptions options;
  std::string cpu = codegen::getCPUStr();
  std::string features = codegen::getFeaturesStr();
  llvm::OptBisect bisector;
  llvm::LLVMContext context;
  std::shared_ptr<llvm::TargetMachine> machine;
  std::unique_ptr<llvm::MIRParser> mirParser;
  std::unique_ptr<llvm::Module> module;
};

} // namespace

Compilation compileBuiltin(const Case &program, const Probes &probes) {
  return runGuarded([&](Compilation &result) {
    std::optional<LlcOptions> options = applyFlags(program);
    return options && Job(program, std::move(*options)).run(probes, result);
  });
}

} // namespace lanefuzz
