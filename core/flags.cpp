#include "core/flags.h"

#include "core/case.h"
#include "core/error.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

constexpr llvm::StringRef refusedNames[] = {
    "load", "I", "h", "version", "stats", "print-changed", "basic-block-sections"};

// LLVM names such options by these words, so options newer than we are get caught too.
constexpr llvm::StringRef refusedWords[] = {
    "channel", "def",   "dir",  "directory", "dot",    "dotcfg",  "file",      "filename",
    "files",   "help",  "lto",  "output",    "path",   "plugin",  "polly",     "replay",
    "save",    "trace", "view", "viewbfi",   "export", "summary", "summaries", "list"};

bool touchesFiles(llvm::StringRef flag) {
  llvm::StringRef name = flagName(flag);
  return llvm::is_contained(refusedNames, name) || flag.contains('/') ||
         llvm::any_of(llvm::split(name, '-'),
                      [](llvm::StringRef word) { return llvm::is_contained(refusedWords, word); });
}

bool looksLikeInput(llvm::StringRef word) {
  return word.starts_with("%") || word.contains('/') || word.ends_with(".ll") ||
         word.ends_with(".mir") || word.ends_with(".bc");
}

} // namespace

ParsedFlags parseFlags(llvm::ArrayRef<std::string> words) {
  ParsedFlags parsed;
  for (size_t index = 0; index < words.size(); ++index) {
    llvm::StringRef word = words[index];
    if (word.ltrim('-').empty())
      continue;
    if (!word.starts_with("-")) {
      parsed.inputs.push_back(word.str());
      continue;
    }
    std::string flag = "-" + word.ltrim('-').str();
    if (!word.contains('=') && index + 1 < words.size()) {
      llvm::StringRef next = words[index + 1];
      if (flag == "-o" || (!next.starts_with("-") && !looksLikeInput(next)))
        flag += "=" + words[++index];
    }
    auto [name, value] = llvm::StringRef(flag).drop_front().split('=');
    if (name == "o")
      continue;
    if (name == "x")
      parsed.language = value;
    else if (name == "O")
      parsed.flags.push_back("-O" + value.str());
    else if (touchesFiles(flag))
      parsed.refusal = "-" + name.str() + " could make llc use files or load code";
    else if (flag.find('%') != std::string::npos)
      parsed.refusal = flag + " needs a lit substitution";
    else
      parsed.flags.push_back(flag);
  }
  return parsed;
}

ParsedFlags parseExtraFlags(llvm::ArrayRef<std::string> words) {
  ParsedFlags parsed = parseFlags(words);
  if (!parsed.refusal.empty())
    throw Error(parsed.refusal);
  if (!parsed.inputs.empty())
    throw Error("'" + parsed.inputs[0] + "' after -- is not an llc flag");
  return parsed;
}

} // namespace lanefuzz
