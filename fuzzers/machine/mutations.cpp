#include "fuzzers/machine/mutations.h"

#include "fuzzers/machine/detours.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Regex.h>

namespace lanefuzz {
namespace {

bool containsAny(llvm::StringRef text, std::initializer_list<llvm::StringRef> words) {
  return llvm::any_of(words, [&](llvm::StringRef word) { return text.contains(word); });
}

/// Whether code may go right before and after it. Phis, terminators and the markers of divergent
/// control flow have fixed places in a block.
bool isOrdinary(llvm::StringRef opcode) {
  static const llvm::Regex ordinary(
      "^(COPY$|REG_SEQUENCE$|V_|S_|GLOBAL_|FLAT_|DS_|BUFFER_|SCRATCH_)");
  return ordinary.match(opcode) && !containsAny(opcode, {"BRANCH", "_term", "S_ENDPGM", "PC_B64"});
}

/// An operand's register and subregister.
std::pair<llvm::StringRef, llvm::StringRef> registerIn(llvm::StringRef operand) {
  operand.consume_front("killed ");
  return operand.split('.');
}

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

/// Edits the lines of one function's body. Each mutation is tried at one ordinary instruction, and
/// says whether it applied.
class BodyMutator {
public:
  BodyMutator(std::vector<std::string> &lines, RegisterFile file, bool banksSettled, Random &random)
      : lines(lines), file(file), detours(file, random), banksSettled(banksSettled),
        readsPhysical(banksSettled && random.oneIn(8)), random(random) {
    if (!banksSettled)
      pinWhatSelectionGuarantees();
  }

  bool mutateOnce() {
    static constexpr bool (BodyMutator::*mutations[])() = {&BodyMutator::detourResult,
                                                           &BodyMutator::detourResult,
                                                           &BodyMutator::detourOperand,
                                                           &BodyMutator::detourOperand,
                                                           &BodyMutator::immediateToRegister,
                                                           &BodyMutator::scalarThroughVector,
                                                           &BodyMutator::addPhi,
                                                           &BodyMutator::registerToImmediate,
                                                           &BodyMutator::registerToImmediate,
                                                           &BodyMutator::readIncomingRegister};
    for (unsigned tries = 0; tries < 40; ++tries) {
      at = random.below(lines.size());
      line = lines[at];
      instruction = MirInstruction::parse(line);
      if (isOrdinary(instruction.opcode) && !pinned.contains(instruction.result().text) &&
          (this->*random.pick(mutations))())
        return true;
    }
    return false;
  }

private:
  /// si-fix-sgpr-copies counts on two things: a callee is computed before its call sequence and
  /// only copied inside it, and a loop's lane mask is in a vector register only as a plain
  /// constant.
  void pinWhatSelectionGuarantees() {
    for (const std::string &each : lines) {
      MirInstruction user = MirInstruction::parse(each);
      if (user.opcode == "SI_CALL_ISEL" && !user.operands.empty())
        pinned.insert(registerIn(user.operands[0]).first);
      else if (user.opcode == "SI_IF_BREAK" && user.operands.size() > 1)
        pinWithSources(user.operands[1]);
    }
  }

  void pinWithSources(llvm::StringRef operand) {
    llvm::StringRef reg = registerIn(operand).first;
    if (!reg.starts_with("%") || !pinned.insert(reg).second)
      return;
    MirInstruction definition = definitionOf(reg);
    if (definition.opcode == "COPY" || definition.opcode == "PHI")
      for (llvm::StringRef source : definition.operands)
        pinWithSources(source);
  }

  bool detourResult() {
    std::optional<MirValue> value = renameResult();
    if (value)
      restoreResult(detours.take(*value, constantMovedBy(instruction)));
    return value.has_value();
  }

  bool detourOperand() {
    if (instruction.operands.empty())
      return false;
    llvm::StringRef operand = random.pick(instruction.operands);
    auto [reg, subregister] = registerIn(operand);
    // Some instructions are legal only while two of their operands are the same register.
    auto same = [&](llvm::StringRef other) { return registerIn(other).first == reg; };
    if (llvm::count_if(instruction.operands, same) > 1)
      return false;
    MirInstruction definition = definitionOf(reg);
    MirValue value = definition.result();
    if (value.bits == 0 || definition.opcode == "IMPLICIT_DEF" ||
        definition.opcode.starts_with("SI_"))
      return false;
    MirValue moved = detours.take(value, constantMovedBy(definition));
    moved = detours.define(value.className, "COPY " + moved.text);
    replaceOperand(operand, moved.text + (subregister.empty() ? "" : "." + subregister.str()));
    return true;
  }

