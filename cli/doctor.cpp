#include "cli/command.h"
#include "cli/compile_options.h"
#include "compiler/tools.h"
#include "core/files.h"
#include "oracles/signature.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

namespace lanefuzz {
namespace {

void show(llvm::StringRef what, const std::string &found, llvm::StringRef remedy = "") {
  llvm::outs() << llvm::formatv("{0,-14}", what)
               << (found.empty() ? "missing: " + remedy.str() : found) << "\n";
}

int doctor(Arguments &arguments) {
  CompileOptions options(arguments);
  arguments.parse();
  CheckSettings settings = options.settings();
  const std::string &llc = settings.llc;

  show("built-in LLVM", llvmVersion(""));
  if (!llc.empty())
    show("llc", llc + " (" + llvmVersion(llc) + ")");
  if (!llc.empty()) {
    show("llvm-mc", toolBeside(llc, "llvm-mc"), "AMDGPU text is not assembled; build llvm-mc too");
    show("llvm-reduce", toolBeside(llc, "llvm-reduce"),
         "IR that the built-in LLVM cannot parse is not reduced; build llvm-reduce too");
  }
  for (llvm::StringRef tool : {"lit", "FileCheck"}) {
    std::string beside = toolBeside(llc, tool);
    show(tool, beside.empty() ? toolBeside("", tool) : beside,
         "lit tests are written without being run; install llvm-22-tools");
  }
  std::string ptxas = settings.ptxas;
  if (!ptxas.empty())
    ptxas += " (" + firstMatch(", V([0-9.]+)", runTool({ptxas, "--version"}).output).str() + ")";
  show("ptxas", ptxas,
       "PTX is not assembled; use scripts/run, `pip install nvidia-cuda-nvcc`, or give --ptxas");
  show("libFuzzer", "built in");
  llvm::ErrorOr<std::string> afl = llvm::sys::findProgramByName("afl-fuzz");
  show("afl-fuzz", afl ? *afl : "", "needed only for --engine afl; install afl++");
  std::string corpus = shippedPath("corpus");
  show("corpus", llvm::sys::fs::is_directory(corpus) ? corpus : "",
       "no starting programs or known faults; install lanefuzz again");
  return 0;
}

const Command command("doctor", "Say which tools were found, and how to get the others",
                      "  lanefuzz doctor --llc build/bin/llc", doctor);

} // namespace
} // namespace lanefuzz
