#include "store/campaign.h"

#include "core/error.h"
#include "core/files.h"
#include "store/json_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <filesystem>
#include <random>

namespace lanefuzz {
namespace {

namespace fs = std::filesystem;
namespace json = llvm::json;

constexpr llvm::StringRef formatPrefix = "lanefuzz campaign ";
constexpr unsigned formatVersion = 1;
constexpr llvm::StringRef findingsShelf = "findings", asideShelf = "set-aside";
/// It has a folder for each finding that took others in.
constexpr llvm::StringRef supersededShelf = "superseded";
constexpr llvm::StringRef variantMark = " VARIANT: ", variantsHeading = "\n## Also seen as\n";
constexpr size_t maxVariants = 24;

bool exists(const std::string &path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool hasMoved(const Finding &finding) { return !exists(finding.folder + "/finding.json"); }

std::string jsonFile(const json::Value &value) { return llvm::formatv("{0:2}\n", value); }

std::optional<Finding> readFinding(const std::string &shelf, const std::string &id) {
  std::optional<Finding> finding = readJson<Finding>(shelf + "/" + id + "/finding.json");
  if (finding) {
    finding->id = id;
    finding->folder = shelf + "/" + id;
  }
  return finding;
}

std::vector<std::string> readVariants(const Finding &finding) {
  std::vector<std::string> variants;
  for (const std::string &name : namesIn(finding.folder + "/variants")) {
    std::string text = readFile(finding.folder + "/variants/" + name);
    variants.push_back(llvm::StringRef(text).split(variantMark).second.split('\n').first.str());
  }
  llvm::sort(variants);
  return variants;
}

void listVariantsInReport(const Finding &finding) {
  std::string path = finding.folder + "/report.md";
  if (!exists(path))
    return;
  std::string report = readFile(path);
  report.resize(std::min(report.size(), report.rfind(variantsHeading)));
  report += variantsHeading.str() + "\n";
  for (const std::string &variant : finding.variants)
    report += "    " + variant + "\n";
  replaceFile(path, report);
}

using Counts = std::map<std::string, uint64_t>;

uint64_t hitsWithSuperseded(const std::string &id, Counts &hits, const std::string &shelf) {
  uint64_t total = 0;
  std::vector<std::string> ids = {id};
  for (size_t next = 0; next < ids.size(); ++next) {
    total += hits[ids[next]];
    for (const std::string &milder : namesIn(shelf + "/" + ids[next]))
      if (!llvm::is_contained(ids, milder))
        ids.push_back(milder);
  }
  return total;
}

void removeLeftovers(const std::string &folder) {
  std::error_code error, ignored;
  auto limit = fs::file_time_type::clock::now() - std::chrono::hours(1);
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    if (entry->path().extension() == ".tmp" && entry->last_write_time(ignored) < limit)
      fs::remove_all(entry->path(), ignored);
}

} // namespace

void unlessMoved(const Finding &finding, llvm::function_ref<void()> work) {
  try {
    work();
  } catch (const Error &) {
    if (!hasMoved(finding))
      throw;
  }
}

std::string uniqueName() {
  std::random_device device;
  return llvm::utohexstr(uint64_t{device()} << 32 | device(), /*LowerCase=*/true, /*Width=*/16);
}

std::vector<std::string> namesIn(const std::string &folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    if (entry->path().extension() != ".tmp")
      names.push_back(entry->path().filename());
  llvm::sort(names);
  return names;
}

Campaign::Campaign(std::string folder) : root(std::move(folder)) {
  while (root.size() > 1 && root.ends_with('/'))
    root.pop_back();
  if (root.empty())
    throw Error("the campaign folder's name is empty");
  // The format file is written first, so whoever sees anything else can see it too.
  bool empty = namesIn(root).empty();
  if (!exists(*this / "format")) {
    if (!empty)
      throw Error(root + ": not empty, and not a campaign folder");
    writeFile(*this / "format", (formatPrefix + llvm::Twine(formatVersion) + "\n").str());
  }
  std::string contents = readFile(*this / "format");
  llvm::StringRef format = llvm::StringRef(contents).rtrim();
  unsigned version = 0;
  if (!format.consume_front(formatPrefix) || format.getAsInteger(10, version))
    throw Error(root + ": not empty, and not a campaign folder");
  if (version > formatVersion)
    throw Error(root + ": a campaign of format " + format + ", which needs a newer lanefuzz");
}

Campaign Campaign::openExisting(std::string folder) {
  if (!exists(folder + "/format"))
    throw Error(folder + ": not a campaign folder");
  return Campaign(std::move(folder));
}

std::string Campaign::addToCorpus(const Case &program) const {
  std::string text = program.text();
  std::string path = *this / ("corpus/" + contentHash(text) + "." + program.extension());
  if (!exists(path))
    writeFile(path, text);
  return path;
}

std::vector<std::string> Campaign::corpusFiles() const {
  std::vector<std::string> paths = namesIn(*this / "corpus");
  for (std::string &path : paths)
    path = *this / ("corpus/" + path);
  return paths;
}

std::vector<Finding> Campaign::readShelf(llvm::StringRef shelf) const {
  std::vector<Finding> found;
  for (const std::string &id : namesIn(*this / shelf))
    if (std::optional<Finding> finding = readFinding(*this / shelf, id))
      found.push_back(std::move(*finding));
  if (found.empty())
    return found;

  Counts hits;
  for (const std::string &name : namesIn(*this / "hits"))
    for (const auto &[id, count] : readJson<Counts>(*this / ("hits/" + name)).value_or(Counts()))
      hits[id] += count;
  for (Finding &finding : found) {
    finding.hits =
        std::max(finding.hits, hitsWithSuperseded(finding.id, hits, *this / supersededShelf));
    unlessMoved(finding, [&] { finding.variants = readVariants(finding); });
  }
  llvm::sort(found, [](const Finding &a, const Finding &b) {
    return std::tie(a.minor, a.verdict, a.backend, a.signature, a.id) <
           std::tie(b.minor, b.verdict, b.backend, b.signature, b.id);
  });
  return found;
}

std::vector<Finding> Campaign::findings() const { return readShelf(findingsShelf); }

std::vector<Finding> Campaign::setAside() const { return readShelf(asideShelf); }

size_t Campaign::pendingCount() const { return namesIn(*this / "pending").size(); }

void Campaign::loadNewFindings(std::map<std::string, Finding> &byId) const {
  for (llvm::StringRef shelf : {findingsShelf, asideShelf})
    for (const std::string &id : namesIn(*this / shelf))
      if (!byId.contains(id))
        if (std::optional<Finding> finding = readFinding(*this / shelf, id))
          byId[id] = std::move(*finding);
  std::map<std::string, std::string> takenInBy;
  for (const std::string &worse : namesIn(*this / supersededShelf))
    for (const std::string &id : namesIn(*this / (supersededShelf + "/" + worse)))
      takenInBy[id] = worse;
  for (auto [id, worse] : takenInBy) {
    // The one that took it in may itself have gone before this process saw it.
    for (size_t left = takenInBy.size(); left && !byId.contains(worse) && takenInBy.contains(worse);
         --left)
      worse = takenInBy[worse];
    if (auto milder = byId.find(id);
        milder != byId.end() && byId.contains(worse) && hasMoved(milder->second))
      milder->second.supersededBy = worse;
  }
}

bool Campaign::supersede(Finding &milder, const Finding &worse) const {
  std::string shelf = *this / (supersededShelf + "/" + worse.id);
  std::error_code error;
  fs::create_directories(shelf, error);
  fs::rename(milder.folder, shelf + "/" + milder.id, error);
  if (error)
    return false;
  milder.folder = shelf + "/" + milder.id;
  milder.supersededBy = worse.id;
  return true;
}

bool Campaign::publish(Finding &finding, const std::map<std::string, std::string> &files) const {
  std::string shelf = *this / (finding.isSetAside() ? asideShelf : findingsShelf);
  finding.folder = shelf + "/" + finding.id;
  // Outside the shelf, so that `findings/*` never matches half a finding.
  std::string draft = *this / ("drafts/" + uniqueName() + ".tmp");
  std::error_code error, ignored;
  try {
    for (const auto &[name, contents] : files)
      writeFile(draft + "/" + name, contents);
    writeFile(draft + "/finding.json", jsonFile(toJSON(finding)));
  } catch (const Error &) {
    fs::remove_all(draft, ignored);
    throw;
  }
  fs::create_directories(shelf, ignored);
  fs::rename(draft, finding.folder, error);
  if (!error)
    return true;
  fs::remove_all(draft, ignored);
  if (!exists(finding.folder))
    throw Error(finding.folder + ": " + error.message());
  return false;
}

void Campaign::update(const Finding &finding) const {
  unlessMoved(finding,
              [&] { replaceFile(finding.folder + "/finding.json", jsonFile(toJSON(finding))); });
}

void Campaign::addVariant(const Finding &finding, llvm::StringRef description,
                          const Case &reduced) const {
  std::string folder = finding.folder + "/variants";
  std::string path = folder + "/" + contentHash(description) + "." + reduced.extension().str();
  if (exists(path) || namesIn(folder).size() >= maxVariants)
    return;
  std::error_code ignored;
  fs::create_directory(folder, ignored);
  unlessMoved(finding, [&] {
    replaceFile(path,
                (reduced.commentMark() + variantMark + description + "\n" + reduced.text()).str());
  });
}

void Campaign::noteCause(llvm::StringRef symptom, const Finding &finding) const {
  writeFile(*this / ("symptoms/" + symptom), finding.id);
}

std::string Campaign::causeOf(llvm::StringRef symptom) const {
  std::string path = *this / ("symptoms/" + symptom);
  return !symptom.empty() && exists(path) ? readFile(path) : "";
}

void Campaign::writeHits(llvm::StringRef writer,
                         const std::map<std::string, uint64_t> &hits) const {
  json::Object counts;
  for (const auto &[id, count] : hits)
    counts[id] = count;
  writeFile(*this / ("hits/" + writer + ".json"), jsonFile(std::move(counts)));
}

void Campaign::fold() const {
  for (llvm::StringRef shelf : {findingsShelf, asideShelf}) {
    for (const Finding &current : readShelf(shelf)) {
      std::optional<Finding> stored = readFinding(*this / shelf, current.id);
      if (!stored || (stored->hits >= current.hits && stored->variants == current.variants))
        continue;
      if (stored->variants != current.variants)
        unlessMoved(current, [&] { listVariantsInReport(current); });
      stored->hits = std::max(stored->hits, current.hits);
      stored->variants = current.variants;
      update(*stored);
    }
  }
  for (const char *folder : {"drafts", "pending", "hits", "symptoms"})
    removeLeftovers(*this / folder);
}

} // namespace lanefuzz