  /// Folds a constant earlier than si-fold-operands would, so other passes meet a literal.
  bool registerToImmediate() {
    // Their first two registers are sources of 32 bits, and neither is tied to the result.
    static const llvm::Regex plain("^V_(ADD|SUB|MUL|MIN|MAX|FMA|FMAC|MED3|MUL_LO|MUL_HI|AND|OR|XOR|"
                                   "ADD3|BFI|CMP_[A-Z]+)_[BFIU]32_e64$");
    auto isLiteral = [](llvm::StringRef operand) {
      int64_t number = 0;
      return !operand.getAsInteger(10, number) && (number < -16 || number > 64);
    };
    if (!file.literalsEverywhere || !plain.match(instruction.opcode) ||
        llvm::any_of(instruction.operands, isLiteral))
      return false;
    auto sources = llvm::to_vector(llvm::make_filter_range(
        instruction.operands, [](llvm::StringRef operand) { return operand.contains('%'); }));
    sources.truncate(std::min<size_t>(sources.size(), 2));
    for (llvm::StringRef operand : sources) {
      auto [reg, subregister] = registerIn(operand);
      MirInstruction definition = definitionOf(reg);
      std::optional<int64_t> constant = constantMovedBy(definition);
      // The literal takes the place of a scalar register on the constant bus.
      if (constant && subregister.empty() && definition.opcode == "S_MOV_B32") {
        replaceOperand(operand, std::to_string(*constant));
        return true;
      }
    }
    return false;
  }

  /// Lets a later instruction take an argument or a call's result by a detour from the physical
  /// register itself. The copy stays, since the function's list of live-ins may name its result.
  bool readIncomingRegister() {
    MirValue copy = instruction.result();
    if (!readsPhysical || instruction.opcode != "COPY" || copy.bits == 0 ||
        instruction.operands.size() != 1 ||
        !instruction.operands[0].starts_with(copy.bank == Bank::Scalar ? "$sgpr" : "$vgpr") ||
        (copy.bank != Bank::Scalar && copy.bank != Bank::Vector))
      return false;
    for (std::string &later : llvm::drop_begin(lines, at + 1)) {
      MirInstruction user = MirInstruction::parse(later);
      if (!isOrdinary(user.opcode) || llvm::count(user.operands, copy.text) != 1)
        continue;
      detours.write(line);
      MirValue moved = detours.takeWhole({instruction.operands[0].str(), copy.bank, copy.bits, ""});
      moved = detours.define(copy.className, "COPY " + moved.text);
      later = replaced(later, *llvm::find(user.operands, copy.text), moved.text);
      commit();
      return true;
    }
    return false;
  }

  bool immediateToRegister() {
    // The first two operands of these are sources of 32 bits, with no modifiers between them.
    static const llvm::Regex plain(
        "^(S_(ADD|SUB|MUL|AND|OR|XOR|LSHL|LSHR|ASHR|MIN|MAX|BFE)_[BIU]32|"
        "V_(ADD|SUB|AND|OR|XOR|LSHLREV|LSHRREV|ASHRREV|MIN|MAX|BFE|BFI|"
        "MUL_LO|MUL_HI|CMP_[A-Z]+)_[BIU]32_e64)$");
    if (instruction.operands.size() < 2 || !plain.match(instruction.opcode))
      return false;
    llvm::StringRef operand = instruction.operands[random.below(2)];
    int64_t constant = 0;
    if (operand.getAsInteger(10, constant))
      return false;
    Bank bank = instruction.opcode.starts_with("S_") ? Bank::Scalar : Bank::Vector;
    replaceOperand(operand, detours.take(detours.move(bank, 32, constant), constant).text);
    return true;
  }

  /// Selection does this to a uniform value that only a vector instruction can compute, and leaves
  /// it to si-fix-sgpr-copies to repair.
  bool scalarThroughVector() {
    // A lane mask must stay scalar, and none of these makes one.
    static const llvm::Regex number("^S_(LOAD_DWORD_IMM|(ADD|SUB|MUL|ASHR|MIN|MAX|BFE)_[IU]32)$");
    if (banksSettled || !number.match(instruction.opcode))
      return false;
    std::optional<MirValue> value = renameResult();
    if (value)
      restoreResult(detours.copy(*value, Bank::Vector));
    return value.has_value();
  }

  /// Splits the block after the instruction, and lets its result reach the rest by two paths.
  bool addPhi() {
    size_t label = at;
    while (label > 0 && blockNumber(lines[label]).empty())
      --label;
    std::string head = "%bb." + blockNumber(lines[label]).str();
    std::optional<MirValue> value = maySplitBlock() ? renameResult() : std::nullopt;
    if (!value)
      return false;
    unsigned unused = 0;
    for (const std::string &each : lines)
      if (unsigned number = 0; !blockNumber(each).getAsInteger(10, number))
        unused = std::max(unused, number + 1);
    std::string side = "bb." + std::to_string(unused), tail = "bb." + std::to_string(unused + 1);
    renameIncomingBlock(head, "%" + tail);

    Bank bank = detours.otherBank(*value);
    MirValue direct = detours.copy(*value, bank);
    MirValue condition = detours.move(Bank::Scalar, 32, random.below(2));
    detours.write("    S_CMP_EQ_U32 " + condition.text + ", 0, implicit-def $scc");
    detours.write("    S_CBRANCH_SCC1 %" + tail + ", implicit $scc");
    detours.write("    S_BRANCH %" + side);
    detours.write("  " + side + ":");
    MirValue indirect = detours.copy(detours.take(*value, constantMovedBy(instruction)), bank);
    detours.write("    S_BRANCH %" + tail);
    detours.write("  " + tail + ":");
    if (llvm::StringRef(lines[label + 1]).starts_with("    successors:"))
      detours.write(std::exchange(lines[label + 1], "    successors: %" + side + ", %" + tail));
    restoreResult(
        detours.define(bank, value->bits,
                       "PHI " + direct.text + ", " + head + ", " + indirect.text + ", %" + side));
    return true;
  }

