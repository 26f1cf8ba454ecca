#include "fuzzers/machine/mir_body.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/MathExtras.h>

namespace lanefuzz {
namespace {

std::optional<int64_t> constantMovedBy(const MirInstruction &instruction) {
  bool half = instruction.opcode == "V_MOV_B16_t16_e64";
  bool moves = half || llvm::is_contained({"S_MOV_B32", "S_MOV_B64", "S_MOV_B64_IMM_PSEUDO",
                                           "V_MOV_B32_e32", "V_MOV_B64_PSEUDO"},
                                          instruction.opcode);
  int64_t value = 0;
  if (!moves || instruction.operands.size() <= half || (half && instruction.operands[0] != "0") ||
      instruction.operands[half].getAsInteger(10, value))
    return std::nullopt;
  return value;
}

} // namespace

std::pair<llvm::StringRef, llvm::StringRef> registerIn(llvm::StringRef operand) {
  operand.consume_front("killed ");
  return operand.split('.');
}

MirInstruction MirBody::definitionOf(llvm::StringRef reg) const {
  std::string start = (reg + ":").str();
  auto found =
      llvm::find_if(lines, [&](llvm::StringRef each) { return each.ltrim().starts_with(start); });
  return found == lines.end() ? MirInstruction() : MirInstruction::parse(*found);
}

std::optional<int64_t> MirBody::constantMadeBy(const MirInstruction &instruction) const {
  llvm::ArrayRef<llvm::StringRef> operands = instruction.operands;
  if (instruction.opcode != "REG_SEQUENCE" || operands.size() != 4 ||
      operands[1] != "%subreg.sub0" || operands[3] != "%subreg.sub1")
    return constantMovedBy(instruction);
  auto word = [&](llvm::StringRef operand) {
    auto [reg, subregister] = registerIn(operand);
    return subregister.empty() ? constantMovedBy(definitionOf(reg)) : std::nullopt;
  };
  std::optional<int64_t> low = word(operands[0]), high = word(operands[2]);
  return low && high ? std::optional<int64_t>(llvm::Make_64(*high, *low)) : std::nullopt;
}

/// No physical register may be live after the instruction, and no call may be under way. The
/// markers of divergent control flow act on the start of their block, so must stay in the first.
bool MirBody::maySplitAfter(size_t at) const {
  llvm::StringSet<> written = {"$exec", "$exec_lo", "$mode", "$flat_scr", "$noreg"};
  bool inCall = false;
  for (size_t index = at + 1; index < lines.size() && blockNumber(lines[index]).empty(); ++index) {
    MirInstruction later = MirInstruction::parse(lines[index]);
    inCall |= later.opcode == "ADJCALLSTACKUP";
    if (later.opcode == "SI_END_CF" || later.opcode == "SI_ELSE" ||
        (later.opcode == "ADJCALLSTACKDOWN" && !inCall))
      return false;
    llvm::SmallVector<llvm::StringRef> writes = {later.results};
    for (llvm::StringRef operand : later.operands) {
      llvm::StringRef reg = operand.substr(operand.find('$'));
      if (operand.starts_with("implicit-def"))
        writes.push_back(reg);
      else if (!reg.empty() && !written.contains(reg))
        return false;
    }
    written.insert_range(writes);
  }
  return true;
}

void MirBody::renameIncomingBlock(llvm::StringRef from, llvm::StringRef to) {
  for (std::string &each : lines) {
    std::string original = each;
    MirInstruction phi = MirInstruction::parse(original);
    if (phi.opcode == "PHI")
      for (llvm::StringRef operand : llvm::reverse(phi.operands))
        if (operand == from)
          each.replace(operand.data() - original.data(), from.size(), to);
  }
}

} // namespace lanefuzz
