#include "core/assembly_guard.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace lanefuzz {
namespace {

std::string unescaped(llvm::StringRef text) {
  std::string result;
  while (!text.empty()) {
    uint8_t byte = text[0];
    size_t length = 1;
    if (text.starts_with("\\\\"))
      length = 2;
    else if (byte == '\\' && text.size() > 2 && llvm::tryGetHexFromNibbles(text[1], text[2], byte))
      length = 3;
    result += static_cast<char>(byte);
    text = text.drop_front(length);
  }
  return result;
}

/// What in a program reaches the assembler as statements.
struct Assembly {
  std::string text;
  /// Whether a symbol is printed in quotes, so that as an operand it spells a file's name.
  bool quotedSymbol = false;
};

Assembly assemblyIn(llvm::StringRef body) {
  Assembly found;
  bool afterKeyword = false;
  for (llvm::StringRef rest = body; !rest.empty();) {
    size_t length = 1;
    if (rest[0] == ';') {
      length = rest.find_first_of("\r\n");
    } else if (rest.starts_with("/*")) {
      length = std::min(rest.find("*/", 2), rest.size()) + 2;
    } else if (rest[0] == '"' || rest.starts_with("c\"")) {
      llvm::StringRef raw = rest.split('"').second.split('"').first;
      length = raw.end() - rest.begin() + 1;
      std::string text = unescaped(raw);
      // Names are printed in comments, which a line break ends. Data is printed escaped.
      if (std::exchange(afterKeyword, false) ||
          (rest[0] == '"' && text.find_first_of("\r\n") != std::string::npos))
        found.text += text + "\n";
    } else if (rest[0] == '@') {
      llvm::StringRef name = rest.drop_front().take_while(
          [](char c) { return llvm::isAlnum(c) || llvm::StringRef("_.$-").contains(c); });
      found.quotedSymbol |= rest.starts_with("@\"") || name.contains('-');
    } else if (rest.starts_with("asm") || rest.starts_with("INLINEASM")) {
      llvm::StringRef word = rest.take_while(llvm::isAlpha);
      afterKeyword |= (word == "asm" || word == "INLINEASM") &&
                      (rest.begin() == body.begin() || !llvm::isAlpha(rest.begin()[-1]));
    }
    rest = rest.substr(length);
  }
  return found;
}

} // namespace

bool assemblyMayReadFiles(llvm::StringRef body) {
  // YAML's quoted forms have escapes of their own, which could hide all that follows.
  static const llvm::Regex quotedYaml("^(---|[\"']?body[\"']? *:)[[:space:]]*[\"'{]",
                                      llvm::Regex::Newline);
  static const llvm::Regex directive("\\.(include|incbin)([^-a-z0-9_./]|$)",
                                     llvm::Regex::IgnoreCase);
  // Operands and macros can put a directive together from pieces.
  static const llvm::Regex splice("\\$|\\.(macro|altmacro|irpc?|rept?)[[:>:]]",
                                  llvm::Regex::IgnoreCase);
  bool isYaml = body.starts_with("---") || body.contains("\n---") || body.contains("body:");
  std::string code;
  if (isYaml) {
    if (body.contains('\\') && quotedYaml.match(body))
      return true;
    for (llvm::StringRef line : llvm::split(body, '\n'))
      if (!line.starts_with("#"))
        code += (line + "\n").str();
  }
  Assembly assembly = assemblyIn(isYaml ? code : body);
  llvm::StringRef text = assembly.text;
  return directive.match(text) ||
         ((text.contains('"') || assembly.quotedSymbol) && splice.match(text));
}

} // namespace lanefuzz
