#include "core/case.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

llvm::StringRef flagValue(llvm::StringRef flag) {
  return flagName(flag) == "O" ? flag.drop_front(2) : flag.split('=').second;
}

llvm::StringRef tripleInBody(llvm::StringRef body) {
  for (llvm::StringRef line : llvm::split(body, '\n'))
    if (line.ltrim().starts_with("target triple"))
      return line.split('"').second.split('"').first;
  return "";
}

std::string shellQuoted(llvm::StringRef word) {
  auto plain = [](char c) { return llvm::isAlnum(c) || llvm::StringRef("-_=+,.:/").contains(c); };
  if (llvm::all_of(word, plain))
    return word.str();
  std::string result = "'";
  for (char c : word) {
    if (c == '\'')
      result += "'\"'\"'";
    else if (c == '%')
      result += "%%";
    else
      result += llvm::isPrint(c) ? c : ' ';
  }
  return result + "'";
}

} // namespace

llvm::StringRef flagName(llvm::StringRef flag) {
  flag = flag.ltrim('-');
  if (flag.size() == 2 && flag[0] == 'O')
    return "O";
  return flag.split('=').first;
}

std::optional<llvm::StringRef> Case::flag(llvm::StringRef name) const {
  for (const std::string &each : llvm::reverse(flags))
    if (flagName(each) == name)
      return flagValue(each);
  return std::nullopt;
}

bool Case::enables(llvm::StringRef name) const {
  std::optional<llvm::StringRef> value = flag(name);
  return value && *value != "0" && !value->equals_insensitive("false");
}

void Case::setFlag(llvm::StringRef name, llvm::StringRef value) {
  std::string spelled = ("-" + name + (name == "O" || value.empty() ? "" : "=") + value).str();
  auto first = llvm::find_if(flags, [&](const std::string &f) { return flagName(f) == name; });
  auto position = first - flags.begin();
  eraseFlag(flagName(spelled));
  flags.insert(flags.begin() + position, spelled);
}

void Case::eraseFlag(llvm::StringRef name) {
  // The name may point into a flag that is about to move.
  llvm::erase_if(flags, [name = name.str()](const std::string &f) { return flagName(f) == name; });
}

void Case::addFlags(llvm::ArrayRef<std::string> more) {
  for (const std::string &flag : more) {
    llvm::StringRef name = flagName(flag);
    if (name == "mattr")
      llvm::erase(flags, flag);
    else if (name != "run-pass")
      eraseFlag(name);
    flags.push_back(flag);
  }
}

std::optional<Target> Case::target() const {
  Target target;
  target.triple = flag("mtriple") ? *flag("mtriple") : tripleInBody(body);
  if (std::optional<llvm::StringRef> arch = flag("march")) {
    llvm::StringRef rest = llvm::StringRef(target.triple).split('-').second;
    target.triple = rest.empty() ? arch->str() : (*arch + "-" + rest).str();
  }
  llvm::StringRef triple = target.triple;
  if (triple.starts_with("amdg"))
    target.backend = Backend::AMDGPU;
  else if (triple.starts_with("nvptx"))
    target.backend = Backend::NVPTX;
  else
    return std::nullopt;
  target.cpu = flag("mcpu").value_or("");
  std::vector<llvm::StringRef> features;
  for (const std::string &each : flags)
    if (flagName(each) == "mattr" && !flagValue(each).empty())
      features.push_back(flagValue(each));
  target.features = llvm::join(features, ",");
  return target;
}

llvm::StringRef Case::attribute(llvm::StringRef name) const {
  std::string key = ("\"" + name + "\"=\"").str();
  for (llvm::StringRef line : llvm::split(body, '\n'))
    if (llvm::StringRef code = line.split(';').first; code.contains(key))
      return code.split(key).second.split('"').first;
  return "";
}

bool Case::stopsEarly() const {
  return flag("run-pass") || flag("passes") || flag("stop-before") || flag("stop-after");
}

std::string Case::command() const {
  std::string result = "llc";
  for (const std::string &each : flags)
    result += " " + shellQuoted(each);
  return result;
}

std::string Case::text() const {
  // llc reads standard input as IR, so MIR goes by file name.
  const char *input = language == Language::IR ? " < %s" : " -o - %s";
  return (commentMark() + " RUN: " + command() + input + "\n\n" + llvm::StringRef(body).ltrim('\n'))
      .str();
}

} // namespace lanefuzz