  /// No physical register may be live after the instruction, and no call may be under way. The
  /// markers of divergent control flow act on the start of their block, so must stay in the first.
  bool maySplitBlock() const {
    llvm::StringSet<> written = {"$exec", "$exec_lo", "$mode", "$flat_scr", "$noreg"};
    bool inCall = false;
    for (size_t index = at + 1; index < lines.size() && blockNumber(lines[index]).empty();
         ++index) {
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

  /// Its opcode is empty if there is none.
  MirInstruction definitionOf(llvm::StringRef reg) const {
    std::string start = (reg + ":").str();
    auto found =
        llvm::find_if(lines, [&](llvm::StringRef each) { return each.ltrim().starts_with(start); });
    return found == lines.end() ? MirInstruction() : MirInstruction::parse(*found);
  }

  void renameIncomingBlock(llvm::StringRef from, llvm::StringRef to) {
    for (std::string &each : lines) {
      std::string original = each;
      MirInstruction phi = MirInstruction::parse(original);
      if (phi.opcode == "PHI")
        for (llvm::StringRef operand : llvm::reverse(phi.operands))
          if (operand == from)
            each.replace(operand.data() - original.data(), from.size(), to);
    }
  }

  /// Starts the new lines with the instruction, now writing a fresh register, which is returned.
  std::optional<MirValue> renameResult() {
    MirValue result = instruction.result();
    // A copy of a physical register may be what the function's list of live-ins names.
    bool copiesPhysical = instruction.opcode == "COPY" && llvm::StringRef(line).contains("COPY $");
    if (result.bits == 0 || copiesPhysical)
      return std::nullopt;
    return detours.define(result.className, llvm::StringRef(line).split(" = ").second);
  }

  void restoreResult(const MirValue &value) {
    detours.write("    " + instruction.results + " = COPY " + value.text);
    commit();
  }

  void replaceOperand(llvm::StringRef operand, llvm::StringRef replacement) {
    detours.write(replaced(line, operand, replacement));
    commit();
  }

  /// Puts the new lines in the instruction's place.
  void commit() {
    std::vector<std::string> written = detours.takeLines();
    lines.insert(lines.erase(lines.begin() + at), written.begin(), written.end());
  }

  std::vector<std::string> &lines;
  RegisterFile file;
  Detours detours;
  /// Whether si-fix-sgpr-copies has run.
  bool banksSettled;
  /// Few mutants do, since a pass that fails on it would hide what the rest can show.
  bool readsPhysical;
  /// Registers whose definitions stay as they are.
  llvm::StringSet<> pinned;
  Random &random;
  size_t at = 0;
  std::string line;
  MirInstruction instruction;
};

RegisterFile registerFileOf(llvm::StringRef cpu, llvm::StringRef text) {
  bool cdna2 = cpu == "gfx90a" || cpu.starts_with("gfx94") || cpu.starts_with("gfx95");
  return {.accumulators = (cdna2 || cpu == "gfx908") && !text.contains("amdgpu-agpr-alloc"),
          .alignedTuples = cdna2 || cpu.starts_with("gfx125"),
          .halves = text.contains("vgpr_16"),
          .literalsEverywhere = cpu.starts_with("gfx1")};
}

} // namespace

bool mutateMir(std::string &text, llvm::StringRef cpu, llvm::StringRef pass, Random &random) {
  RegisterFile file = registerFileOf(cpu, text);
  constexpr llvm::StringLiteral bodyStart = "\nbody:             |\n";
  std::string result;
  bool changed = false;
  llvm::StringRef rest = text;
  for (size_t start = 0; (start = rest.find(bodyStart)) != llvm::StringRef::npos;) {
    result += rest.take_front(start + bodyStart.size());
    rest = rest.drop_front(start + bodyStart.size());
    llvm::StringRef body = rest.substr(0, rest.find("\n..."));
    // These give a meaning to a register's inactive lanes, which a copy does not carry.
    if (containsAny(body, {"WWM", "WQM", "INACTIVE", "WRITELANE", "READLANE", "PERMLANE", "_dpp",
                           "_DPP", "BUNDLE"}))
      continue;
    std::vector<std::string> lines;
    for (llvm::StringRef line : llvm::split(body, '\n'))
      lines.push_back(line.str());
    BodyMutator mutator(lines, file, pass != "si-fix-sgpr-copies", random);
    for (uint64_t count = random.between(1, 2 + lines.size() / 4); count != 0; --count)
      changed |= mutator.mutateOnce();
    result += llvm::join(lines, "\n");
    rest = rest.drop_front(body.size());
  }
  text = result + rest.str();
  return changed;
}

} // namespace lanefuzz
