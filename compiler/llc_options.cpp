#include "compiler/llc_options.h"

#include "compiler/builtin.h"
#include "core/ir.h"

#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/InitializePasses.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/PassRegistry.h>
#include <llvm/Support/CommandLine.h>

#include <map>

namespace lanefuzz {
namespace {

namespace cl = llvm::cl;
namespace codegen = llvm::codegen;

/// llc's own options are not in LLVM's libraries.
struct DeclaredOptions {
  codegen::RegisterCodeGenFlags shared;
  cl::opt<char> level{"O", cl::Prefix, cl::init('2')};
  cl::opt<std::string> triple{"mtriple"};
  cl::list<std::string> runPasses{"run-pass", cl::CommaSeparated};
  cl::opt<bool> disableVerify{"disable-verify"};
  cl::opt<bool> verboseAssembly{"asm-verbose", cl::init(true)};
  cl::opt<bool> showEncoding{"show-mc-encoding"};
};

DeclaredOptions &declaredOptions() {
  static DeclaredOptions options;
  return options;
}

void initializePasses() {
  initializeTargets();
  llvm::PassRegistry &registry = *llvm::PassRegistry::getPassRegistry();
  llvm::initializeCore(registry);
  llvm::initializeCodeGen(registry);
  llvm::initializeScalarOpts(registry);
  llvm::initializeVectorization(registry);
  llvm::initializeTransformUtils(registry);
}

/// They reset, and a target machine serves any value of them.
constexpr llvm::StringRef perCompileFlags[] = {"O",           "filetype",
                                               "global-isel", "global-isel-abort",
                                               "run-pass",    "start-before",
                                               "start-after", "stop-before",
                                               "stop-after",  "verify-machineinstrs",
                                               "simplify-mir"};

/// They reset too. Others may not: `-sgpr-regalloc` and `-opt-bisect-limit` stick, silently.
constexpr llvm::StringRef perMachineFlags[] = {"mtriple",
                                               "march",
                                               "mcpu",
                                               "mattr",
                                               "fp-contract",
                                               "denormal-fp-math",
                                               "denormal-fp-math-f32",
                                               "frame-pointer",
                                               "show-mc-encoding",
                                               "new-reg-bank-select",
                                               "nvptx-short-ptr"};

struct KeptMachine {
  std::shared_ptr<llvm::TargetMachine> machine;
  /// A compile changes them.
  llvm::TargetOptions options;
};

} // namespace

bool flagsReset(const Case &program) {
  return llvm::all_of(program.flags, [](llvm::StringRef flag) {
    return llvm::is_contained(perCompileFlags, flagName(flag)) ||
           llvm::is_contained(perMachineFlags, flagName(flag));
  });
}

bool builtinTakes(const Case &program) {
  declaredOptions();
  return llvm::all_of(program.flags, [](llvm::StringRef flag) {
    return cl::getRegisteredOptions().contains(flagName(flag));
  });
}

bool isPassName(llvm::StringRef name) {
  initializePasses();
  return llvm::PassRegistry::getPassRegistry()->getPassInfo(name);
}

std::optional<LlcOptions> applyFlags(const Case &program) {
  initializePasses();
  DeclaredOptions &declared = declaredOptions();
  std::vector<const char *> argv = {"llc"};
  for (const std::string &flag : program.flags)
    argv.push_back(flag.c_str());
  cl::ResetAllOptionOccurrences();
  if (!cl::ParseCommandLineOptions(argv.size(), argv.data(), "", &llvm::errs()))
    return std::nullopt;
  if (!llvm::CodeGenOpt::parseLevel(declared.level)) {
    llvm::errs() << "llc: error: invalid optimization level.\n";
    return std::nullopt;
  }
  return LlcOptions{{declared.runPasses.begin(), declared.runPasses.end()},
                    !declared.disableVerify};
}

std::shared_ptr<llvm::TargetMachine> targetMachineFor(const Case &program,
                                                      llvm::StringRef tripleInModule) {
  DeclaredOptions &declared = declaredOptions();
  llvm::CodeGenOptLevel level = *llvm::CodeGenOpt::parseLevel(declared.level);
  llvm::Triple triple(declared.triple.empty() ? tripleInModule.str()
                                              : llvm::Triple::normalize(declared.triple));

  // Building an AMDGPU subtarget costs as much as compiling a small function, so machines are kept.
  static std::map<std::string, KeptMachine> kept;
  std::string key = triple.str();
  for (const std::string &flag : program.flags)
    if (!llvm::is_contained(perCompileFlags, flagName(flag)))
      key += " " + flag;
  if (auto found = kept.find(key); found != kept.end()) {
    found->second.machine->Options = found->second.options;
    found->second.machine->setOptLevel(level);
    return found->second.machine;
  }

  std::string problem;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(codegen::getMArch(), triple, problem);
  if (!target) {
    llvm::errs() << "llc: error: " << problem << "\n";
    return nullptr;
  }
  llvm::TargetOptions options = codegen::InitTargetOptionsFromCodeGenFlags(triple);
  options.MCOptions.AsmVerbose = declared.verboseAssembly;
  options.MCOptions.ShowMCEncoding = declared.showEncoding;
  options.MCOptions.PreserveAsmComments = true;
  options.MCOptions.MCUseDwarfDirectory = llvm::MCTargetOptions::DefaultDwarfDirectory;
  uint64_t printedBefore = llvm::errs().tell();
  std::shared_ptr<llvm::TargetMachine> machine(target->createTargetMachine(
      triple, codegen::getCPUStr(), codegen::getFeaturesStr(), options,
      codegen::getExplicitRelocModel(), codegen::getExplicitCodeModel(), level));
  // A warning about an unknown CPU must come every time. NVPTX numbers call sites per machine.
  if (triple.isAMDGCN() && llvm::errs().tell() == printedBefore)
    kept[key] = {machine, machine->Options};
  return machine;
}

} // namespace lanefuzz
