#pragma once

#include "core/random.h"

#include <llvm/ADT/StringRef.h>

#include <string>

namespace lanefuzz {

/// Changes printed AMDGPU machine IR in SSA form, which is about to go through `pass`, so that it
/// stays valid and computes the same. Returns whether it changed anything.
bool mutateMir(std::string &text, llvm::StringRef cpu, llvm::StringRef pass, Random &random);

} // namespace lanefuzz
