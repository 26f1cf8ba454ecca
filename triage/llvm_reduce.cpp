#include "triage/llvm_reduce.h"

#include "compiler/tools.h"
#include "core/files.h"
#include "store/finding.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>

namespace lanefuzz {
namespace {

/// Its arguments are a folder, `lanefuzz`, the llc, ptxas or nothing, and the candidate. Text from
/// the case reaches it only through files.
constexpr llvm::StringRef testScript = R"(#!/bin/sh
cat "$1/run-line" "$5" | "$2" check - --json --llc "$3" ${4:+--ptxas "$4"} | grep -qFf "$1/wanted"
)";

constexpr double mostCpuSeconds = 3600;

} // namespace

std::optional<Case> runLlvmReduce(const Judged &finding, const CheckSettings &settings) {
  std::string tool = settings.llc.empty() ? "" : toolBeside(settings.llc, "llvm-reduce");
  if (tool.empty())
    return std::nullopt;
  ScratchFolder folder;
  writeFile(folder / "test.sh", testScript);
  writeFile(folder / "run-line", Case{Language::IR, finding.program.flags}.text());
  writeFile(folder / "wanted", llvm::formatv("{0}\n", jsonText(finding.judgement.signature)).str());
  writeFile(folder / "input.ll", finding.program.body);

  // The pass skipped is the one that leaves null pointers behind.
  std::vector<std::string> arguments = {tool,
                                        folder / "input.ll",
                                        "-o",
                                        folder / "output.ll",
                                        "--skip-delta-passes=operands-zero",
                                        "--test=/bin/sh"};
  for (const std::string &word :
       {folder / "test.sh", folder.path(), llvm::sys::fs::getMainExecutable(nullptr, nullptr),
        settings.llc, settings.ptxas})
    arguments.insert(arguments.end(), {"--test-arg", word});
  runTool(arguments, "", mostCpuSeconds);
  if (!llvm::sys::fs::exists(folder / "output.ll"))
    return std::nullopt;
  return Case{Language::IR, finding.program.flags, readFile(folder / "output.ll")};
}

} // namespace lanefuzz
