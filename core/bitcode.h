#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace lanefuzz {

// LLVM's reader can crash or hang on a damaged file, so these run it in a child process, and throw
// Error if that dies.

/// Nothing if the reader refuses it, as it does bitcode from a newer LLVM.
std::optional<std::string> bitcodeAsText(llvm::StringRef bitcode);

/// For bitcode that this process is to read itself.
void requireHarmlessBitcode(llvm::StringRef bitcode);

} // namespace lanefuzz
