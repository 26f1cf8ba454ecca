#pragma once

#include <llvm/ADT/StringRef.h>

namespace lanefuzz::ptx {

/// Splits PTX into words (names, numbers, directives and whole mnemonics), strings and single
/// punctuation marks. What does not fit throws Stop.
class Lexer {
public:
  explicit Lexer(llvm::StringRef text) : rest(text) { advance(); }

  bool atEnd() const { return token.empty(); }
  llvm::StringRef peek() const { return token; }
  llvm::StringRef take();
  bool accept(llvm::StringRef expected);
  void expect(llvm::StringRef expected);
  /// A whole number no greater than `limit`.
  uint64_t takeCount(uint64_t limit);
  void skipPast(llvm::StringRef last);
  /// Drops the next token and the rest of its line.
  void skipLine();
  [[noreturn]] static void reject(llvm::StringRef near);

private:
  void advance();

  llvm::StringRef token;
  llvm::StringRef rest;
};

} // namespace lanefuzz::ptx
