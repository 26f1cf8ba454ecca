#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Regex.h>

namespace lanefuzz {

/// Replaces every match by what `replacement` makes of it and its groups.
std::string
replaceAll(const llvm::Regex &pattern, llvm::StringRef text,
           llvm::function_ref<std::string(llvm::ArrayRef<llvm::StringRef>)> replacement);
/// The same, where `\1` stands for the first group.
std::string replaceAll(const llvm::Regex &pattern, llvm::StringRef replacement,
                       llvm::StringRef text);

} // namespace lanefuzz
