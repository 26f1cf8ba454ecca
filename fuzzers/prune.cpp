#include "fuzzers/prune.h"

#include "compiler/coverage.h"
#include "core/case_file.h"
#include "core/error.h"
#include "oracles/check.h"

#include <llvm/Support/FileSystem.h>

namespace lanefuzz {
namespace {

namespace fs = llvm::sys::fs;

bool addsNothing(const std::string &path, Checker &checker) {
  Case program;
  try {
    program = readCase(path);
  } catch (const Error &) {
    return false;
  }
  Trial trial = checker.explore(program, checker.settings());
  return trial.judgement.verdict == Verdict::Ok && trial.novelty == 0;
}

} // namespace

Pruned pruneCorpus(const Campaign &campaign) {
  std::vector<std::pair<uint64_t, std::string>> entries;
  for (const std::string &path : campaign.corpusFiles())
    if (uint64_t size = 0; !fs::file_size(path, size))
      entries.emplace_back(size, path);
  llvm::sort(entries);

  coverage::start();
  // The verifier and the assembly printer are part of what a campaign covers.
  Checker checker({.oracles = {.checkers = false, .execute = false}, .confirm = false});
  Pruned result;
  for (const auto &[size, path] : entries) {
    if (!addsNothing(path, checker)) {
      result.kept += fs::exists(path);
    } else if (std::error_code error = fs::remove(path)) {
      throw Error(path + ": " + error.message());
    } else {
      ++result.removed;
    }
  }
  return result;
}

} // namespace lanefuzz
