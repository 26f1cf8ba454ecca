#include "store/pending.h"

#include "core/case_file.h"
#include "core/files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

#include <csignal>
#include <ctime>
#include <unistd.h>

namespace lanefuzz {
namespace {

namespace fs = llvm::sys::fs;

constexpr int64_t claimSeconds = 600, renewalSeconds = 60;

/// `KEY.TRIES.ll`, or when claimed `KEY.TRIES.HOST.PID.TIME.ll`.
struct Name {
  llvm::StringRef key, host, extension;
  unsigned tries = 0;
  pid_t process = 0;
  int64_t time = 0;

  explicit Name(llvm::StringRef fileName) {
    llvm::SmallVector<llvm::StringRef> parts;
    fileName.split(parts, '.');
    key = parts.front();
    extension = parts.back();
    if (parts.size() > 2)
      parts[1].getAsInteger(10, tries);
    if (parts.size() == 6 && !parts[3].getAsInteger(10, process) &&
        !parts[4].getAsInteger(10, time))
      host = parts[2];
  }
};

std::string thisHost() {
  char name[256] = {};
  gethostname(name, sizeof name - 1);
  return contentHash(name).substr(0, 8);
}

bool isHeld(const Name &name) {
  if (name.host.empty() || std::time(nullptr) > name.time + claimSeconds)
    return false;
  return name.host != thisHost() || kill(name.process, 0) == 0 || errno != ESRCH;
}

std::optional<Case> readIfThere(const std::string &path) {
  return fs::exists(path) ? std::optional(readCase(path)) : std::nullopt;
}

} // namespace

std::string PendingCases::hashOf(llvm::StringRef symptom) { return contentHash(symptom); }

void PendingCases::add(llvm::StringRef symptom, const Case &program) const {
  std::string text = program.text();
  writeFile(campaign / llvm::formatv("pending/{0}-{1,0+9}-{2}.0.{3}", hashOf(symptom), text.size(),
                                     contentHash(text), program.extension()),
            text);
}

std::vector<PendingCase> PendingCases::list() const {
  std::vector<PendingCase> cases;
  std::string host = thisHost();
  for (const std::string &fileName : namesIn(campaign / "pending")) {
    Name name(fileName);
    auto [symptom, rest] = name.key.split('-');
    uint64_t bytes = 0;
    rest.consumeInteger(10, bytes);
    cases.push_back({fileName, symptom.str(), bytes, name.tries, isHeld(name),
                     name.host == host ? name.process : 0});
  }
  return cases;
}

std::optional<Case> PendingCases::read(const PendingCase &pending) const {
  return readIfThere(campaign / ("pending/" + pending.fileName));
}

bool PendingCases::rename(PendingCase &pending, unsigned tries, bool claimed) const {
  Name name(pending.fileName);
  std::string holder =
      claimed ? llvm::formatv("{0}.{1}.{2}.", thisHost(), getpid(), std::time(nullptr)).str() : "";
  std::string fileName = llvm::formatv("{0}.{1}.{2}{3}", name.key, tries, holder, name.extension);
  if (fs::rename(campaign / ("pending/" + pending.fileName), campaign / ("pending/" + fileName)))
    return false;
  pending = {fileName, pending.symptom, pending.bytes, tries, claimed};
  return true;
}

bool PendingCases::claim(PendingCase &pending) const {
  return rename(pending, pending.tries + 1, true);
}

void PendingCases::renew(PendingCase &pending) const {
  if (std::time(nullptr) > Name(pending.fileName).time + renewalSeconds)
    rename(pending, pending.tries, true);
}

std::string PendingCases::progressPath(const PendingCase &pending) const {
  Name name(pending.fileName);
  return campaign / ("drafts/" + name.key + "." + name.extension);
}

void PendingCases::release(PendingCase &pending, const Case &progress) const {
  rename(pending, pending.tries - 1, false);
  writeFile(progressPath(pending), progress.text());
}

std::optional<Case> PendingCases::progressOf(const PendingCase &pending) const {
  return readIfThere(progressPath(pending));
}

void PendingCases::remove(const PendingCase &pending) const {
  std::ignore = fs::remove(progressPath(pending));
  std::ignore = fs::remove(campaign / ("pending/" + pending.fileName));
}

} // namespace lanefuzz
