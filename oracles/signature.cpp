#include "oracles/signature.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Regex.h>

namespace lanefuzz {
namespace {

const llvm::Regex &compiled(llvm::StringRef pattern) {
  static llvm::StringMap<llvm::Regex> cache;
  return cache.try_emplace(pattern, pattern, llvm::Regex::Newline).first->second;
}

struct Rewrite {
  llvm::StringRef pattern;
  llvm::StringRef replacement;
};

constexpr Rewrite generalizations[] = {
    {" *\\(in function: .*\\)", ""},
    {"^.*in function [^:]*: ", ""},
    {" in function:? .*", ""},
    {" *<MCInst.*", ""},
    {"0x[0-9a-fA-F]+", "N"},
    {"[%@$][-a-zA-Z0-9_.$]+", "X"},
    {"[[:<:]]v?[0-9]*(i|f|bf)[0-9]+[[:>:]]", "T"},
    {"[0-9]+", "N"},
};

std::string replaceAll(llvm::StringRef text, const Rewrite &rewrite) {
  std::string result;
  llvm::SmallVector<llvm::StringRef> groups;
  while (!text.empty() && compiled(rewrite.pattern).match(text, &groups)) {
    size_t start = groups[0].data() - text.data();
    result += text.take_front(start);
    result += rewrite.replacement;
    text = text.drop_front(start + groups[0].size());
  }
  return result + text.str();
}

/// `llvm::Foo::bar` from `bool llvm::Foo<int>::bar(int) const (libLLVM.so+0x12)`.
std::string bareFunctionName(llvm::StringRef frame) {
  std::string name;
  int depth = 0;
  for (; !frame.empty(); frame = frame.drop_front()) {
    frame.consume_front("(anonymous namespace)::");
    if (frame.empty() || (frame.front() == '(' && depth == 0))
      break;
    depth += frame.front() == '<';
    if (depth == 0)
      name += frame.front();
    depth -= frame.front() == '>' && depth > 0;
  }
  if (frame.empty() || name.empty() || name.back() == ' ')
    return "";
  return name.substr(name.rfind(' ') + 1);
}

constexpr llvm::StringRef uninformativeFunctions =
    "^(std::|__|llvm::(sys::|report|llvm_unreachable|Small|Dense|AP[IF]|detail::|ilist|cast|dyn_"
    "cast|"
    "isa|Value::|Type::|User::|Use::|EVT::|MVT::|SDValue::|SDNode::|MachineOperand::|MachineInstr::"
    "|"
    "MachineRegisterInfo::|TargetRegisterInfo::|SelectionDAG::get|DataLayout::|raw_|Twine|"
    "[A-Za-z]*PassManager|MachineFunctionPass::|legacy::)|(Print|Run)?S(ignal|tackTrace)|"
    "operator|compileModule|CGPassManager|.*\\$_[0-9])";

} // namespace

llvm::StringRef firstMatch(llvm::StringRef pattern, llvm::StringRef text, unsigned group) {
  llvm::SmallVector<llvm::StringRef> groups;
  return compiled(pattern).match(text, &groups) ? groups[group] : "";
}

bool matches(llvm::StringRef pattern, llvm::StringRef text) {
  return compiled(pattern).match(text);
}

std::string generalize(llvm::StringRef text) {
  constexpr size_t longest = 400;
  std::string result = text.take_front(longest).str();
  for (const Rewrite &rewrite : generalizations)
    result = replaceAll(result, rewrite);
  return llvm::StringRef(result).trim(" \t.:!").str();
}

std::string runningPass(llvm::StringRef log) {
  llvm::StringRef pass = log.rsplit("Running pass '").second.split("' on ").first;
  if (pass.empty())
    pass = log.rsplit("Running pass \"").second.split("\" on ").first;
  return pass.ends_with("Pass Manager") ? "" : pass.str();
}

std::string faultingFunction(llvm::StringRef log) {
  for (llvm::StringRef line : llvm::split(log.rsplit("Stack dump").second, '\n')) {
    llvm::StringRef frame = line.split(" 0x").second.split(' ').second;
    std::string name = bareFunctionName(frame);
    if (!name.empty() && !matches(uninformativeFunctions, name))
      return llvm::StringRef(name).starts_with("llvm::") ? name.substr(6) : name;
  }
  return "";
}

} // namespace lanefuzz
