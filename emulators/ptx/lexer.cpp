#include "emulators/ptx/lexer.h"

#include "emulators/ptx/module.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz::ptx {
namespace {

size_t wordLength(llvm::StringRef text) {
  size_t length = 0;
  while (length < text.size()) {
    char c = text[length];
    if (llvm::isAlnum(c) || c == '_' || c == '.' || c == '%' || c == '$')
      ++length;
    else if (c == ':' && text.substr(length).starts_with("::"))
      length += 2;
    else
      break;
  }
  return length;
}

} // namespace

void Lexer::advance() {
  for (;;) {
    rest = rest.drop_while(llvm::isSpace);
    if (rest.starts_with("//"))
      rest = rest.split('\n').second;
    else if (rest.consume_front("/*"))
      rest = rest.split("*/").second;
    else
      break;
  }
  size_t length = rest.starts_with("\"") ? rest.find('"', 1) + 1 : wordLength(rest);
  token = rest.take_front(std::max<size_t>(length, 1));
  rest = rest.drop_front(token.size());
}

llvm::StringRef Lexer::take() {
  if (atEnd())
    reject("the end");
  llvm::StringRef taken = token;
  advance();
  return taken;
}

bool Lexer::accept(llvm::StringRef expected) {
  if (token != expected)
    return false;
  advance();
  return true;
}

void Lexer::expect(llvm::StringRef expected) {
  if (llvm::StringRef found = take(); found != expected)
    reject(found);
}

uint64_t Lexer::takeCount(uint64_t limit) {
  llvm::StringRef word = take();
  uint64_t count = 0;
  if (word.getAsInteger(0, count) || count > limit)
    reject(word);
  return count;
}

void Lexer::skipPast(llvm::StringRef last) {
  while (!accept(last))
    take();
}

void Lexer::skipLine() {
  rest = rest.split('\n').second;
  advance();
}

void Lexer::reject(llvm::StringRef near) { unmodelled("PTX syntax near " + near.take_front(40)); }

} // namespace lanefuzz::ptx
