#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <string>

namespace lanefuzz {

struct FunctionSymbol {
  uint64_t address;
  uint64_t size;
  /// Mangled.
  llvm::StringRef name;
};

/// This program's own functions, by address.
llvm::ArrayRef<FunctionSymbol> functionSymbols();

/// The demangled name of this program's function that holds the address; empty if there is none.
std::string functionAt(uint64_t address);

} // namespace lanefuzz
