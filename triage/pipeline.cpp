#include "triage/pipeline.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {

std::vector<PassRun> parsePipeline(llvm::StringRef log) {
  std::vector<PassRun> runs;
  for (llvm::StringRef line : llvm::split(log, '\n')) {
    llvm::StringRef banner = line;
    bool isMachinePass = banner.consume_front("# ");
    banner.consume_front("; ");
    if (banner.consume_front("*** IR Dump Before ")) {
      auto [title, argument] = banner.split(" ***").first.rsplit(" (");
      runs.push_back({title.str(), argument.rtrim(')').str(), isMachinePass});
    } else if (!runs.empty() && !runs.back().isMachinePass) {
      runs.back().input += line.str() + "\n";
    }
  }
  return runs;
}

std::vector<PassRun> tracePipeline(const Case &program, Checker &checker) {
  // Every pass prints the whole program, which is too much for one that did not reduce.
  constexpr size_t largest = 20'000;
  if (program.body.size() > largest)
    return {};
  Case traced = program;
  traced.setFlag("print-before-all");
  traced.setFlag("print-module-scope");
  return parsePipeline(checker.compile(traced).log);
}

} // namespace lanefuzz
