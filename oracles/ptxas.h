#pragma once

#include "compiler/compilation.h"
#include "core/verdict.h"

#include <llvm/ADT/ArrayRef.h>

namespace lanefuzz {

/// The `-arch` for this PTX: its own `.target`, or the oldest later one that this ptxas accepts.
/// Empty if there is none.
std::string ptxasArch(const std::string &ptxas, llvm::StringRef ptx);

/// The `.version` of this PTX, such as "7.8".
llvm::StringRef ptxVersion(llvm::StringRef ptx);

/// Runs ptxas on one program. `quick` only parses and checks. Nothing if no `-arch` suits it.
std::optional<Compilation> runPtxas(const std::string &ptxas, llvm::StringRef ptx, bool quick);

struct PtxasRejection {
  size_t index;
  /// The part of the batch's run that is about this program, whose names there have a suffix.
  Compilation run;
};

/// The programs that ptxas rejects, in order, found with few processes.
std::vector<PtxasRejection> rejectedByPtxas(const std::string &ptxas,
                                            llvm::ArrayRef<std::string> programs, bool quick);

} // namespace lanefuzz
