#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace lanefuzz {

/// The text without what differs between inputs: numbers, types, registers and the program's names.
std::string generalize(llvm::StringRef text);

/// The innermost pass in a crash log's stack dump; empty if there is none.
std::string runningPass(llvm::StringRef log);

/// The innermost function in a crash log that tells where the fault is, without its arguments:
/// not the C library, an error routine or a container. Empty if the log names none.
std::string faultingFunction(llvm::StringRef log);

/// A group of the first match, with `^` and `$` at each line; empty without a match.
llvm::StringRef firstMatch(llvm::StringRef pattern, llvm::StringRef text, unsigned group = 1);
bool matches(llvm::StringRef pattern, llvm::StringRef text);

} // namespace lanefuzz
