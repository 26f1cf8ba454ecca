#include "cli/compile_options.h"

#include "compiler/tools.h"
#include "core/error.h"
#include "core/flags.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Threading.h>
#include <llvm/Support/raw_ostream.h>

namespace lanefuzz {
namespace {

constexpr unsigned oldestLlvm = 19;
constexpr unsigned mostJobs = 1024;

Oracles parseOracles(llvm::ArrayRef<std::string> names) {
  if (names.empty())
    return {};
  Oracles chosen{false, false, false, false};
  for (llvm::StringRef name : names) {
    if (name == "verifier")
      chosen.verifier = true;
    else if (name == "checkers")
      chosen.checkers = true;
    else if (name == "assembler")
      chosen.assembler = true;
    else if (name == "execute")
      chosen.execute = true;
    else if (name != "none")
      throw Error("unknown oracle '" + name +
                  "': give verifier, checkers, assembler, execute or none");
  }
  return chosen;
}

std::string findLlc(const std::string &nameOrPath) {
  std::string path = findProgram(nameOrPath);
  std::string version = llvmVersion(path);
  unsigned major = 0;
  llvm::StringRef(version).consumeInteger(10, major);
  if (major < oldestLlvm)
    throw Error(nameOrPath + " is LLVM " + version + "; lanefuzz needs 19 or later");
  // Given lli or opt by mistake, every case would be invalid.
  auto emits = [&](const char *triple, llvm::StringRef directive) {
    return llvm::StringRef(runTool({path, triple, "-o", "-"}).output).contains(directive);
  };
  if (!emits("-mtriple=nvptx64", ".target sm_") &&
      !emits("-mtriple=amdgcn-amd-amdhsa", ".amdgcn_target"))
    throw Error(nameOrPath + " is not an llc with the AMDGPU or NVPTX back end");
  return path;
}

} // namespace

CompileOptions::CompileOptions(Arguments &arguments)
    : jobs(llvm::hardware_concurrency().compute_thread_count()) {
  arguments.repeated("--llc", llcs, "Judge with this llc (19 or later), not the built-in LLVM");
  arguments.optional("--baseline", baseline, "Keep only findings that this llc does not have");
  arguments.optional("--known", known, "A folder of known faults, in place of the shipped one");
  arguments.optional("--ptxas", ptxas, "The ptxas to use");
  arguments.repeated("--oracles", oracles,
                     "Some of verifier,checkers,assembler,execute (default: all)",
                     /*commas=*/true);
  arguments.optional("--plant", plant, "Put a fixed fault back into the built-in LLVM");
  arguments.optional("--timeout", timeout,
                     "CPU-seconds before a compile of a small case is a hang");
  arguments.optional("-j,--jobs", jobs, "How many cores to use");
  arguments.trailing(llcFlags);
}

CheckSettings CompileOptions::settings(bool severalLlcs) {
  if (llcs.size() > 1 && !severalLlcs)
    throw Error("only triage takes more than one --llc");
  if (jobs == 0 || jobs > mostJobs)
    throw Error("--jobs must be from 1 to " + llvm::Twine(mostJobs));
  if (!(timeout > 0))
    throw Error("--timeout must be more than 0");
  if (!plant.empty() && !llvm::is_contained(plantNames(), plant))
    throw Error("unknown plant '" + plant + "': give one of " + llvm::join(plantNames(), ", "));
  if (!plant.empty() && !llcs.empty())
    throw Error("--plant needs the built-in LLVM, so it does not go with --llc");
  llcFlags = parseExtraFlags(llcFlags).flags;
  for (std::string &llc : llcs)
    llc = findLlc(llc);
  if (!baseline.empty())
    baseline = findLlc(baseline);

  CheckSettings chosen{llcs.empty() ? "" : llcs.front(),
                       ptxas.empty() ? findPtxas() : findProgram(ptxas), parseOracles(oracles),
                       plant, timeout};
  if (!ptxas.empty() &&
      !llvm::StringRef(runTool({chosen.ptxas, "--version"}).output).contains("Ptx"))
    throw Error(ptxas + " is not ptxas");
  if (chosen.ptxas.empty() && chosen.oracles.assembler)
    llvm::errs()
        << "lanefuzz: ptxas was not found, so PTX is not assembled; see `lanefuzz doctor`\n";
  return chosen;
}

} // namespace lanefuzz
