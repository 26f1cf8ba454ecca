#include "cli/command.h"
#include "cli/compile_options.h"
#include "core/case_file.h"
#include "core/error.h"
#include "oracles/signature.h"
#include "triage/intake.h"
#include "triage/page/emitted_code.h"
#include "triage/page/page.h"
#include "triage/pile.h"
#include "triage/summary.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace lanefuzz {
namespace {

namespace fs = llvm::sys::fs;

/// The files to read for a path: cases, and what AFL++ and libFuzzer leave. Of a campaign, its
/// findings and pending cases; of the one being written, nothing, since it has them already.
void collect(const std::string &path, const Campaign &out, std::vector<std::string> &files) {
  if (!fs::is_directory(path))
    return files.push_back(path);
  if (fs::equivalent(path, out.path()))
    return;
  if (fs::exists(path + "/format") && fs::exists(path + "/findings")) {
    for (const Finding &finding : Campaign::openExisting(path).findings())
      files.push_back(finding.caseFile("reduced"));
    for (const std::string &name : namesIn(path + "/pending"))
      files.push_back(path + "/pending/" + name);
    return;
  }
  for (const std::string &name : namesIn(path)) {
    std::string entry = path + "/" + name;
    if (fs::is_directory(entry) ? !fs::is_symlink_file(entry)
                                : matches("\\.(ll|bc|mir)$|^(id[:_]|(crash|timeout|oom)-|"
                                          "clusterfuzz-testcase)",
                                          name))
      collect(entry, out, files);
  }
}

/// Judges the files, a batch at a time, and offers those with a finding. Returns the verdicts'
/// counts.
std::map<Verdict, size_t> judgeFiles(llvm::ArrayRef<std::string> files,
                                     llvm::ArrayRef<std::string> llcFlags, Checker &checker,
                                     Intake &intake) {
  std::map<Verdict, size_t> counts;
  auto refuse = [&](llvm::StringRef file, llvm::StringRef reason) {
    llvm::errs() << "lanefuzz: " << file << ": " << reason << "\n";
    ++counts[Verdict::Invalid];
  };
  // Triage checks each case again, which is a hang's second try.
  CheckSettings settings = checker.settings();
  settings.confirm = false;
  while (!files.empty()) {
    std::vector<Case> programs;
    std::vector<llvm::StringRef> sources;
    for (; !files.empty() && programs.size() < 8 * checker.jobs(); files = files.drop_front()) {
      try {
        for (Run &run : readRuns(files.front(), llcFlags)) {
          if (!run.skipReason.empty())
            continue;
          programs.push_back(std::move(run.program));
          sources.emplace_back(files.front());
        }
      } catch (const Error &error) {
        refuse(files.front(), error.what());
      }
    }
    checker.checkAll(programs, settings, [&](size_t index, const Judgement &judgement) {
      if (judgement.verdict == Verdict::Invalid)
        return refuse(sources[index], judgement.message);
      ++counts[judgement.verdict];
      if (isFinding(judgement.verdict))
        intake.offer(programs[index], judgement);
    });
  }
  return counts;
}

int triage(Arguments &arguments) {
  std::vector<std::string> paths;
  std::string out;
  arguments.required("paths", paths, "Cases, AFL++ or libFuzzer crash files, folders or campaigns");
  arguments.required("--out", out, "The campaign folder to make or add to");
  CompileOptions options(arguments);
  arguments.parse();

  Checker checker(options.settings(/*severalLlcs=*/true), options.jobs);
  for (const std::string &path : paths)
    if (path != "-" && !fs::exists(path))
      throw Error(path + ": no such file or folder");
  Campaign campaign(out);
  std::vector<std::string> files;
  for (const std::string &path : paths)
    collect(path, campaign, files);

  IntakeSettings settings{.baseline = options.baseline, .known = options.known, .exhaustive = true};
  if (!options.llcs.empty())
    settings.otherLlcs.assign(options.llcs.begin() + 1, options.llcs.end());
  Intake intake(campaign, checker, settings);
  intake.review();
  std::map<Verdict, size_t> counts = judgeFiles(files, options.llcFlags, checker, intake);
  std::vector<std::string> tally;
  tally.reserve(counts.size());
  for (auto [verdict, count] : counts)
    tally.push_back(std::to_string(count) + " " + name(verdict).str());
  if (!tally.empty())
    llvm::outs() << "Judged: " << llvm::join(tally, ", ") << "\n";
  llvm::outs().flush();

  triageSideBySide(campaign, checker, settings);
  while (intake.triageOne()) {
  }
  intake.flush();
  saveRejectedCode(campaign, checker.settings());
  writePage(campaign);
  printSummary(campaign, llvm::outs());
  counts.erase(Verdict::Invalid);
  if (counts.empty() && llvm::none_of(paths, [&](auto &path) { return fs::equivalent(path, out); }))
    throw Error("nothing was judged");
  return 0;
}

const Command command("triage", "Turn a pile of cases or crash files into one finding per cause",
                      "  lanefuzz triage afl-out/default/crashes --out findings\n"
                      "  lanefuzz triage dumps --out findings --llc new/bin/llc --baseline llc-19\n"
                      "  lanefuzz triage crashes --out findings --llc llc-22 --llc llc-19\n",
                      triage);

} // namespace
} // namespace lanefuzz
