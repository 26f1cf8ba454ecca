#include "cli/check_results.h"
#include "cli/command.h"
#include "cli/compile_options.h"
#include "core/case_file.h"
#include "core/error.h"

namespace lanefuzz {
namespace {

/// Rows in the order of their files, read a few at a time so that memory stays level.
class Batch {
public:
  void read(const std::string &file, llvm::ArrayRef<std::string> llcFlags) {
    std::string shown = file == "-" ? "<stdin>" : file;
    try {
      for (Run &run : readRuns(file, llcFlags)) {
        rows.push_back({shown, run.line, run.program.flags, {}, run.skipReason});
        if (!run.skipReason.empty())
          continue;
        bytes += run.program.body.size();
        rowOfProgram.push_back(rows.size() - 1);
        programs.push_back(std::move(run.program));
      }
    } catch (const Error &error) {
      rows.push_back({shown, 0, {}, {Verdict::Invalid, "unreadable", error.what()}});
    }
  }

  bool isFull() const { return programs.size() >= 1024 || bytes >= maxCaseBytes / 4; }

  void judge(Checker &checker, llvm::function_ref<Standing(const Judged &)> assess,
             CheckResults &results) {
    size_t reported = 0;
    auto reportUpTo = [&](size_t end) {
      for (; reported < end; ++reported)
        results.add(rows[reported]);
    };
    checker.checkAll(programs, checker.settings(), [&](size_t index, Judgement judgement) {
      CheckRow &row = rows[rowOfProgram[index]];
      row.judgement = std::move(judgement);
      if (isFinding(row.judgement.verdict))
        row.standing = assess({programs[index], row.judgement});
      reportUpTo(rowOfProgram[index] + 1);
    });
    reportUpTo(rows.size());
    *this = {};
  }

private:
  std::vector<CheckRow> rows;
  std::vector<Case> programs;
  std::vector<size_t> rowOfProgram;
  uint64_t bytes = 0;
};

int check(Arguments &arguments) {
  std::vector<std::string> paths;
  bool json = false;
  std::string junit;
  arguments.required("paths", paths,
                     ".ll, .bc or .mir files, lit tests, folders, or - for standard input");
  arguments.optional("--json", json, "Print one JSON object for each case and RUN line");
  arguments.optional("--junit", junit, "Also write the results to this file as JUnit XML");
  CompileOptions options(arguments);
  arguments.parse();

  Checker checker(options.settings(), options.jobs);
  // The first checker is busy while findings are assessed.
  Checker assessor(checker.settings(), options.jobs);
  std::optional<KnownCauses> known;
  if (!options.known.empty())
    known.emplace(knownFolder(options.known), assessor);
  auto assess = [&](const Judged &finding) {
    return standingOf(finding, options.baseline, known ? &*known : nullptr, assessor);
  };
  CheckResults results(json);
  Batch batch;
  for (const std::string &file : findCaseFiles(paths)) {
    batch.read(file, options.llcFlags);
    if (batch.isFull())
      batch.judge(checker, assess, results);
  }
  batch.judge(checker, assess, results);
  return results.finish(junit);
}

const Command
    command("check", "Judge files or folders",
            "  lanefuzz check kernel.ll -- -mtriple=nvptx64 -mcpu=sm_90\n"
            "  lanefuzz check llvm/test/CodeGen/AMDGPU --llc build/bin/llc --json\n"
            "\nExit status: 1 with a finding; else 2 for invalid input or nothing judged; else 0.",
            check);

} // namespace
} // namespace lanefuzz
