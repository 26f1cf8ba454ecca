#pragma once

#include "core/target.h"
#include "core/verdict.h"

#include <llvm/Support/JSON.h>

namespace lanefuzz {

/// How a finding's reduced case fares with the `--baseline` llc.
enum class Baseline {
  NotAsked,
  /// The baseline compiles it with no finding.
  Regression,
  /// The baseline has a finding on it too.
  Shared,
  /// The baseline cannot parse it or does not support it.
  Unjudged
};

/// One cause: the contents of a `finding.json`.
struct Finding {
  /// Its folder's name: readable words, then a hash of the cause.
  std::string id;
  Verdict verdict = Verdict::Crash;
  /// Names the cause: the symptom and, where many causes share that, what tells them apart.
  std::string signature;
  /// The signature that `check` gives the reduced case.
  std::string symptom;
  std::string message;
  Backend backend = Backend::AMDGPU;
  /// The reduced case's CPU; empty if it leaves that to llc.
  std::string target;
  /// The pass at fault; empty if it is not known.
  std::string pass;
  /// The pass that first broke the code, as llc prints it, where `pass` does not say so.
  std::string brokenBy;
  /// What the reduced case cannot do without: its operations, and its unusual types and places.
  std::vector<std::string> operations, traits;
  /// More that it needs, each as "topic: value".
  std::vector<std::string> clues;
  /// Which edition of the grouping rules those three lists were made for.
  int64_t rules = 0;
  uint64_t hits = 0;
  bool minor = false;
  /// The known fault that has the same cause; empty if the finding is new.
  std::string known;
  /// The planted fault that causes it, in which case it is no fault of LLVM's.
  std::string plant;
  Baseline baseline = Baseline::NotAsked;
  /// One line for each other way in which the cause showed: types, CPU, flags.
  std::vector<std::string> variants;
  /// Seconds since 1970.
  int64_t firstSeen = 0;
  /// The version of LLVM that showed it, and the one that last failed to, if any.
  std::string llvm, fixedIn;
  /// "ll" or "mir": the ending of `original`, `reduced` and `test`.
  std::string extension = "ll";
  /// Its folder's path; not stored.
  std::string folder;
  /// The id of the worse finding that has taken it in since it was read; not stored.
  std::string supersededBy;

  bool isNew() const { return known.empty(); }
  /// Whether `--baseline` keeps it out of the findings.
  bool isSetAside() const { return baseline == Baseline::Shared || baseline == Baseline::Unjudged; }
  /// The path of "original", "reduced" or "test".
  std::string caseFile(llvm::StringRef stem) const {
    return folder + "/" + stem.str() + "." + extension;
  }
};

llvm::json::Value toJSON(const Finding &finding);
bool fromJSON(const llvm::json::Value &value, Finding &finding, llvm::json::Path path);

/// The text as a JSON string; bytes that are not UTF-8 become replacement characters.
llvm::json::Value jsonText(llvm::StringRef text);

} // namespace lanefuzz
