#include "fuzzers/machine/mutations.h"

#include "fuzzers/machine/detours.h"
#include "fuzzers/machine/mir_body.h"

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

/// Edits the lines of one function's body. Each mutation is tried at one ordinary instruction, and
/// says whether it applied.
class BodyMutator {
public:
  BodyMutator(MirBody &body, RegisterFile file, bool banksSettled, Random &random)
      : body(body), lines(body.lines), file(file), detours(file, random),
        banksSettled(banksSettled), readsPhysical(banksSettled && random.oneIn(16)),
        random(random) {
    if (!banksSettled)
      pinWhatSelectionGuarantees();
  }

  bool mutate() {
    if (random.oneIn(3) && sweep())
      return true;
    return scatter();
  }

private:
  using Mutation = bool (BodyMutator::*)();

  /// One that fits few instructions.
  Mutation choosyMutation() {
    using B = BodyMutator;
    return random.pick({&B::immediateToRegister, &B::scalarThroughVector, &B::registerToImmediate,
                        &B::registerToImmediate, &B::readIncomingRegister, &B::swapSources});
  }

  Mutation anyMutation() {
    using B = BodyMutator;
    if (random.oneIn(2))
      return choosyMutation();
    return random.pick(
        {&B::detourResult, &B::detourResult, &B::detourOperand, &B::detourOperand, &B::addPhi});
  }

  bool tryAt(size_t index, Mutation mutation) {
    at = index;
    line = lines[at];
    instruction = MirInstruction::parse(line);
    return isOrdinary(instruction.opcode) && !pinned.contains(instruction.result().text) &&
           (this->*mutation)();
  }

  bool scatter() {
    bool changed = false;
    for (uint64_t count = random.between(1, 2 + lines.size() / 4); count != 0; --count) {
      for (unsigned tries = 0; tries < 40; ++tries) {
        if (size_t index = random.below(lines.size()); tryAt(index, anyMutation())) {
          changed = true;
          break;
        }
      }
    }
    return changed;
  }

  /// A few choosy mutations, each at half of the places that it fits. They are otherwise seldom
  /// taken, and buried under detours when they are.
  bool sweep() {
    bool changed = false;
    for (unsigned round = 0; round < 3; ++round) {
      Mutation mutation = choosyMutation();
      // From the end, so that it does not meet its own lines.
      for (size_t index = lines.size(); index-- > 0;)
        changed |= random.oneIn(2) && tryAt(index, mutation);
    }
    return changed;
  }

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
    MirInstruction definition = body.definitionOf(reg);
    if (definition.opcode == "COPY" || definition.opcode == "PHI")
      for (llvm::StringRef source : definition.operands)
        pinWithSources(source);
  }

  bool detourResult() {
    std::optional<MirValue> value = renameResult();
    if (value)
      restoreResult(detours.take(*value, body.constantMadeBy(instruction)));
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
    MirInstruction definition = body.definitionOf(reg);
    MirValue value = definition.result();
    if (value.bits == 0 || definition.opcode == "IMPLICIT_DEF" ||
        definition.opcode.starts_with("SI_"))
      return false;
    MirValue moved = detours.take(value, body.constantMadeBy(definition));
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
      MirInstruction definition = body.definitionOf(reg);
      std::optional<int64_t> constant = body.constantMadeBy(definition);
      // The literal takes the place of a scalar register on the constant bus.
      if (constant && subregister.empty() && definition.opcode == "S_MOV_B32") {
        replaceOperand(operand, std::to_string(*constant));
        if (random.oneIn(2))
          tryAt(at, &BodyMutator::swapSources);
        return true;
      }
    }
    return false;
  }

  /// Selection puts a constant second, so passes seldom meet one in first place.
  bool swapSources() {
    static const llvm::Regex integer("^(S_(ADD|MUL|AND|OR|XOR|MIN|MAX)_[BIU](32|64)|"
                                     "V_(ADD|AND|OR|XOR|MIN|MAX|MUL_LO|MUL_HI)_[BIU]32_e64)$");
    static const llvm::Regex real("^V_(ADD|MUL|FMA|FMAC)_F(32|64)(_pseudo)?_e64$");
    // Modifiers come before each source of the latter.
    size_t width = real.match(instruction.opcode) ? 2 : 1;
    llvm::ArrayRef<llvm::StringRef> operands = instruction.operands;
    if ((width == 1 && !integer.match(instruction.opcode)) || operands.size() < 2 * width)
      return false;
    auto sources = llvm::to_vector(operands.take_front(2 * width));
    llvm::StringRef both(sources.front().begin(), sources.back().end() - sources.front().begin());
    std::rotate(sources.begin(), sources.begin() + width, sources.end());
    replaceOperand(both, llvm::join(sources, ", "));
    return true;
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
    std::optional<MirValue> value = body.maySplitAfter(at) ? renameResult() : std::nullopt;
    if (!value)
      return false;
    unsigned unused = 0;
    for (const std::string &each : lines)
      if (unsigned number = 0; !blockNumber(each).getAsInteger(10, number))
        unused = std::max(unused, number + 1);
    std::string side = "bb." + std::to_string(unused), tail = "bb." + std::to_string(unused + 1);
    body.renameIncomingBlock(head, "%" + tail);

    Bank bank = detours.otherBank(*value);
    std::optional<int64_t> constant = body.constantMadeBy(instruction);
    // Selection also gives a uniform phi a constant in a vector register. 0 and -1 may be lane
    // masks.
    bool viaVector = !banksSettled && bank == Bank::Scalar && constant && *constant != 0 &&
                     *constant != -1 && random.oneIn(3);
    MirValue direct =
        viaVector ? detours.move(Bank::Vector, value->bits, *constant) : detours.copy(*value, bank);
    MirValue condition = detours.move(Bank::Scalar, 32, random.below(2));
    detours.write("    S_CMP_EQ_U32 " + condition.text + ", 0, implicit-def $scc");
    detours.write("    S_CBRANCH_SCC1 %" + tail + ", implicit $scc");
    detours.write("    S_BRANCH %" + side);
    detours.write("  " + side + ":");
    MirValue indirect = detours.copy(detours.take(*value, constant), bank);
    detours.write("    S_BRANCH %" + tail);
    detours.write("  " + tail + ":");
    if (llvm::StringRef(lines[label + 1]).starts_with("    successors:"))
      detours.write(std::exchange(lines[label + 1], "    successors: %" + side + ", %" + tail));
    restoreResult(
        detours.define(bank, value->bits,
                       "PHI " + direct.text + ", " + head + ", " + indirect.text + ", %" + side));
    return true;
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

  MirBody &body;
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
  // Few mutants have both: LLVM 22 often fails on the two together, which hides what else is there.
  if (file.accumulators && !random.oneIn(12))
    (random.oneIn(4) ? file.accumulators : file.widerVectors) = false;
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
    MirBody edited;
    for (llvm::StringRef line : llvm::split(body, '\n'))
      edited.lines.push_back(line.str());
    changed |= BodyMutator(edited, file, pass != "si-fix-sgpr-copies", random).mutate();
    result += llvm::join(edited.lines, "\n");
    rest = rest.drop_front(body.size());
  }
  text = result + rest.str();
  return changed;
}

} // namespace lanefuzz
