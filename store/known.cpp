#include "store/known.h"

#include "core/case_file.h"
#include "core/files.h"
#include "store/quoting.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

std::string fieldOf(StringRef text, StringRef key) {
  for (StringRef line : llvm::split(text, '\n'))
    if ((line.consume_front("; ") || line.consume_front("# ")) && line.consume_front(key) &&
        line.consume_front(":"))
      return line.trim().str();
  return "";
}

} // namespace

std::string knownFolder(StringRef option) {
  return option.empty() ? shippedPath("corpus/regressions") : option.str();
}

std::vector<KnownFault> readKnownFaults(const std::string &folder) {
  std::vector<KnownFault> faults;
  if (!llvm::sys::fs::is_directory(folder))
    return faults;
  for (const std::string &path : findCaseFiles(folder)) {
    std::string text = readFile(path);
    faults.push_back(
        {.name = StringRef(path).substr(folder.size()).ltrim('/').rsplit('.').first.str(),
         .path = path,
         .program = readCase(path),
         .verdict = parseVerdict(fieldOf(text, "VERDICT")),
         .signature = fieldOf(text, "SIGNATURE"),
         .symptom = fieldOf(text, "SYMPTOM"),
         .pass = fieldOf(text, "PASS"),
         .llvm = fieldOf(text, "LLVM"),
         .minor = fieldOf(text, "MINOR") == "true"});
  }
  return faults;
}

std::string acceptFinding(const Finding &finding, const std::string &folder) {
  Case reduced = readCase(finding.caseFile("reduced"));
  std::pair<StringRef, StringRef> fields[] = {
      {"VERDICT", name(finding.verdict)},     {"SIGNATURE", finding.signature},
      {"SYMPTOM", finding.symptom},           {"PASS", finding.pass},
      {"MINOR", finding.minor ? "true" : ""}, {"LLVM", finding.llvm}};
  std::string text;
  for (auto [key, value] : fields)
    if (!value.empty())
      text += llvm::formatv("{0} {1}: {2}\n", reduced.commentMark(), key, commentText(value));
  std::string path = folder + "/" + finding.id + "." + finding.extension;
  writeFile(path, text + reduced.text());
  return path;
}

std::string knownFaultsPage(llvm::ArrayRef<KnownFault> faults, StringRef linkPrefix) {
  std::string page =
      "# Known faults\n\n"
      "The faults in LLVM that a campaign marks as known, one reduced case each. `lanefuzz known`\n"
      "replays them and says which are fixed; `lanefuzz known --page FILE` writes this page.\n";
  std::vector<const KnownFault *> order;
  for (const KnownFault &fault : faults)
    order.push_back(&fault);
  llvm::sort(order, [](auto *a, auto *b) {
    return std::tie(a->verdict, a->name) < std::tie(b->verdict, b->name);
  });

  for (bool minor : {false, true}) {
    for (Backend backend : {Backend::AMDGPU, Backend::NVPTX}) {
      std::string rows;
      size_t count = 0;
      for (const KnownFault *fault : order) {
        Target target = fault->program.target().value_or(Target());
        if (fault->minor != minor || target.backend != backend)
          continue;
        ++count;
        StringRef file = llvm::sys::path::extension(fault->path);
        rows += llvm::formatv("| [{0}]({1}{2}{3}) | {4} | {5} | {6} |\n",
                              fault->verdict ? name(*fault->verdict) : "case", linkPrefix,
                              fault->name, file, codeCell(target.cpu), codeCell(fault->signature),
                              codeCell(fault->llvm));
      }
      if (count)
        page += llvm::formatv("\n## {0}{1} ({2})\n\n| verdict | CPU | cause | found in LLVM |\n"
                              "| --- | --- | --- | --- |\n{3}",
                              name(backend).upper(), minor ? ", minor" : "", count, rows);
    }
  }
  return page;
}

} // namespace lanefuzz
