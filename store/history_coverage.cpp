#include "store/history_coverage.h"

#include "store/json_file.h"

#include <llvm/Support/FileSystem.h>

namespace lanefuzz {

namespace json = llvm::json;

bool fromJSON(const json::Value &value, BlockCount &count, json::Path path) {
  std::vector<uint64_t> pair;
  if (!fromJSON(value, pair, path) || pair.size() != 2 || pair[0] > pair[1])
    return false;
  count = {pair[0], pair[1]};
  return true;
}

bool fromJSON(const json::Value &value, FunctionCoverage &coverage, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("llvm", coverage.llvm) && mapper.map("time", coverage.time) &&
         isTime(coverage.time) && mapper.map("backends", coverage.backends);
}

namespace {

/// By path. A file that goes while we read has a successor, which the next listing shows.
std::map<std::string, FunctionCoverage> readFiles(const Campaign &campaign) {
  std::map<std::string, FunctionCoverage> files;
  bool missedOne = true;
  for (unsigned tries = 0; missedOne && tries < 5; ++tries) {
    missedOne = false;
    for (const std::string &name : namesIn(campaign / "coverage")) {
      std::string path = campaign / ("coverage/" + name);
      if (auto coverage = readJson<FunctionCoverage>(path))
        files[path] = std::move(*coverage);
      else if (!llvm::sys::fs::exists(path))
        missedOne = true;
    }
  }
  return files;
}

/// False if the other is of another LLVM. Where two builds differ in a function, the first stands.
bool merge(FunctionCoverage &into, const FunctionCoverage &other) {
  if (other.llvm != into.llvm)
    return false;
  for (const auto &[backend, functions] : other.backends) {
    FunctionCoverage::Functions &merged = into.backends[backend];
    for (const auto &[name, count] : functions)
      if (BlockCount &best = merged.try_emplace(name, count).first->second;
          best.total == count.total)
        best.reached = std::max(best.reached, count.reached);
  }
  return true;
}

} // namespace

void saveCoverage(const Campaign &campaign, FunctionCoverage coverage) {
  std::vector<std::string> absorbed;
  for (const auto &[path, stored] : readFiles(campaign))
    if (merge(coverage, stored))
      absorbed.push_back(path);

  json::Object backends;
  for (const auto &[backend, functions] : coverage.backends) {
    json::Object counts;
    for (const auto &[name, count] : functions)
      counts[json::isUTF8(name) ? name : json::fixUTF8(name)] =
          json::Array{count.reached, count.total};
    backends[backend] = std::move(counts);
  }
  writeFile(campaign / ("coverage/" + uniqueName() + ".json"),
            compactJson(json::Object{{"llvm", jsonText(coverage.llvm)},
                                     {"time", coverage.time},
                                     {"backends", std::move(backends)}}));
  for (const std::string &path : absorbed)
    std::ignore = llvm::sys::fs::remove(path);
}

FunctionCoverage loadCoverage(const Campaign &campaign) {
  std::map<std::string, FunctionCoverage> files = readFiles(campaign);
  FunctionCoverage newest;
  for (const auto &[path, stored] : files)
    if (stored.time >= newest.time)
      newest = stored;
  for (const auto &[path, stored] : files)
    merge(newest, stored);
  return newest;
}

} // namespace lanefuzz
