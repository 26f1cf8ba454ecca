#include "emulators/ptx/instructions.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace lanefuzz::ptx {
namespace {

using arithmetic::Format;
using llvm::APFloat;
using llvm::RoundingMode;
using llvm::StringRef;

template <class T> using Switch = llvm::StringSwitch<std::optional<T>>;

std::optional<Modifier> findFlag(StringRef word) {
  return Switch<Modifier>(word)
      .Case("ftz", Ftz)
      .Case("sat", Sat)
      .Case("relu", Relu)
      .Case("NaN", PropagateNaN)
      .Case("abs", Abs)
      .Case("xorsign", XorSign)
      .Case("satfinite", SatFinite)
      .Default(std::nullopt);
}

std::optional<RoundingMode> findRounding(StringRef word) {
  return Switch<RoundingMode>(word)
      .Cases({"rn", "rni"}, RoundingMode::NearestTiesToEven)
      .Cases({"rz", "rzi"}, RoundingMode::TowardZero)
      .Cases({"rm", "rmi"}, RoundingMode::TowardNegative)
      .Cases({"rp", "rpi"}, RoundingMode::TowardPositive)
      .Case("rna", RoundingMode::NearestTiesToAway)
      .Default(std::nullopt);
}

std::optional<uint8_t> findRelations(StringRef word) {
  using enum arithmetic::Relation;
  if (word.size() == 3 && word.consume_back("u"))
    if (std::optional<uint8_t> ordered = findRelations(word))
      return *ordered | Unordered;
  return Switch<uint8_t>(word)
      .Case("eq", Equal)
      .Case("ne", Less | Greater)
      .Cases({"lt", "lo"}, Less)
      .Cases({"le", "ls"}, Less | Equal)
      .Cases({"gt", "hi"}, Greater)
      .Cases({"ge", "hs"}, Greater | Equal)
      .Case("num", Less | Equal | Greater)
      .Case("nan", Unordered)
      .Default(std::nullopt);
}

/// Orderings, scopes, cache policies and promises, none of which a single warp can observe.
bool isHint(StringRef word) {
  static constexpr StringRef hints[] = {
      "volatile", "weak", "relaxed", "acquire", "release", "acq_rel", "sc",    "mmio", "cta",
      "cluster",  "gpu",  "gl",      "sys",     "nc",      "ca",      "cg",    "cs",   "lu",
      "cv",       "wb",   "wt",      "uni",     "aligned", "sync",    "noftz", "L1",   "L2"};
  return llvm::is_contained(hints, word.split("::").first);
}

/// False if the word is part of the instruction's name.
bool applyModifier(Opcode &opcode, StringRef word, bool compares) {
  if (std::optional<Type> type = findType(word)) {
    if (opcode.has(SecondType))
      return false;
    if (opcode.resultType.kind == Type::None)
      opcode.resultType = *type;
    else
      opcode.modifiers |= SecondType;
    opcode.type = *type;
  } else if (std::optional<Modifier> flag = findFlag(word)) {
    opcode.modifiers |= *flag;
  } else if (std::optional<RoundingMode> rounding = findRounding(word)) {
    opcode.modifiers |= word.ends_with("i") ? IntegerRounding : Rounding;
    opcode.mode.rounding = *rounding;
  } else if (std::optional<StateSpace> space = findStateSpace(word)) {
    opcode.modifiers |= InSpace;
    opcode.space = *space;
  } else if (word == "v2" || word == "v4" || word == "v8") {
    opcode.modifiers |= Vector;
    opcode.vectorLength = word.back() - '0';
  } else if (std::optional<uint8_t> relations = findRelations(word); relations && compares) {
    opcode.modifiers |= Comparison;
    opcode.relations = *relations;
  } else {
    return isHint(word);
  }
  return true;
}

/// The first row of that name that takes the type and the modifiers.
const Definition *findDefinition(StringRef name, Type type, unsigned modifiers,
                                 size_t leastSignature = 0) {
  static const auto byName = [] {
    llvm::StringMap<llvm::SmallVector<const Definition *, 2>> rows;
    for (auto table : {integerInstructions(), floatInstructions(), conversionInstructions(),
                       memoryInstructions(), controlInstructions(), warpInstructions()})
      for (const Definition &row : table)
        rows[row.name].push_back(&row);
    return rows;
  }();
  for (const Definition *row : byName.lookup(name))
    if (row->kinds & type.kind && !(modifiers & ~row->modifiers) &&
        (row->execute || type.bits <= 64) && row->signature.size() >= leastSignature)
      return row;
  return nullptr;
}

} // namespace

