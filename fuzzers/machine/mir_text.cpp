#include "fuzzers/machine/mir_text.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {

MirValue MirValue::ofClass(llvm::StringRef text, llvm::StringRef className) {
  static constexpr std::pair<llvm::StringLiteral, Bank> prefixes[] = {
      {"sreg_", Bank::Scalar},           {"sgpr_", Bank::Scalar},      {"vgpr_", Bank::Vector},
      {"vreg_", Bank::Vector},           {"agpr_", Bank::Accumulator}, {"areg_", Bank::Accumulator},
      {"av_", Bank::VectorOrAccumulator}};
  for (auto [prefix, bank] : prefixes) {
    llvm::StringRef rest = className;
    unsigned bits = 0;
    if (rest.consume_front(prefix) && !rest.consumeInteger(10, bits) && bits >= 16 && bits <= 1024)
      return {text.str(), bank, bits, className.str()};
  }
  return {};
}

MirInstruction MirInstruction::parse(llvm::StringRef line) {
  MirInstruction instruction;
  if (!line.consume_front("    "))
    return instruction;
  line = line.split(" :: ").first;
  if (line.contains(" = "))
    std::tie(instruction.results, line) = line.split(" = ");
  // Flags, such as `nsw`, are in lower case and opcodes are not.
  while (!line.empty() && instruction.opcode.empty()) {
    auto [word, rest] = line.split(' ');
    if (!word.empty() && llvm::isUpper(word.front()))
      instruction.opcode = word;
    line = rest;
  }
  line.split(instruction.operands, ", ", /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return instruction;
}

MirValue MirInstruction::result() const {
  if (!results.starts_with('%') || results.find_first_of(",(.") != llvm::StringRef::npos)
    return {};
  auto [name, className] = results.split(':');
  return MirValue::ofClass(name, className);
}

llvm::StringRef blockNumber(llvm::StringRef line) {
  return line.consume_front("  bb.") ? line.take_while(llvm::isDigit) : "";
}

std::string replaced(llvm::StringRef line, llvm::StringRef part, llvm::StringRef replacement) {
  size_t start = part.data() - line.data();
  return (line.take_front(start) + replacement + line.drop_front(start + part.size())).str();
}

} // namespace lanefuzz
