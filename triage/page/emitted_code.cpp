#include "triage/page/emitted_code.h"

#include "compiler/tools.h"
#include "core/case_file.h"
#include "core/error.h"
#include "core/files.h"
#include "triage/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

std::string emittedPath(const Finding &finding) { return finding.folder + "/emitted.s"; }

/// Nothing if it is missing or damaged, which must not cost the whole page.
std::optional<Case> reducedCase(const Finding &finding) {
  try {
    return readCase(finding.caseFile("reduced"));
  } catch (const Error &) {
    return std::nullopt;
  }
}

/// Undoes what check_lines.cpp does to a line of output.
std::string withoutPatterns(StringRef pattern) {
  static const llvm::Regex regexPart(R"(\{\{(\\(.)\\(.)| ?\*?\$)\}\})");
  return pattern.contains("{{") ? replaceAll(regexPart, R"(\2\3)", pattern) : pattern.str();
}

} // namespace

std::string codeInChecks(StringRef test) {
  std::string code;
  bool hasMoreThanLabels = false;
  for (StringRef line : llvm::split(test, '\n')) {
    line = line.ltrim(" ;#");
    if (!line.consume_front("CHECK"))
      continue;
    auto [kind, pattern] = line.split(':');
    if (kind == "-LABEL")
      pattern = pattern.ltrim();
    else if (kind.empty() || kind == "-NEXT" || kind == "-EMPTY")
      pattern = pattern.substr(StringRef("-EMPTY ").size() - kind.size());
    else
      continue;
    hasMoreThanLabels |= kind != "-LABEL";
    code += withoutPatterns(pattern) + "\n";
  }
  return hasMoreThanLabels ? code : "";
}

std::string textIfAny(const std::string &path) {
  try {
    return readFile(path);
  } catch (const Error &) {
    return "";
  }
}

std::string emittedCode(const Finding &finding) {
  std::string saved = textIfAny(emittedPath(finding));
  return saved.empty() ? codeInChecks(textIfAny(finding.caseFile("test"))) : saved;
}

void saveRejectedCode(const Campaign &campaign, const CheckSettings &settings) {
  std::vector<Finding> lacking = campaign.findings();
  llvm::erase_if(lacking, [&](const Finding &finding) {
    return finding.verdict != Verdict::Assembler || finding.plant != settings.plant ||
           llvm::sys::fs::exists(emittedPath(finding));
  });
  if (lacking.empty())
    return;
  std::string version = llvmVersion(settings.llc);
  Checker checker(settings);
  for (const Finding &finding : lacking) {
    std::optional<Case> program = reducedCase(finding);
    if (!program || finding.llvm != version)
      continue;
    program->setFlag("filetype", "asm");
    if (Compilation compiled = checker.compile(*program); compiled.succeeded())
      writeFile(emittedPath(finding), compiled.output);
  }
}

} // namespace lanefuzz
