#include "triage/report.h"

#include "oracles/execute.h"
#include "oracles/signature.h"
#include "store/quoting.h"
#include "triage/lit.h"
#include "triage/page/emitted_code.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

/// A longer case or output is left to its file.
constexpr size_t mostQuotedLines = 120;

/// As one would file it, such as "Wrong code from si-fold-operands (or, vector)".
std::string titleOf(const Finding &finding) {
  StringRef marks = StringRef(finding.signature).substr(finding.symptom.size());
  marks = marks.split('[').second.rsplit(']').first;
  std::string tail = marks.empty() ? "" : " with " + codeCell(marks);
  std::string pass = finding.pass.empty() ? "" : " in " + codeCell(finding.pass);
  switch (finding.verdict) {
  case Verdict::WrongCode:
    return "Miscompile" + pass + tail;
  case Verdict::Hang:
    return "Hang" + pass + tail;
  case Verdict::Crash:
    return "Crash: " + codeCell(finding.symptom) + tail;
  case Verdict::Assembler:
    return "Output does not assemble: " + codeCell(finding.symptom) + tail;
  default:
    return codeCell(finding.symptom) + tail;
  }
}

/// What happens, and on whose word, for a reader who does not know lanefuzz.
StringRef explain(Verdict verdict) {
  switch (verdict) {
  case Verdict::WrongCode:
    return "The code that llc emits does not do what the IR says. It was run in lanefuzz's "
           "emulator, not on a GPU.";
  case Verdict::Hang:
    return "llc does not finish within the limits of time and memory.";
  case Verdict::Verifier:
    return "The machine verifier rejects the code that llc makes of this input.";
  case Verdict::Assembler:
    return "The assembler rejects what llc emits.";
  case Verdict::Checker:
    return "llc succeeds, but one of lanefuzz's own checks of machine IR objects to the code.";
  default:
    return "llc fails on this input.";
  }
}

std::string quoteCase(const Finding &finding, StringRef body) {
  if (body.count('\n') > mostQuotedLines)
    return llvm::formatv("The input is `reduced.{0}`, of {1} lines.\n", finding.extension,
                         body.count('\n'));
  return codeBlock(body, finding.extension == "ll" ? "llvm" : "yaml") +
         (body.contains(referenceLead) ? "\nThe `# IR:` lines say what the machine code must do; "
                                         "`poison` allows any value.\n"
                                       : "");
}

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
  // The addresses, and the frames under the pass manager's, are those of our own process.
  static const llvm::Regex address("^( *#[0-9]+) 0x[0-9a-f]+");
  std::string excerpt;
  size_t count = 0;
  bool isUnderPasses = false;
  for (StringRef line : llvm::split(log.trim(), '\n')) {
    isUnderPasses |= matches("^ *#.* (llvm::(FPPassManager|legacy::PassManager)|fuzzer::)", line);
    if (!(isUnderPasses && line.ltrim().starts_with("#")) &&
        !matches("^PLEASE submit|Program arguments:|^Stack dump without", line) &&
        count++ < mostLines)
      excerpt += address.sub("\\1", line.take_front(longestLine)) + "\n";
  }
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
  bool needsPtxas = test.failsUntilFixed && StringRef(test.text).contains("%ptxas-verify");
  return llvm::formatv("- `{0}` is a lit test that {1}{2}{3}{4}.\n", file,
                       file == "run-pass.mir" ? "runs only that pass, and " : "",
                       test.failsUntilFixed ? "fails until this is fixed" : "holds today's output",
                       needsPtxas ? ", where lit has ptxas" : "",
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

  std::string report = "# [" + name(finding.backend).upper() + "] " + titleOf(finding) + "\n\n";
  if (finding.plant.empty())
    report += llvm::formatv("{0}\nFound by lanefuzz, a fuzzer, with LLVM {1}.\n\n",
                            explain(finding.verdict), codeCell(finding.llvm));
  else
    report += "**This is no fault of LLVM's.** It comes from `--plant " + finding.plant +
              "`, and stock llc does not show it.\n\n";
  report += codeBlock(reproducingCommand(reduced, "reduced" + ending, checker), "sh") + "\n";
  report += quoteCase(finding, reduced.program.body) + "\n";
  report += codeBlock(excerptOf(reduced.judgement)) + "\n";
  if (std::string code = codeInChecks(test.text); finding.verdict == Verdict::WrongCode &&
                                                  finding.plant.empty() && !code.empty() &&
                                                  StringRef(code).count('\n') <= mostQuotedLines)
    report += "llc emits:\n\n" + codeBlock(code) + "\n";
  if (!blamed.evidence.empty())
    report += "- Pass: " + (finding.pass.empty() ? "not pinned down" : codeCell(finding.pass)) +
              ". " + blamed.evidence + "\n";
  report += "- CPUs: " + describeCpus(finding, reduced, checker) + ".\n";
  report += describeTest("test" + ending, test);

  if (finding.plant.empty() && !finding.minor && !finding.isSetAside()) {
    if (std::optional<Judged> cut = cutToPass(reduced, finding.pass, checker)) {
      LitTest passTest = makeLitTest(*cut, checker);
      // It is an extra, and no help if it goes wrong where the main test does not.
      if (passTest.trouble.empty() || passTest.trouble == test.trouble) {
        files["run-pass.mir"] = passTest.text;
        report += describeTest("run-pass.mir", passTest);
      }
    }
  }
  files["report.md"] = report + (others.empty() ? "" : versionTable(finding, others));
  return files;
}

} // namespace lanefuzz
