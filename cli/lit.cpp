#include "triage/lit.h"

#include "cli/command.h"
#include "cli/compile_options.h"
#include "cli/first_finding.h"
#include "core/error.h"
#include "core/files.h"
#include "triage/blame.h"

namespace lanefuzz {
namespace {

int writeLitTest(Arguments &arguments) {
  std::string file, output = "-";
  bool runPass = false;
  arguments.required("file", file, "An .ll or .mir file; reduce it first");
  arguments.optional("-o,--output", output, "Where the test goes");
  arguments.optional("--run-pass", runPass, "Cut an MIR test that runs only the pass at fault");
  CompileOptions options(arguments);
  arguments.parse();

  Checker checker(options.settings(), options.jobs);
  Judged judged = firstFinding(file, options.llcFlags, checker);
  Verdict verdict = judged.judgement.verdict;
  if (verdict == Verdict::Invalid || verdict == Verdict::Unsupported)
    throw Error(file + ": " + name(verdict) + ": " + judged.judgement.message);
  if (llvm::StringRef(judged.program.body).starts_with("BC"))
    throw Error(file + ": a test needs text, and only its own LLVM can read this bitcode");

  Blame blamed;
  if (isFinding(verdict) && (runPass || !checker.settings().plant.empty()))
    blamed = blame(judged, checker);
  if (runPass) {
    std::optional<Judged> cut = cutToPass(judged, blamed.pass, checker);
    if (!cut)
      throw Error(file + ": no one machine pass shows a fault in it");
    judged = *cut;
  }
  LitTest test = makeLitTest(judged, checker, blamed.plant);
  writeFile(output, test.text);
  if (test.trouble.empty())
    return 0;
  llvm::errs() << "lanefuzz: check the test before you use it: " << test.trouble << "\n";
  return 1;
}

const Command
    command("lit", "Write a lit test for a case",
            "  lanefuzz lit small.ll -o llvm/test/CodeGen/AMDGPU/fold-imm.ll\n"
            "  lanefuzz lit small.ll --run-pass -o fold-imm.mir\n"
            "\nExit status: 1 if lit did not confirm the test; 2 for a wrong call or input.",
            writeLitTest);

} // namespace
} // namespace lanefuzz
