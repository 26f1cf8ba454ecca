#pragma once

#include "compiler/tools.h"
#include "core/verdict.h"

#include <llvm/ADT/ArrayRef.h>

namespace lanefuzz {

/// The `-arch` for this PTX: its own `.target`, or the oldest later one that this ptxas accepts.
/// Empty if there is none.
std::string ptxasArch(const std::string &ptxas, llvm::StringRef ptx);

/// The `.version` of this PTX, such as "7.8".
llvm::StringRef ptxVersion(llvm::StringRef ptx);

/// ptxas on one program. It takes as long to start as to assemble a small one, so it is started
/// before the PTX is there.
class PtxasRun {
public:
  /// `likelyArch` is a guess at the PTX's `.target`. `quick` only parses and checks.
  PtxasRun(std::string ptxas, llvm::StringRef likelyArch, bool quick);

  /// Does not wait.
  void begin(std::string ptx);
  /// Nothing if no `-arch` suits the PTX.
  std::optional<Compilation> finish();

private:
  void start(llvm::StringRef newArch, std::optional<llvm::StringRef> input);

  std::string ptxas, arch, ptx;
  bool quick;
  std::optional<RunningTool> tool;
};

struct PtxasRejection {
  size_t index;
  /// The part of the batch's run that is about this program, whose names there have a suffix.
  Compilation run;
};

/// The programs that ptxas rejects, in order, found with few processes.
std::vector<PtxasRejection> rejectedByPtxas(const std::string &ptxas,
                                            llvm::ArrayRef<std::string> programs, bool quick);

} // namespace lanefuzz
