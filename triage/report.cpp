#include "triage/report.h"

#include "oracles/signature.h"
#include "store/quoting.h"
#include "triage/lit.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

/// The case's own CPU, and one of each family on which the case has the same symptom or none.
std::string describeCpus(const Finding &finding, const Judged &reduced, Checker &checker) {
  std::vector<std::string> affected, spared;
  std::vector<Case> programs;
  // MIR is made for one CPU, and a hang costs too much to try on all.
  if (reduced.program.language == Language::IR && finding.verdict != Verdict::Hang) {
    for (const Gpu &gpu : gpus()) {
      if (gpu.backend == finding.backend && (gpu.weight > 0 || gpu.name == finding.target))
        programs.emplace_back(reduced.program).setFlag("mcpu", gpu.name);
    }
  }
  CheckSettings settings = narrowedTo(reduced.judgement, checker.settings());
  checker.checkAll(programs, settings, [&](size_t index, const Judgement &judgement) {
    std::string cpu = programs[index].flag("mcpu")->str();
    if (cpu == finding.target || sameSymptom(judgement, reduced.judgement))
      affected.push_back(cpu);
    else if (judgement.verdict == Verdict::Ok && finding.verdict != Verdict::Assembler &&
             (finding.verdict != Verdict::WrongCode || judgement.executed > 0))
      spared.push_back(cpu);
  });
  if (!llvm::is_contained(affected, finding.target))
    affected.push_back(finding.target.empty() ? "llc's default" : codeCell(finding.target));
  return llvm::join(affected, ", ") +
         (spared.empty() ? "" : " (not " + llvm::join(spared, ", ") + ")");
}

/// The start of the log, without the lines that say nothing of the fault.
std::string excerptOf(const Judgement &judgement) {
  constexpr size_t longestLine = 200;
  // The log of wrong code lists every lane's input, and its message has the one that matters.
  size_t mostLines = judgement.verdict == Verdict::WrongCode ? 0 : 30;
  StringRef log = judgement.log;
  if (size_t start = log.find("*** Bad machine code"); start != StringRef::npos)
    log = log.substr(start).split("LLVM ERROR").first;
  std::string excerpt;
  size_t count = 0;
  for (StringRef line : llvm::split(log.trim(), '\n'))
    if (!matches("^PLEASE submit|Program arguments:|^Stack dump without", line) &&
        count++ < mostLines)
      excerpt += line.take_front(longestLine).str() + "\n";
  if (judgement.verdict == Verdict::Assembler || judgement.verdict == Verdict::WrongCode ||
      log.trim().empty())
    excerpt.insert(0, judgement.message + "\n");
  return excerpt;
}

std::string versionTable(const Finding &finding, llvm::ArrayRef<VersionRow> others) {
  constexpr const char *row = "| {0} | {1} | {2} |\n";
  std::string table = "\n| LLVM | verdict | symptom |\n| --- | --- | --- |\n";
  table +=
      llvm::formatv(row, codeCell(finding.llvm), name(finding.verdict), codeCell(finding.symptom));
  for (const auto &[version, judgement] : others) {
    std::string symptom = judgement.signature;
    if (judgement.verdict == Verdict::Ok && !judgement.skipped.empty())
      symptom = "skipped " + llvm::join(judgement.skipped, "; ");
    table += llvm::formatv(row, codeCell(version), name(judgement.verdict), codeCell(symptom));
  }
  return table;
}

std::string describeTest(StringRef file, const LitTest &test) {
  return llvm::formatv("- `{0}` {1}{2}.\n", file,
                       test.failsUntilFixed ? "is a lit test that fails until this is fixed"
                                            : "is a lit test that holds today's output",
                       test.trouble.empty() ? "" : ". Check it first: " + test.trouble);
}

} // namespace

std::map<std::string, std::string> writeUp(const Finding &finding, const Case &original,
                                           const Judged &reduced, const Blame &blamed,
                                           llvm::ArrayRef<VersionRow> others, Checker &checker) {
  std::string ending = "." + finding.extension;
  std::map<std::string, std::string> files;
  files["original" + ending] = original.text();
  files["reduced" + ending] = withRevealingFlags(reduced).text();
  LitTest test = makeLitTest(reduced, checker, finding.plant);
  files["test" + ending] = test.text;

  std::string report =
      "# [" + name(finding.backend).upper() + "] " + codeCell(finding.signature) + "\n\n";
  if (finding.plant.empty())
    report += llvm::formatv("Found by lanefuzz, a fuzzer, with LLVM {0}. Verdict: {1}.\n\n",
                            codeCell(finding.llvm), name(finding.verdict));
  else
    report += "**This is no fault of LLVM's.** It comes from `--plant " + finding.plant +
              "`, and stock llc does not show it.\n\n";
  report += codeBlock(reproducingCommand(reduced, "reduced" + ending, checker), "sh") + "\n";
  report += codeBlock(reduced.program.body, finding.extension == "ll" ? "llvm" : "yaml") + "\n";
  report += codeBlock(excerptOf(reduced.judgement)) + "\n";
  if (!blamed.evidence.empty())
    report += "- Pass: " + (finding.pass.empty() ? "not pinned down" : codeCell(finding.pass)) +
              ". " + blamed.evidence + "\n";
  report += "- CPUs: " + describeCpus(finding, reduced, checker) + ".\n";
  report += describeTest("test" + ending, test);

  if (finding.plant.empty() && !finding.minor && !finding.isSetAside()) {
    if (std::optional<Judged> cut = cutToPass(reduced, finding.pass, checker)) {
      LitTest passTest = makeLitTest(*cut, checker);
      files["run-pass.mir"] = passTest.text;
      report += describeTest("run-pass.mir", passTest);
    }
  }
  files["report.md"] = report + (others.empty() ? "" : versionTable(finding, others));
  return files;
}

} // namespace lanefuzz
