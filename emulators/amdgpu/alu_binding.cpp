// Turns an ALU instruction in any encoding into the computations that it stands for.

#include "emulators/amdgpu/alu.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz::amdgpu {
namespace {

using llvm::StringRef;
using Kind = Operand::Kind;
using Rest = Destination::Rest;
using Computations = llvm::SmallVector<Computation, 1>;

uint64_t topBit(unsigned bits) { return uint64_t{1} << (bits - 1); }

Source makeSource(Operand operand, Type type) {
  if (!operand.isRegister() && operand.kind != Kind::Scc) {
    operand.value = type.expand(operand);
    operand.kind = Kind::Integer;
  }
  Source source{operand, type};
  source.cleared = operand.absolute ? topBit(type.bits) : 0;
  source.flipped = operand.negate ? topBit(type.bits) : 0;
  return source;
}

class AluBinder {
public:
  AluBinder(Instruction &instruction, const Chip &chip)
      : instruction(instruction), chip(chip), name(instruction.name) {}

  bool findOperation() {
    const Operation *&operation = main.operation;
    if (name.contains("_saveexec_")) {
      auto [stem, type] = name.split("_saveexec");
      main.writesExec = true;
      operation = findIntegerOperation((stem + type).str());
    } else if (name == "v_pk_mov_b32") {
      operation = findIntegerOperation("v_mov_b32");
    } else if (const Operation *integer = findIntegerOperation(name)) {
      operation = integer;
    } else if (const Operation *real = findFloatOperation(name)) {
      operation = real;
    } else {
      operation = findComparison(name, main.lane.variant);
      main.writesExec = name.starts_with("v_cmpx_");
    }
    return operation != nullptr;
  }

  bool isScalar() const { return name.starts_with("s_") || name.starts_with("v_s_"); }

  Computations bind() {
    findTypes();
    assignOperands();
    readOutputModifiers();
    if (isScalar())
      return {main};
    main.dpp = Dpp::parse(instruction);
    if (name.starts_with("v_pk_"))
      return splitPacked();
    if (has(Mixed))
      selectMixed();
    else if (name.starts_with("v_dot") && main.lane.result.bits == 32)
      selectDot();
    else if (instruction.has("src0_sel"))
      selectSdwa();
    else
      selectHalves();
    return {main};
  }

private:
  bool has(Trait trait) const { return main.operation->traits & trait; }

  void findTypes() {
    auto [stem, lastWord] = name.rsplit('_');
    Type last = Type::parse(lastWord).value_or(Type());
    Type before = Type::parse(stem.rsplit('_').second).value_or(last);
    for (StringRef word : llvm::split(main.operation->types, ' '))
      types.push_back(word == "S" ? last : word == "D" ? before : *Type::parse(word));
    main.lane.type = last;
    main.lane.result = types[0];
  }

  void addSource(const Operand &operand) {
    if (main.sources.size() == 3)
      unmodelled(name);
    Type type = types[std::min(main.sources.size() + 1, types.size() - 1)];
    main.sources.push_back(makeSource(operand, type));
  }

  void assignOperands() {
    unsigned next = 0, end = instruction.operands.size();
    if (main.lane.result.kind != Type::Kind::Flag) {
      main.destination = {instruction.operand(next++), {0, main.lane.result.bits}};
      if (!isScalar() && (has(WritesFlag) || name.contains("_co_")))
        main.flagOut = instruction.operand(next++);
    } else if (!isScalar() && end == 3) {
      main.flagOut = instruction.operand(next++);
    }
    if (has(ReadsVcc) || (has(ReadsFlag) && instruction.dual))
      main.flagIn = {Kind::Scalar, Vcc, 2};
    else if (has(ReadsFlag) && !isScalar())
      main.flagIn = instruction.operand(--end);
    while (next < end)
      addSource(instruction.operand(next++));
    if (has(Accumulates))
      addSource(main.destination.operand);
    if (isScalar() && main.writesExec)
      addSource({Kind::Scalar, Exec, static_cast<uint16_t>(main.lane.bits() / 32)});
  }

  void readOutputModifiers() {
    bool isFloat = main.lane.result.isFloat();
    main.clamps = (isFloat || has(Saturates)) && instruction.has("clamp");
    if (isFloat)
      main.outputScale =
          llvm::Log2_32(instruction.number("mul", 1)) - llvm::Log2_32(instruction.number("div", 1));
    if (name.contains("bitop3"))
      main.lane.variant = instruction.number("bitop3");
  }

  void writeHalf(Computation &computation, bool high) const {
    uint8_t bits = computation.lane.result.bits;
    computation.destination.field = {static_cast<uint8_t>(high ? bits : 0), bits};
    computation.destination.rest = Rest::Kept;
  }

