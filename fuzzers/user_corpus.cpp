#include "fuzzers/user_corpus.h"

#include "core/assembly_guard.h"
#include "core/bitcode.h"
#include "core/case_file.h"
#include "core/error.h"
#include "core/files.h"
#include "core/flags.h"
#include "core/ir.h"
#include "fuzzers/programs/finishing.h"
#include "fuzzers/programs/intake.h"
#include "oracles/not_faults.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/IR/AutoUpgrade.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/SourceMgr.h>

namespace lanefuzz {
namespace {

/// Front ends name the CPU on each function, which would override the flags that mutants vary.
void moveCpuToFlags(llvm::Module &module, Case &program) {
  llvm::SmallVector<llvm::StringRef> features;
  for (llvm::Function &function : module) {
    llvm::StringRef cpu = function.getFnAttribute("target-cpu").getValueAsString();
    if (!cpu.empty())
      program.setFlag("mcpu", cpu);
    // The rest of what clang lists follows from the CPU.
    for (llvm::StringRef feature :
         llvm::split(function.getFnAttribute("target-features").getValueAsString(), ','))
      if ((feature.starts_with("+ptx") || feature == "+wavefrontsize64" || feature == "+cumode") &&
          !llvm::is_contained(features, feature))
        features.push_back(feature);
    function.removeFnAttr("target-cpu");
    function.removeFnAttr("target-features");
  }
  if (!features.empty())
    program.addFlags({"-mattr=" + llvm::join(features, ",")});
}

/// Unoptimized code keeps its variables in memory, where the mutator must leave them alone.
void promoteVariables(llvm::Module &module) {
  for (llvm::Function &function : module)
    function.removeFnAttr(llvm::Attribute::OptimizeNone);
  programs::runPasses(module, "sroa");
}

/// False if the program was written for another GPU and may need that one.
bool aimAtOneOf(llvm::ArrayRef<const Gpu *> gpus, Case &program, Random &random) {
  Target own = *program.target();
  if (llvm::is_contained(gpus, findGpu(own.cpu)))
    return true;
  auto fitting = llvm::to_vector(
      llvm::make_filter_range(gpus, [&](const Gpu *gpu) { return gpu->backend == own.backend; }));
  bool hasAssembly = llvm::StringRef(program.body).contains(" asm ");
  if (fitting.empty() || hasAssembly || (!own.cpu.empty() && usesOptionalIntrinsic(program)))
    return false;
  program.setFlag("mcpu", random.pick(fitting)->name);
  program.eraseFlag("mattr");
  return true;
}

bool isBitcode(const std::string &path) {
  llvm::file_magic magic;
  return !llvm::identify_magic(path, magic) && magic == llvm::file_magic::bitcode;
}

} // namespace

void UserModule::requireHarmless(const std::string &path) {
  if (!isBitcode(path))
    return;
  std::string bitcode = readFile(path);
  try {
    requireHarmlessBitcode(bitcode);
  } catch (const Error &error) {
    throw Error(path + ": " + error.what());
  }
}

UserModule::UserModule(const std::string &path, llvm::ArrayRef<std::string> llcFlags) {
  if (!isBitcode(path)) {
    flags = readCase(path, llcFlags);
    if (flags.language != Language::IR)
      throw Error(path + ": MIR has no functions to mutate as IR");
    try {
      module = parseModule(flags, context);
    } catch (const Error &error) {
      throw Error(path + ": " + error.what());
    }
    bytes = std::exchange(flags.body, {}).size();
  } else {
    llvm::SMDiagnostic diagnostic;
    module = llvm::getLazyIRFileModule(path, diagnostic, context);
    if (!module)
      throw Error(path + ": " + diagnostic.getMessage());
    llvm::UpgradeNVVMAnnotations(*module);
    flags.addFlags(parseExtraFlags(llcFlags).flags);
    if (llvm::sys::fs::file_size(path, bytes))
      bytes = 0;
  }
  if (!flags.flag("mtriple"))
    flags.setFlag("mtriple", module->getTargetTriple().str());
  if (!flags.target())
    throw Error(path + ": its triple is for neither AMDGPU nor NVPTX");
}

std::optional<Case> UserModule::takeFunction(llvm::ArrayRef<const Gpu *> gpus, Random &random) {
  for (unsigned attempt = 0; attempt < 8; ++attempt) {
    std::unique_ptr<llvm::Module> part = programs::extractOneFunction(*module, random);
    if (!part || llvm::verifyModule(*part))
      continue;
    Case program = flags;
    moveCpuToFlags(*part, program);
    if (!random.oneIn(4))
      promoteVariables(*part);
    program.body = printModule(*part);
    // Bitcode has not been through the reader of cases, which refuses such assembly.
    bool readsFiles =
        program.target()->backend == Backend::AMDGPU && assemblyMayReadFiles(program.body);
    if (!readsFiles && aimAtOneOf(gpus, program, random))
      return program;
  }
  return std::nullopt;
}

std::optional<Case> UserCorpus::next(llvm::ArrayRef<const Gpu *> gpus, Random &random) {
  // Reading this much takes about as long as one draw's mutant takes to judge.
  constexpr uint64_t bytesPerDraw = 16'000;
  if (drawsLeft == 0) {
    open.emplace(random.pick(files), llcFlags);
    drawsLeft = 4 + open->fileBytes() / bytesPerDraw;
  }
  // A module that throws is half read, so it gets no further draw.
  uint64_t left = std::exchange(drawsLeft, 0);
  std::optional<Case> program = open->takeFunction(gpus, random);
  drawsLeft = left - 1;
  return program;
}

} // namespace lanefuzz
