#include "triage/lit.h"

#include "compiler/amdgpu_assembler.h"
#include "compiler/tools.h"
#include "oracles/ptxas.h"
#include "oracles/signature.h"
#include "store/quoting.h"
#include "triage/check_lines.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

/// `llc < %s FLAGS`, as LLVM's tests spell it.
std::string llcCommand(const Case &program, StringRef input) {
  std::string flags = program.command().substr(StringRef("llc").size());
  return (program.language == Language::IR ? "llc < " + input + flags
                                           : "llc" + flags + " -o - " + input)
      .str();
}

std::string assemblerCommand(const Target &target) {
  return "llvm-mc" +
         Case{.flags = assemblerFlags(target)}.command().substr(StringRef("llc").size()) +
         " -o /dev/null";
}

/// What stock llc emits; empty if it fails.
std::string outputOf(Case program, Checker &checker) {
  program.eraseFlag("filetype");
  CheckSettings stock = checker.settings();
  stock.plant.clear();
  // LLVM keeps a few facts of the first CPU that a process compiles for, and prints by them.
  if (stock.llc.empty())
    stock.llc = toolBeside("", "llc");
  Compilation compilation = checker.compile(program, stock);
  return compilation.succeeded() ? compilation.output : "";
}

/// Empty if the output is not PTX that this ptxas knows.
std::string archFor(StringRef output, const CheckSettings &settings) {
  return settings.ptxas.empty() || !output.contains("\n.address_size 64")
             ? ""
             : ptxasArch(settings.ptxas, output);
}

std::string commentLines(StringRef mark, StringRef text) {
  constexpr size_t width = 100;
  std::string lines, line = mark.str();
  std::string safe = commentText(text);
  for (StringRef word : llvm::split(safe, ' ')) {
    if (line.size() > mark.size() && line.size() + word.size() >= width)
      lines += std::exchange(line, mark.str()) + "\n";
    if (!word.empty())
      line += " " + word.str();
  }
  return lines + line + "\n";
}

std::string remarkOn(const Judgement &judgement, StringRef plant) {
  if (!plant.empty())
    return ("This guards against the fault that lanefuzz plants as " + plant +
            ". With it: " + judgement.message)
        .str();
  switch (judgement.verdict) {
  case Verdict::WrongCode:
    return "FIXME: This code is wrong. " + judgement.message;
  case Verdict::Checker:
    return "FIXME: " + judgement.message;
  case Verdict::Hang:
    return "This used to take too long to compile.";
  default:
    return isFinding(judgement.verdict) ? "This used to fail with: " + judgement.signature : "";
  }
}

std::string troubleWith(const LitTest &test, const Judged &judged, const CheckSettings &settings) {
  std::optional<Compilation> run =
      runLit(test.text, judged.program.language,
             judged.judgement.verdict == Verdict::Hang ? narrowedTo(judged.judgement, settings)
                                                       : settings);
  if (!run)
    return "it was not run, since lit, FileCheck or llc is missing";
  StringRef result = firstMatch("^([A-Z]+): lanefuzz :: ", run->output);
  if (result == (test.failsUntilFixed ? "FAIL" : "PASS"))
    return "";
  return llvm::formatv("lit gave {0} where {1} was meant", result.empty() ? "no result" : result,
                       test.failsUntilFixed ? "FAIL" : "PASS");
}

} // namespace

LitTest makeLitTest(const Judged &judged, Checker &checker, StringRef plant) {
  const Judgement &judgement = judged.judgement;
  Verdict verdict = judgement.verdict;
  LitTest test{.failsUntilFixed = plant.empty() && isFinding(verdict) &&
                                  verdict != Verdict::WrongCode && verdict != Verdict::Checker};
  Case program = withRevealingFlags(judged);
  if (!test.failsUntilFixed || !llvm::is_contained(judgement.revealingFlags, "-filetype=obj"))
    program.eraseFlag("filetype");
  // Checks that the file came with would contradict ours.
  std::string body;
  for (StringRef line : llvm::split(program.body, '\n'))
    if (!matches("^[ \t]*[;#].*(CHECK|RUN|XFAIL|REQUIRES|UNSUPPORTED)[-A-Z0-9]*:", line))
      body += line.str() + "\n";
  program.body = StringRef(body).trim('\n').str() + "\n";

  bool compiles = !test.failsUntilFixed || verdict == Verdict::Assembler;
  std::string output = compiles ? outputOf(program, checker) : "";
  if (!program.flag("filetype"))
    body = withCheckLines(program, test.failsUntilFixed ? "" : output);
  bool hasChecks = StringRef(body).contains("; CHECK");

  std::string mark = program.commentMark().str(), llc = llcCommand(program, "%s");
  Target target = program.target().value_or(Target());
  test.text = mark + " RUN: " + llc + (hasChecks ? " | FileCheck %s\n" : " > /dev/null\n");
  if (std::string arch = archFor(output, checker.settings()); !arch.empty())
    test.text += llvm::formatv(
        "{0} RUN: %if ptxas-{1} && ptxas-isa-{2} %{{ {3} | %ptxas-verify -arch={1} %}\n", mark,
        arch, ptxVersion(output), llc);
  else if (verdict == Verdict::Assembler && target.backend == Backend::AMDGPU)
    test.text += mark + " RUN: " + llc + " | " + assemblerCommand(target) + "\n";
  if (matches("^(Assertion|UNREACHABLE) in ", judgement.signature))
    test.text += mark + " REQUIRES: asserts\n";
  // lit reads directives even from the program's strings.
  if (matches("(RUN|XFAIL|REQUIRES|UNSUPPORTED|DEFINE|RETRIES):", body))
    test.text += mark + " END.\n";
  if (std::string remark = remarkOn(judgement, plant); !remark.empty())
    test.text += "\n" + commentLines(mark, remark);
  test.text += "\n" + StringRef(body).trim('\n').str() + "\n";

  test.trouble = troubleWith(test, judged, checker.settings());
  return test;
}

std::string reproducingCommand(const Judged &judged, StringRef input, Checker &checker) {
  Case program = withRevealingFlags(judged);
  std::string llc = llcCommand(program, input);
  if (judged.judgement.verdict != Verdict::Assembler)
    return program.flag("filetype") ? llc + " > /dev/null" : llc;
  std::string arch = archFor(outputOf(program, checker), checker.settings());
  return llc + " | " +
         (arch.empty() ? assemblerCommand(program.target().value_or(Target()))
                       : "ptxas -c - -arch=" + arch + " -o /dev/null");
}

} // namespace lanefuzz