  /// 16-bit operands: true16's `.h`, or VOP3's `op_sel`, whose last entry is the result's.
  void selectHalves() {
    auto selects = instruction.list("op_sel");
    for (auto [index, source] : llvm::enumerate(main.sources)) {
      bool selected = index + 1 < selects.size() && selects[index];
      if (selected && source.type.bits > 16)
        unmodelled(name + " op_sel");
      source.field.shift = source.operand.high || selected ? 16 : 0;
    }
    if (main.lane.result.bits != 16)
      return;
    bool high = main.destination.operand.high || (!selects.empty() && selects.back());
    if (has(Accumulates))
      main.sources.back().field.shift = high ? 16 : 0;
    bool isNewInGfx9 =
        has(KeepsOtherHalf) || (main.sources.size() == 3 && !name.contains("legacy"));
    if (chip.generation >= 10 || isNewInGfx9)
      writeHalf(main, high);
  }

  Field sdwaField(StringRef key) {
    StringRef text = instruction.modifier(key).value_or("DWORD");
    uint8_t bits = text.starts_with("BYTE") ? 8 : text.starts_with("WORD") ? 16 : 32;
    return {static_cast<uint8_t>(bits == 32 ? 0 : (text.back() & 3) * bits), bits};
  }

  void selectSdwa() {
    for (auto [key, source] : llvm::zip(std::array{"src0_sel", "src1_sel"}, main.sources))
      source.field = sdwaField(key);
    main.destination.field = sdwaField("dst_sel");
    StringRef rest = instruction.modifier("dst_unused").value_or("");
    main.destination.rest = rest == "UNUSED_PRESERVE" ? Rest::Kept
                            : rest == "UNUSED_SEXT"   ? Rest::SignExtended
                                                      : Rest::Cleared;
  }

  void selectMixed() {
    unsigned high = instruction.bits("op_sel"), isHalf = instruction.bits("op_sel_hi");
    main.lane.variant = isHalf;
    for (auto [index, source] : llvm::enumerate(main.sources))
      if (hasBit(isHalf, index)) {
        source = makeSource(instruction.operand(index + 1), *Type::parse("f16"));
        source.field.shift = hasBit(high, index) ? 16 : 0;
      }
    if (main.lane.result.bits == 16)
      writeHalf(main, name.contains("mixhi"));
  }

  void selectDot() {
    if (has(SignedByModifier))
      main.lane.variant = instruction.bits("neg_lo");
    if (!main.sources[0].type.isPair)
      return;
    unsigned low = instruction.bits("op_sel"), high = instruction.bits("op_sel_hi", 7);
    bool isFloat = main.lane.result.isFloat();
    unsigned negateLow = isFloat ? instruction.bits("neg_lo") : 0;
    unsigned negateHigh = isFloat ? instruction.bits("neg_hi") : 0;
    for (auto [index, source] : llvm::enumerate(main.sources)) {
      source.lowShift = hasBit(low, index) ? 16 : 0;
      source.highShift = hasBit(high, index) ? 16 : 0;
      if (hasBit(negateLow, index))
        source.flipped ^= topBit(source.type.isPair ? 16 : 32);
      // On the addend, neg_hi takes the absolute value.
      if (hasBit(negateHigh, index))
        (source.type.isPair ? source.flipped : source.cleared) ^= topBit(32);
    }
  }

  Computations splitPacked() {
    Computations halves{main, main};
    unsigned bits = main.lane.bits();
    for (auto [high, half] : llvm::enumerate(halves)) {
      unsigned selects = high ? instruction.bits("op_sel_hi", 7) : instruction.bits("op_sel");
      unsigned negates =
          main.lane.type.isFloat() ? instruction.bits(high ? "neg_hi" : "neg_lo") : 0;
      // Each half of v_pk_mov_b32 has a source of its own, chosen by op_sel.
      if (name == "v_pk_mov_b32" && high) {
        half.sources.erase(half.sources.begin());
        selects = instruction.bits("op_sel") >> 1;
      }
      for (auto [index, source] : llvm::enumerate(half.sources)) {
        source.field.shift = hasBit(selects, index) ? bits : 0;
        source.flipped = hasBit(negates, index) ? topBit(bits) : 0;
      }
      writeHalf(half, high);
    }
    return halves;
  }

  Instruction &instruction;
  const Chip &chip;
  StringRef name;
  /// The result's, then the sources'.
  llvm::SmallVector<Type, 4> types;
  Computation main;
};

Step vectorStep(Computations computations) {
  return [computations = std::move(computations)](Wave &wave) { runVector(computations, wave); };
}

} // namespace

Step bindAlu(Instruction &instruction, const Chip &chip) {
  AluBinder binder(instruction, chip);
  if (!binder.findOperation())
    return nullptr;
  if (!binder.isScalar())
    return vectorStep(binder.bind());
  return [computation = binder.bind()[0]](Wave &wave) { runScalar(computation, wave); };
}

Step bindDual(Instruction &first, Instruction &second, const Chip &chip) {
  Computations both;
  for (Instruction *instruction : {&first, &second}) {
    AluBinder binder(*instruction, chip);
    if (!binder.findOperation())
      unmodelled(instruction->name);
    both.push_back(binder.bind()[0]);
  }
  return vectorStep(std::move(both));
}

} // namespace lanefuzz::amdgpu
