#pragma once

#include "core/case.h"
#include "core/verdict.h"

// An intrinsic that the GPU lacks can be selected as an instruction with no encoding, and llc then
// crashes where branch relaxation asks for its size. So it does if the back end chose such an
// instruction unasked, which is a fault. Only a control, compiled without the intrinsics, can tell.
namespace lanefuzz {

/// Whether the judgement, as yet unexcused, is that crash.
bool meetsMissingEncoding(const Judgement &judgement);

/// If the judgement excuses that crash, the case with loads and stores in place of its optional
/// intrinsics.
std::optional<Case> controlFor(const Case &program, const Judgement &judgement);

/// Makes `excused` a finding again if the control has the same crash.
void applyControl(Judgement &excused, const Judgement &control);

} // namespace lanefuzz
