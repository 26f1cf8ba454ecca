#include "emulators/ptx/contraction.h"
#include "emulators/ptx/instructions.h"
#include "emulators/ptx/parser.h"
#include "emulators/ptx/special_registers.h"

#include <llvm/ADT/StringExtras.h>

#include <bit>

namespace lanefuzz::ptx {
namespace {

using arithmetic::Format;

constexpr uint32_t unplaced = ~0U;

/// A floating-point literal takes the size of its use. Where that is 16 bits, ptxas keeps the low
/// bits of the literal.
uint64_t fitFloat(uint64_t bits, Format written, Type use) {
  Format wanted = use.totalBits() == 32                       ? Format::F32
                  : use.kind == Type::Float && use.bits == 64 ? Format::F64
                                                              : written;
  return wanted == written ? bits : arithmetic::convert(wanted, written, bits);
}

uint64_t parseLiteral(llvm::StringRef word, bool negative, Type use) {
  llvm::StringRef digits = word;
  uint64_t bits = 0;
  bool isSingle = digits.consume_front_insensitive("0f");
  if (isSingle || digits.consume_front_insensitive("0d")) {
    if (digits.getAsInteger(16, bits))
      Lexer::reject(word);
  } else if (digits.consume_back("U"), !digits.getAsInteger(0, bits)) {
    return negative ? -bits : bits;
  } else if (double value = 0; llvm::to_float(word, value)) {
    bits = std::bit_cast<uint64_t>(value);
  } else {
    Lexer::reject(word);
  }
  Format written = isSingle ? Format::F32 : Format::F64;
  return fitFloat(negative ? bits ^ arithmetic::signBit(written) : bits, written, use);
}

unsigned slotsOf(const Operand &reg) { return reg.size > 64 ? 2 : 1; }

} // namespace

void Parser::parseBody() {
  function.entry = blockStart = module.instructions.size();
  labels.clear();
  branchTables.clear();
  for (size_t outside = scopes.size() - 1; scopes.size() > outside;) {
    if (lexer.peek() == ".loc") {
      lexer.skipLine();
      continue;
    }
    llvm::StringRef word = lexer.take();
    if (word == "{") {
      scopes.emplace_back();
    } else if (word == "}") {
      scopes.pop_back();
    } else if (word == ".reg") {
      parseRegisters();
    } else if (word == ".param" || word == ".local") {
      parseFrameVariable(*findStateSpace(word.drop_front()));
      lexer.expect(";");
    } else if (word == ".shared") {
      parseVariable(StateSpace::Shared, /*isExternal=*/false);
    } else if (word == ".pragma") {
      lexer.skipPast(";");
    } else if (lexer.accept(":")) {
      parseLabel(word);
    } else if (word != ";") {
      parseInstruction(word);
    }
  }
  module.instructions.push_back({decode("ret")});
  for (const auto &entry : labels)
    if (module.labels[entry.second] == unplaced)
      Lexer::reject(entry.first());
}

void Parser::parseRegisters() {
  llvm::StringRef typeName = lexer.take();
  std::optional<Type> type = findType(typeName.drop_front());
  if (!type)
    unmodelled(".reg " + typeName);
  do {
    llvm::StringRef name = lexer.take();
    Operand first{.kind = Operand::Kind::Register,
                  .index = function.registerSlots,
                  .size = type->totalBits()};
    uint32_t count = 1;
    if (lexer.accept("<")) {
      count = lexer.takeCount(sizeLimit);
      lexer.expect(">");
      scopes.back().registerRanges[name] = {first, count};
    } else {
      scopes.back().names[name] = first;
    }
    function.registerSlots += count * slotsOf(first);
    if (function.registerSlots > sizeLimit)
      Lexer::reject(name);
  } while (lexer.accept(","));
  lexer.expect(";");
}

void Parser::parseLabel(llvm::StringRef name) {
  if (lexer.accept(".branchtargets")) {
    do
      branchTables[name].push_back(label(lexer.take()));
    while (lexer.accept(","));
    lexer.expect(";");
  } else if (lexer.accept(".callprototype")) {
    lexer.skipPast(";");
    scopes.back().names[name] = {.kind = Operand::Kind::Sink};
  } else {
    uint32_t index = label(name).index;
    if (module.labels[index] != unplaced)
      unmodelled("a label that is defined twice");
    module.labels[index] = blockStart = module.instructions.size();
  }
}

Operand Parser::label(llvm::StringRef name) {
  auto [place, isNew] = labels.try_emplace(name, module.labels.size());
  if (isNew)
    module.labels.push_back(unplaced);
  return {.kind = Operand::Kind::Label, .index = place->second};
}

void Parser::parseInstruction(llvm::StringRef first) {
  std::optional<Operand> guard;
  if (first == "@") {
    guard = parseOperand({});
    first = lexer.take();
  }
  auto [opcode, isNew] = opcodes.try_emplace(first);
  if (isNew)
    opcode->second = decode(first);
  Instruction instruction{opcode->second, guard};
  if (instruction.definition) {
    try {
      parseOperands(instruction);
      fitToOperands(instruction);
    } catch (const Stop &) {
      instruction.definition = nullptr;
    }
  }
  if (lexer.peek() != ";")
    instruction.definition = nullptr;
  lexer.skipPast(";");
  contract(instruction, llvm::ArrayRef(module.instructions).drop_front(blockStart));
  module.instructions.push_back(std::move(instruction));
}

void Parser::parseOperands(Instruction &instruction) {
  llvm::StringRef name = instruction.definition->name;
  if (name == "bra") {
    instruction.operands.push_back(label(lexer.take()));
  } else if (name == "brx.idx") {
    instruction.operands.push_back(parseOperand({}));
    lexer.expect(",");
    llvm::append_range(instruction.operands, branchTables.lookup(lexer.take()));
  } else if (lexer.peek() != ";") {
    bool hasResults = name != "call" || lexer.peek() == "(";
    parseOperandList(instruction);
    instruction.firstListLength = hasResults ? instruction.operands.size() : 0;
    while (lexer.accept(","))
      parseOperandList(instruction);
  }
}

void Parser::parseOperandList(Instruction &instruction) {
  llvm::StringRef close = lexer.accept("{")   ? "}"
                          : lexer.accept("(") ? ")"
                          : lexer.accept("[") ? "]"
                                              : "";
  if (lexer.peek() != close)
    do
      instruction.operands.push_back(parseOperand(instruction.type));
    while (lexer.accept(close.empty() ? "|" : ","));
  if (!close.empty())
    lexer.expect(close);
}

Operand Parser::parseOperand(Type type) {
  bool negated = lexer.accept("!");
  bool negative = lexer.accept("-");
  // The semicolon stays, so that the caller can skip to the end of the statement.
  llvm::StringRef word = lexer.peek() == ";" ? ";" : lexer.take();
  Operand operand;
  if (llvm::isDigit(word.front()) || negative)
    operand.constant = parseLiteral(word, negative, type);
  else
    operand = lookUp(word);
  operand.negated = negated;
  while (lexer.peek() == "+" || lexer.peek() == "-") {
    lexer.accept("+");
    bool subtracts = lexer.accept("-");
    operand.constant += parseLiteral(lexer.take(), subtracts, {});
  }
  return operand;
}

Operand Parser::lookUp(llvm::StringRef name) const {
  llvm::StringRef prefix = name.rtrim("0123456789");
  uint32_t number = 0;
  bool isNumbered = !name.substr(prefix.size()).getAsInteger(10, number);
  for (const Scope &scope : llvm::reverse(scopes)) {
    if (auto range = scope.registerRanges.find(prefix);
        isNumbered && range != scope.registerRanges.end() && number < range->second.second) {
      Operand reg = range->second.first;
      reg.index += number * slotsOf(reg);
      return reg;
    }
    if (auto found = scope.names.find(name); found != scope.names.end())
      return found->second;
  }
  if (name == "_")
    return {.kind = Operand::Kind::Sink};
  if (std::optional<uint32_t> index = findSpecialRegister(name))
    return {.kind = Operand::Kind::SpecialRegister, .index = *index};
  Lexer::reject(name);
}

} // namespace lanefuzz::ptx
