#include "store/quoting.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {

std::string commentText(llvm::StringRef text) {
  constexpr llvm::StringRef directives[] = {
      "RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "DEFINE:", "RETRIES:", "END.", "CHECK"};
  std::string line;
  for (char c : text) {
    line += llvm::isPrint(c) ? c : ' ';
    // Directives are upper case.
    for (llvm::StringRef directive : directives)
      if (line.ends_with(directive))
        line.replace(line.size() - directive.size(), directive.size(), directive.lower());
  }
  return line;
}

std::string codeCell(llvm::StringRef text) {
  std::string cell;
  for (char c : text)
    cell += c == '|' ? "\\|" : std::string(1, c == '`' ? '\'' : llvm::isPrint(c) ? c : ' ');
  return cell.empty() ? cell : "`" + cell + "`";
}

std::string codeBlock(llvm::StringRef text, llvm::StringRef language) {
  std::string fence = "```";
  while (text.contains(fence))
    fence += fence;
  return (fence + language + "\n" + text.trim('\n') + "\n" + fence + "\n").str();
}

} // namespace lanefuzz
