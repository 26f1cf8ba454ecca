#pragma once

#include "core/case.h"

#include <llvm/ADT/ArrayRef.h>

namespace lanefuzz {

/// Larger files are refused unread.
constexpr uint64_t maxCaseBytes = uint64_t{256} << 20;

/// One llc RUN line of a file, or the file itself if it has none.
struct Run {
  /// The program's line numbers are the file's.
  Case program;
  /// The RUN line's number; 0 without one.
  unsigned line = 0;
  /// Why this line cannot be judged; empty if it can.
  std::string skipReason;
};

/// Splits a case or lit test (text or bitcode) into its llc runs, of which there is at least one.
/// `extraFlags` come after each line's own. Throws Error for an empty file or a broken RUN line.
std::vector<Run> parseRuns(llvm::StringRef contents, llvm::ArrayRef<std::string> extraFlags = {});

/// The same for a file; `-` is standard input. An Error's message does not repeat the path.
std::vector<Run> readRuns(const std::string &path, llvm::ArrayRef<std::string> extraFlags = {});

/// The first run that can be judged. Throws Error if there is none.
Case parseCase(llvm::StringRef contents, llvm::ArrayRef<std::string> extraFlags = {});

/// The same for a file. An Error's message starts with the path.
Case readCase(const std::string &path, llvm::ArrayRef<std::string> extraFlags = {});

/// The paths, with each folder replaced by the `.ll`, `.bc` and `.mir` files below it, sorted.
std::vector<std::string> findCaseFiles(llvm::ArrayRef<std::string> paths);

} // namespace lanefuzz
