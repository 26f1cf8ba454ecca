#include "triage/text.h"

namespace lanefuzz {

using llvm::StringRef;

std::string replaceAll(const llvm::Regex &pattern, StringRef text,
                       llvm::function_ref<std::string(llvm::ArrayRef<StringRef>)> replacement) {
  std::string result;
  llvm::SmallVector<StringRef> groups;
  while (pattern.match(text, &groups) && !groups[0].empty()) {
    result.append(text.begin(), groups[0].begin());
    result += replacement(groups);
    text = text.drop_front(groups[0].end() - text.begin());
  }
  return result + text.str();
}

std::string replaceAll(const llvm::Regex &pattern, StringRef replacement, StringRef text) {
  return replaceAll(pattern, text, [&](llvm::ArrayRef<StringRef> groups) {
    return pattern.sub(replacement, groups[0]);
  });
}

} // namespace lanefuzz
