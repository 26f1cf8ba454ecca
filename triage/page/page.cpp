#include "triage/page/page.h"

#include "store/history.h"
#include "store/json_file.h"
#include "triage/page/coverage_report.h"
#include "triage/page/emitted_code.h"

#include <llvm/ADT/StringExtras.h>

#include <filesystem>

namespace lanefuzz {
namespace {

namespace json = llvm::json;
using llvm::StringRef;

constexpr const char *markup =
#include "triage/page/page.html.inc"
    ;
constexpr StringRef style =
#include "triage/page/page.css.inc"
    ;
/// In the order in which they run.
constexpr StringRef scripts[] = {
#include "triage/page/widgets.js.inc"
    ,
#include "triage/page/findings.js.inc"
    ,
#include "triage/page/coverage.js.inc"
    ,
#include "triage/page/main.js.inc"
};

/// Findings past this many bytes of text, the least serious ones, show only links to their files.
constexpr size_t textBudget = 6 << 20;
constexpr size_t longestReport = 64 << 10, longestListing = 16 << 10, longestMessage = 2 << 10;

std::string shortened(StringRef text, size_t limit) {
  if (text.size() <= limit)
    return text.str();
  return text.take_front(limit).str() + "\n[cut short: the finding's folder has the rest]";
}

json::Value describe(const Finding &finding, const Timeline &timeline, size_t &textBytes) {
  json::Value value = toJSON(finding);
  json::Object &object = *value.getAsObject();
  for (StringRef unused : {"operations", "traits", "symptom"})
    object.erase(unused);
  object["message"] = jsonText(shortened(finding.message, longestMessage));
  object["clock"] = timeline.clockAt(static_cast<double>(finding.firstSeen));
  if (textBytes >= textBudget) {
    object.erase("variants");
    return value;
  }
  auto include = [&](StringRef key, const std::string &text) {
    object[key] = jsonText(text);
    textBytes += text.size();
  };
  include("reduced", shortened(textIfAny(finding.caseFile("reduced")), longestListing));
  include("emitted", shortened(emittedCode(finding), longestListing));
  // A report is copied whole or not at all.
  if (std::string report = textIfAny(finding.folder + "/report.md"); report.size() <= longestReport)
    include("report", report);
  return value;
}

json::Value describe(const CoverageGroup &group) {
  json::Array functions;
  for (const auto &[name, blocks] : group.functions)
    functions.push_back(json::Array{name, blocks.reached, blocks.total});
  return json::Object{{"backend", group.backend},
                      {"name", group.name},
                      {"reached", group.blocks.reached},
                      {"total", group.blocks.total},
                      {"functions", std::move(functions)}};
}

/// Inside a script element, only `<` can start something that the HTML parser acts on.
std::string forScriptElement(const json::Value &value) {
  std::string escaped;
  for (char c : compactJson(value)) {
    if (c == '<')
      escaped += "\\u003c";
    else
      escaped += c;
  }
  return escaped;
}

} // namespace

json::Object pageData(const Campaign &campaign) {
  Timeline timeline(campaign);
  json::Array findings, groups;
  size_t textBytes = 0;
  for (const Finding &finding : campaign.findings())
    findings.push_back(describe(finding, timeline, textBytes));
  FunctionCoverage coverage = loadCoverage(campaign);
  for (const CoverageGroup &group : groupCoverage(coverage))
    groups.push_back(describe(group));
  // Only the folder's own name, since people pass the page around.
  std::error_code ignored;
  std::string name = std::filesystem::canonical(campaign.path(), ignored).filename();
  return json::Object{{"name", jsonText(name)},
                      {"written", timeNow()},
                      {"liveUntil", timeline.liveUntil()},
                      {"runs", timeline.runCount()},
                      {"pending", campaign.pendingCount()},
                      {"setAside", namesIn(campaign / "set-aside").size()},
                      {"samples", timeline.samples()},
                      {"findings", std::move(findings)},
                      {"coverageLlvm", coverage.llvm},
                      {"coverage", std::move(groups)}};
}

void writePage(const Campaign &campaign) {
  writeFile(campaign / "index.html",
            llvm::formatv(markup, style, forScriptElement(pageData(campaign)),
                          llvm::join(llvm::ArrayRef(scripts), ""))
                .str());
}

} // namespace lanefuzz