std::optional<Type> findType(StringRef name) {
  uint8_t elements = name.consume_back("x2") ? 2 : 1;
  auto real = [&](uint8_t bits, Format format) {
    return Type{Type::Float, bits, elements, format};
  };
  auto narrow = [&](uint8_t bits, APFloat::Semantics format) {
    return Type{.kind = Type::Narrow, .bits = bits, .elements = elements, .narrowFormat = format};
  };
  uint8_t bits = 0;
  if (!name.empty() && StringRef("bus").contains(name.front()) &&
      !name.drop_front().getAsInteger(10, bits) && bits >= 8 && llvm::isPowerOf2_32(bits) &&
      (elements == 1 || bits == 16))
    return Type{name.front() == 's' ? Type::Signed : Type::Unsigned, bits, elements};
  std::optional<Type> type = Switch<Type>(name)
                                 .Case("pred", Type{Type::Predicate, 1})
                                 .Case("f16", real(16, Format::F16))
                                 .Case("bf16", real(16, Format::BF16))
                                 .Case("f32", real(32, Format::F32))
                                 .Case("f64", real(64, Format::F64))
                                 .Case("tf32", narrow(32, APFloat::S_FloatTF32))
                                 .Case("e4m3", narrow(8, APFloat::S_Float8E4M3FN))
                                 .Case("e5m2", narrow(8, APFloat::S_Float8E5M2))
                                 .Case("e2m3", narrow(8, APFloat::S_Float6E2M3FN))
                                 .Case("e3m2", narrow(8, APFloat::S_Float6E3M2FN))
                                 .Case("e2m1", narrow(4, APFloat::S_Float4E2M1FN))
                                 .Default(std::nullopt);
  return type && type->totalBits() <= 64 ? type : std::nullopt;
}

std::optional<StateSpace> findStateSpace(StringRef name) {
  return Switch<StateSpace>(name.split("::").first)
      .Case("global", StateSpace::Global)
      .Case("const", StateSpace::Const)
      .Case("shared", StateSpace::Shared)
      .Case("local", StateSpace::Local)
      .Case("param", StateSpace::Param)
      .Default(std::nullopt);
}

Opcode decode(StringRef mnemonic) {
  Opcode opcode{.mnemonic = mnemonic};
  auto [base, words] = mnemonic.split('.');
  llvm::SmallString<32> name = base;
  if (!words.empty())
    for (StringRef word : llvm::split(words, '.'))
      if (!applyModifier(opcode, word, base == "set" || base == "setp"))
        name.append({".", word});
  opcode.mode.flushInputs = opcode.mode.flushOutputs = opcode.has(Ftz);

  opcode.definition = opcode.operation = findDefinition(name, opcode.type, opcode.modifiers);
  if (opcode.definition)
    return opcode;
  // A row such as `atom.*` leaves the rest of the name, and of the modifiers, to an operation.
  if (const Definition *general = findDefinition((base + ".*").str(), opcode.type, 0)) {
    opcode.operation = findDefinition(name.substr(base.size() + 1), opcode.type,
                                      opcode.modifiers & ~general->modifiers);
    if (opcode.operation && opcode.operation->signature == "TTT")
      opcode.definition = general;
  }
  return opcode;
}

void fitToOperands(Instruction &instruction) {
  size_t length = instruction.operands.size() - instruction.firstListLength + 1;
  if (instruction.definition->compute && instruction.definition->signature.size() < length)
    instruction.definition = instruction.operation = findDefinition(
        instruction.definition->name, instruction.type, instruction.modifiers, length);
}

} // namespace lanefuzz::ptx
