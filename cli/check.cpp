#include "cli/command.h"
#include "cli/compile_options.h"
#include "cli/junit.h"
#include "core/case_file.h"
#include "core/error.h"
#include "store/finding.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <map>

namespace lanefuzz {
namespace {

/// One line of results: a run of a file, or a file that could not be read.
struct Row {
  std::string file;
  unsigned line = 0;
  std::vector<std::string> flags;
  Judgement judgement;
  /// Why it was not judged; empty if it was.
  std::string skipReason;

  llvm::StringRef verdict() const {
    return skipReason.empty() ? name(judgement.verdict) : "skipped";
  }
  const std::string &message() const { return skipReason.empty() ? judgement.message : skipReason; }
  std::string place() const { return line ? file + ":" + std::to_string(line) : file; }
};

llvm::json::Value jsonList(llvm::ArrayRef<std::string> texts) {
  return llvm::json::Array(llvm::map_range(texts, jsonText));
}

class Results {
public:
  explicit Results(bool json) : json(json) {}

  void add(const Row &row) {
    json ? printJson(row) : printText(row);
    llvm::outs().flush();
    using enum JunitCase::Result;
    Verdict verdict = row.judgement.verdict;
    JunitCase::Result result = Passed;
    if (!row.skipReason.empty() || verdict == Verdict::Unsupported)
      result = Skipped;
    else if (isFinding(verdict))
      result = Failed;
    else if (verdict == Verdict::Invalid)
      result = Broken;
    tests.push_back({row.place(), result, row.verdict().str() + ": " + row.message(),
                     result == Failed ? row.judgement.log : ""});
    ++counts[row.verdict().str()];
  }

  /// Returns the exit status.
  int finish(const std::string &junit) {
    if (!junit.empty())
      writeJunit(junit, "lanefuzz.check", tests);
    if (tests.size() > 1 && !json)
      llvm::outs() << llvm::join(llvm::map_range(counts,
                                                 [](const auto &count) {
                                                   return std::to_string(count.second) + " " +
                                                          count.first;
                                                 }),
                                 ", ")
                   << "\n";
    auto has = [&](JunitCase::Result result) {
      return llvm::any_of(tests, [&](const JunitCase &each) { return each.result == result; });
    };
    if (has(JunitCase::Result::Failed))
      return 1;
    if (counts["skipped"] == tests.size())
      throw Error(tests.empty() ? "found no .ll, .bc or .mir file" : "nothing was judged");
    return has(JunitCase::Result::Broken) ? 2 : 0;
  }

private:
  static void printJson(const Row &row) {
    const Judgement &judgement = row.judgement;
    llvm::json::OStream out(llvm::outs());
    out.object([&] {
      out.attribute("file", jsonText(row.file));
      out.attribute("line", row.line);
      out.attribute("flags", jsonList(row.flags));
      out.attribute("verdict", row.verdict());
      out.attribute("signature", jsonText(judgement.signature));
      out.attribute("message", jsonText(row.message()));
      out.attribute("pass", jsonText(judgement.pass));
      out.attribute("minor", judgement.minor);
      out.attribute("executed", judgement.executed);
      out.attribute("skipped", jsonList(judgement.skipped));
    });
    llvm::outs() << "\n";
  }

  static void printText(const Row &row) {
    llvm::outs() << row.place() << ": " << row.verdict() << (row.judgement.minor ? " (minor)" : "");
    if (!row.message().empty())
      llvm::outs() << ": " << row.message();
    if (!row.judgement.skipped.empty())
      llvm::outs() << " [skipped " << llvm::join(row.judgement.skipped, "; ") << "]";
    llvm::outs() << "\n";
  }

  bool json;
  std::vector<JunitCase> tests;
  std::map<std::string, size_t> counts;
};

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

  void judge(Checker &checker, Results &results) {
    size_t reported = 0;
    auto reportUpTo = [&](size_t end) {
      for (; reported < end; ++reported)
        results.add(rows[reported]);
    };
    checker.checkAll(programs, checker.settings(), [&](size_t index, Judgement judgement) {
      rows[rowOfProgram[index]].judgement = std::move(judgement);
      reportUpTo(rowOfProgram[index] + 1);
    });
    reportUpTo(rows.size());
    *this = {};
  }

private:
  std::vector<Row> rows;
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
  Results results(json);
  Batch batch;
  for (const std::string &file : findCaseFiles(paths)) {
    batch.read(file, options.llcFlags);
    if (batch.isFull())
      batch.judge(checker, results);
  }
  batch.judge(checker, results);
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
