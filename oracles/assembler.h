#pragma once

#include "compiler/compilation.h"
#include "core/case.h"
#include "core/verdict.h"

namespace lanefuzz {

/// What a run of ptxas or the AMDGPU assembler on the case's `assembly` says of the back end.
Judgement judgeAssembly(const Case &program, llvm::StringRef assembly, const Compilation &run);

} // namespace lanefuzz
