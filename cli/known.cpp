#include "store/known.h"

#include "cli/command.h"
#include "cli/compile_options.h"
#include "core/error.h"
#include "core/files.h"
#include "store/quoting.h"
#include "triage/baseline.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>

#include <filesystem>

namespace lanefuzz {
namespace {

llvm::StringRef standingOf(const KnownFault &fault, const Judgement &now) {
  switch (compareWithBaseline({fault.verdict.value_or(Verdict::Crash)}, now)) {
  case Baseline::Regression:
    return "fixed";
  case Baseline::Shared:
    return !fault.verdict ||
                   (now.verdict == fault.verdict && commentText(now.signature) == fault.symptom)
               ? "present"
               : "changed";
  default:
    return "unjudged";
  }
}

int replayKnown(Arguments &arguments) {
  std::string page;
  arguments.optional("--page", page, "Write a Markdown list of them here, and replay nothing");
  CompileOptions options(arguments);
  arguments.parse();

  std::string folder = knownFolder(options.known);
  if (!options.known.empty() && !llvm::sys::fs::is_directory(folder))
    throw Error(folder + ": not a folder");
  std::vector<KnownFault> faults = readKnownFaults(folder);
  if (!page.empty()) {
    std::error_code ignored;
    std::filesystem::path from = std::filesystem::absolute(page, ignored).parent_path();
    writeFile(page, knownFaultsPage(
                        faults, std::filesystem::proximate(folder, from, ignored).string() + "/"));
    return 0;
  }

  Checker checker(options.settings(), options.jobs);
  CheckSettings settings = checker.settings();
  settings.confirm = false;
  std::vector<Case> programs;
  programs.reserve(faults.size());
  for (const KnownFault &fault : faults)
    programs.push_back(fault.program);
  std::map<llvm::StringRef, size_t> counts;
  checker.checkAll(programs, settings, [&](size_t index, const Judgement &now) {
    llvm::StringRef standing = standingOf(faults[index], now);
    ++counts[standing];
    llvm::outs() << llvm::formatv("{0,-8}  {1}", standing, faults[index].name);
    if (standing == "changed" || standing == "unjudged")
      llvm::outs() << ": now " << name(now.verdict) << (now.signature.empty() ? "" : ": ")
                   << now.signature;
    llvm::outs() << "\n";
  });
  llvm::outs() << llvm::formatv("{0} present, {1} changed, {2} fixed, {3} unjudged\n",
                                counts["present"], counts["changed"], counts["fixed"],
                                counts["unjudged"]);
  return 0;
}

const Command command("known", "Replay the known faults and say which are fixed",
                      "  lanefuzz known --llc build/bin/llc\n"
                      "  lanefuzz known --known gpu-faults --page gpu-faults.md\n",
                      replayKnown);

} // namespace
} // namespace lanefuzz
