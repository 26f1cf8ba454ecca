#pragma once

#include "core/case.h"
#include "core/random.h"
#include "oracles/check.h"

namespace lanefuzz {

/// Stops an AMDGPU IR case before a machine pass, changes its machine IR in ways that keep its
/// meaning, and returns a MIR case that goes on from there. The IR is kept in comment lines that
/// start with `# IR: `, as the reference for execution. Nothing if the case does not get that far.
/// Costs one partial compile.
std::optional<Case> mutateMachineCode(const Case &program, Checker &checker, Random &random);

/// Whether a finding in a case from `mutateMachineCode` is the back end's fault: the mutant passes
/// the verifier and our checkers on entry, and the same stop and restart without the mutations is
/// clean.
bool mutantIsAtFault(const Case &mutant, Checker &checker);

} // namespace lanefuzz
