#include "triage/summary.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace lanefuzz {
namespace {

std::string counted(size_t count, llvm::StringRef noun) {
  return llvm::formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

llvm::StringRef status(const Finding &finding) {
  if (!finding.fixedIn.empty())
    return "fixed";
  if (!finding.plant.empty())
    return "planted";
  return finding.isNew() ? "new" : "known";
}

void printRows(llvm::StringRef heading, llvm::ArrayRef<Finding> findings,
               llvm::function_ref<bool(const Finding &)> belongs, llvm::raw_ostream &out) {
  if (llvm::none_of(findings, belongs))
    return;
  constexpr const char *row = "{0,-10}  {1,-7}  {2,-7}  {3,6}  {4}\n";
  out << "\n" << heading << llvm::formatv(row, "verdict", "target", "status", "hits", "cause");
  for (const Finding &finding : llvm::make_filter_range(findings, belongs)) {
    // A signature may quote the case, which must not steer the terminal.
    std::string cause = finding.signature;
    std::ranges::replace_if(cause, [](char c) { return !llvm::isPrint(c); }, '?');
    out << llvm::formatv(row, name(finding.verdict),
                         finding.target.empty() ? name(finding.backend).str() : finding.target,
                         status(finding), finding.hits, cause);
    out.indent(38) << finding.caseFile("test") << "\n";
  }
}

} // namespace

void printSummary(const Campaign &campaign, llvm::raw_ostream &out) {
  std::vector<Finding> findings = campaign.findings(), aside = campaign.setAside();
  printRows("", findings, [](const Finding &f) { return !f.minor; }, out);
  printRows(
      "Minor (a missing GlobalISel rule or runtime library):\n", findings,
      [](const Finding &f) { return f.minor; }, out);
  printRows(
      "Set aside, since the baseline cannot parse or does not support them:\n", aside,
      [](const Finding &f) { return f.baseline == Baseline::Unjudged; }, out);

  size_t minor = llvm::count_if(findings, [](const Finding &f) { return f.minor; });
  size_t fresh =
      llvm::count_if(findings, [](const Finding &f) { return !f.minor && status(f) == "new"; });
  size_t shared =
      llvm::count_if(aside, [](const Finding &f) { return f.baseline == Baseline::Shared; });
  out << "\n" << counted(findings.size() - minor, "finding") << " (" << fresh << " new)";
  if (minor)
    out << " and " << minor << " minor";
  out << " in " << campaign.path() << "\n";
  if (shared)
    out << "Not regressions: " << counted(shared, "cause") << " that the baseline has too, in "
        << campaign / "set-aside" << "\n";
  if (size_t pending = campaign.pendingCount())
    out << "Pending: " << counted(pending, "case") << ", which `lanefuzz triage " << campaign.path()
        << " --out " << campaign.path() << "` works through\n";
}

} // namespace lanefuzz
