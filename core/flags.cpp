#include "core/flags.h"

#include "core/case.h"
#include "core/error.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

constexpr llvm::StringRef refusedNames[] = {"load", "I", "print-changed", "basic-block-sections"};

/// They only print, and all but `-o` need a build with assertions.
constexpr llvm::StringRef droppedNames[] = {"o", "debug", "debug-only", "stats"};

// LLVM names such options by these words, so options newer than we are get caught too.
constexpr llvm::StringRef refusedWords[] = {
    "channel", "def",  "dir",     "directory", "dot",     "dotcfg",    "file",   "filename",
    "files",   "lto",  "output",  "path",      "plugin",  "polly",     "replay", "save",
    "trace",   "view", "viewbfi", "export",    "summary", "summaries", "list"};

bool touchesFiles(llvm::StringRef flag) {
  llvm::StringRef name = flagName(flag);
  return llvm::is_contained(refusedNames, name) || flag.contains('/') ||
         llvm::any_of(llvm::split(name, '-'),
                      [](llvm::StringRef word) { return llvm::is_contained(refusedWords, word); });
}

bool compilesNothing(llvm::StringRef name, llvm::StringRef value) {
  return llvm::is_contained({"h", "version", "print-pipeline-passes"}, name) ||
         name.starts_with("help") ||
         ((name == "mcpu" || name == "mattr") && value.ends_with("help"));
}

bool looksLikeInput(llvm::StringRef word) {
  return word.starts_with("%") || word.contains('/') || word.ends_with(".ll") ||
         word.ends_with(".mir") || word.ends_with(".bc");
}

bool isValueOf(llvm::StringRef flag, llvm::StringRef next) {
  if (flag == "-o" || flag == "-mattr")
    return true;
  if (next.consume_front("-"))
    return !next.empty() && llvm::all_of(next, llvm::isDigit);
  return !looksLikeInput(next);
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
    if (!word.contains('=') && index + 1 < words.size() && isValueOf(flag, words[index + 1]))
      flag += "=" + words[++index];
    auto [name, value] = llvm::StringRef(flag).drop_front().split('=');
    if (llvm::is_contained(droppedNames, name))
      continue;
    if (name == "x")
      parsed.language = value;
    else if (name == "O")
      parsed.flags.push_back("-O" + value.str());
    else if (compilesNothing(name, value))
      parsed.refusal = flag + " makes llc print something else than code";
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
