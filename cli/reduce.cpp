#include "triage/reduce.h"

#include "cli/command.h"
#include "cli/compile_options.h"
#include "cli/first_finding.h"
#include "core/error.h"
#include "core/files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>

namespace lanefuzz {
namespace {

int reduceFile(Arguments &arguments) {
  std::string file, output = "-";
  arguments.required("file", file, "An .ll, .bc or .mir file with a finding");
  arguments.optional("-o,--output", output, "Where the reduced case goes");
  CompileOptions options(arguments);
  arguments.parse();

  Checker checker(options.settings(), options.jobs);
  Judged finding = firstFinding(file, options.llcFlags, checker);
  if (!isFinding(finding.judgement.verdict))
    throw Error(file + ": nothing to reduce, since its verdict is " +
                name(finding.judgement.verdict) +
                (finding.judgement.message.empty() ? "" : ": " + finding.judgement.message));

  auto save = [&](const Case &program) {
    writeFile(output, withRevealingFlags({program, finding.judgement}).text());
  };
  // However this process ends, the best case so far is in the file.
  ReduceOptions reducing{.patient = true};
  if (output != "-" && (!llvm::sys::fs::exists(output) || llvm::sys::fs::is_regular_file(output))) {
    save(finding.program);
    reducing.improved = save;
  }
  Reduced reduced = reduce(finding, checker, reducing);
  settleHang(reduced, checker, reducing.patient);
  save(reduced.program);

  auto linesOf = [](const Case &program) {
    return llvm::StringRef(program.body).trim().count('\n') + 1;
  };
  llvm::errs() << llvm::formatv("{0}: {1}: {2} lines to {3} in {4} attempts\n",
                                name(reduced.judgement.verdict), reduced.judgement.signature,
                                linesOf(finding.program), linesOf(reduced.program),
                                reduced.attempts);
  return 0;
}

const Command command("reduce", "Shrink a case to the smallest with the same cause",
                      "  lanefuzz reduce dump.ll -o small.ll -- -mtriple=amdgcn -mcpu=gfx942\n"
                      "  lanefuzz reduce crash.mir -o small.mir --llc build/bin/llc\n",
                      reduceFile);

} // namespace
} // namespace lanefuzz
