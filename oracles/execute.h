#pragma once

#include "core/case.h"
#include "core/verdict.h"

namespace lanefuzz {

/// Runs each function of the case on made-up inputs, as IR and as `code` (PTX text or an AMDGPU
/// object file), and compares. The verdict is WrongCode, Inconclusive or Ok; where nothing can be
/// run, `skipped` says why. The same arguments always give the same judgement.
///
/// `quick` is a campaign's effort: a prefix of the inputs that a full run tries.
Judgement execute(const Case &program, llvm::StringRef code, bool quick);

} // namespace lanefuzz
