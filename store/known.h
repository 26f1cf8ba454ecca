#pragma once

#include "core/case.h"
#include "store/finding.h"

namespace lanefuzz {

/// A file in a folder of known faults: a reduced case under comment lines such as
/// `; VERDICT: crash`. Only the case is needed; the rest says what it showed when it was accepted.
struct KnownFault {
  /// The file's path below the folder, without its ending.
  std::string name;
  std::string path;
  Case program;
  std::optional<Verdict> verdict;
  /// As `commentText` gives them.
  std::string signature, symptom, pass, llvm;
  bool minor = false;
};

/// The folder that `--known` means: itself, or the shipped one if it is empty.
std::string knownFolder(llvm::StringRef option);

/// By name. A missing folder holds none. Throws Error for a file that holds no case.
std::vector<KnownFault> readKnownFaults(const std::string &folder);

/// Copies a published finding's reduced case into the folder. Returns the new file's path.
std::string acceptFinding(const Finding &finding, const std::string &folder);

/// A Markdown page that lists the faults, with links that start with `linkPrefix`.
std::string knownFaultsPage(llvm::ArrayRef<KnownFault> faults, llvm::StringRef linkPrefix);

} // namespace lanefuzz
