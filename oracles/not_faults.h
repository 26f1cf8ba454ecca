#pragma once

#include "core/case.h"
#include "core/verdict.h"

namespace lanefuzz {

/// Turns a finding into Unsupported if the case asks for something that the back end never
/// promised.
void excuseUnsupportedInput(const Case &program, Judgement &judgement);

/// Whether the case has an operation that needs libm or fp128 arithmetic, which GPUs lack.
bool needsRuntimeLibrary(const Case &program);

/// Whether the case calls a target intrinsic that some of the back end's GPUs lack.
bool usesOptionalIntrinsic(const Case &program);
bool isOptionalIntrinsic(llvm::StringRef name);

} // namespace lanefuzz
