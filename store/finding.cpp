#include "store/finding.h"

#include <llvm/ADT/STLExtras.h>

namespace lanefuzz {
namespace {

namespace json = llvm::json;

constexpr llvm::StringRef baselineNames[] = {"", "regression", "shared", "unjudged"};

constexpr std::pair<llvm::StringLiteral, std::string Finding::*> textFields[] = {
    {"id", &Finding::id},
    {"signature", &Finding::signature},
    {"symptom", &Finding::symptom},
    {"message", &Finding::message},
    {"target", &Finding::target},
    {"pass", &Finding::pass},
    {"broken_by", &Finding::brokenBy},
    {"known", &Finding::known},
    {"plant", &Finding::plant},
    {"llvm", &Finding::llvm},
    {"fixed_in", &Finding::fixedIn},
    {"extension", &Finding::extension}};

constexpr std::pair<llvm::StringLiteral, std::vector<std::string> Finding::*> listFields[] = {
    {"operations", &Finding::operations},
    {"traits", &Finding::traits},
    {"clues", &Finding::clues},
    {"variants", &Finding::variants}};

} // namespace

json::Value jsonText(llvm::StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

json::Value toJSON(const Finding &finding) {
  json::Object object{{"verdict", name(finding.verdict)},
                      {"backend", name(finding.backend)},
                      {"baseline", baselineNames[static_cast<size_t>(finding.baseline)]},
                      {"hits", finding.hits},
                      {"minor", finding.minor},
                      {"rules", finding.rules},
                      {"new", finding.isNew()},
                      {"first_seen", finding.firstSeen}};
  for (auto [key, field] : textFields)
    object[key] = jsonText(finding.*field);
  for (auto [key, field] : listFields)
    object[key] = json::Array(llvm::map_range(finding.*field, jsonText));
  return object;
}

bool fromJSON(const json::Value &value, Finding &finding, json::Path path) {
  json::ObjectMapper mapper(value, path);
  std::string verdict, backend, baseline;
  if (!mapper || !mapper.map("verdict", verdict) || !mapper.map("backend", backend) ||
      !mapper.mapOptional("baseline", baseline) || !mapper.mapOptional("hits", finding.hits) ||
      !mapper.mapOptional("minor", finding.minor) || !mapper.mapOptional("rules", finding.rules) ||
      !mapper.mapOptional("first_seen", finding.firstSeen))
    return false;
  for (auto [key, field] : textFields)
    if (!mapper.mapOptional(key, finding.*field))
      return false;
  for (auto [key, field] : listFields)
    if (!mapper.mapOptional(key, finding.*field))
      return false;

  std::optional<Verdict> parsed = parseVerdict(verdict);
  const llvm::StringRef *baselineName = llvm::find(baselineNames, baseline);
  if (!parsed || baselineName == std::end(baselineNames) ||
      (finding.extension != "ll" && finding.extension != "mir")) {
    path.report("unknown verdict, baseline or extension");
    return false;
  }
  finding.verdict = *parsed;
  finding.baseline = static_cast<Baseline>(baselineName - baselineNames);
  finding.backend = backend == name(Backend::NVPTX) ? Backend::NVPTX : Backend::AMDGPU;
  return true;
}

} // namespace lanefuzz
