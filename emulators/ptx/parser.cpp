#include "emulators/ptx/parser.h"

#include "emulators/ptx/instructions.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz::ptx {

Module parse(llvm::StringRef text) { return Parser(text).parseModule(); }

Module Parser::parseModule() {
  bool isExternal = false;
  while (!lexer.atEnd()) {
    if (llvm::is_contained({".version", ".target", ".file"}, lexer.peek())) {
      lexer.skipLine();
      continue;
    }
    llvm::StringRef word = lexer.take();
    if (word == ".address_size") {
      if (lexer.take() != "64")
        unmodelled("32-bit PTX");
    } else if (word == ".func" || word == ".entry") {
      parseFunction(word == ".entry");
    } else if (word == ".alias") {
      parseAlias();
    } else if (word == ".section") {
      lexer.skipPast("}");
    } else if (word == ".pragma") {
      lexer.skipPast(";");
    } else if (std::optional<StateSpace> space = findStateSpace(word.drop_front())) {
      parseVariable(*space, isExternal);
    } else if (!llvm::is_contained({".visible", ".weak", ".common", ".extern"}, word)) {
      Lexer::reject(word);
    }
    isExternal = word == ".extern";
  }
  return std::move(module);
}

void Parser::parseFunction(bool isKernel) {
  function = {.isKernel = isKernel};
  scopes.emplace_back();
  function.results = parseParameters();
  function.name = lexer.take();
  function.parameters = parseParameters();
  auto [place, isNew] = module.functionsByName.try_emplace(function.name, module.functions.size());
  function.identity = place->second;
  if (isNew)
    module.functions.push_back(function);
  scopes.front().names[function.name] = {.kind = Operand::Kind::Function,
                                         .index = function.identity};
  // Directives such as .maxntid only guide ptxas.
  while (lexer.peek() != "{" && lexer.peek() != ";")
    if (lexer.take() == ".pragma")
      lexer.skipPast(";");
  if (lexer.take() == "{") {
    parseBody();
    module.functions[function.identity] = function;
  }
  scopes.resize(1);
}

void Parser::parseAlias() {
  auto takeFunction = [&]() -> Function & {
    llvm::StringRef name = lexer.take();
    auto place = module.functionsByName.find(name);
    if (place == module.functionsByName.end())
      Lexer::reject(name);
    return module.functions[place->second];
  };
  Function &alias = takeFunction();
  lexer.expect(",");
  alias = takeFunction();
  lexer.expect(";");
}

std::vector<Operand> Parser::parseParameters() {
  std::vector<Operand> parameters;
  if (!lexer.accept("(") || lexer.accept(")"))
    return parameters;
  do {
    lexer.expect(".param");
    parameters.push_back(parseFrameVariable(StateSpace::Param));
  } while (lexer.accept(","));
  lexer.expect(")");
  return parameters;
}

Variable Parser::parseDeclarator(StateSpace space, Type &type) {
  Variable variable{.space = space};
  // After .ptr, a state space and an alignment describe what is pointed to.
  bool isPointer = false;
  while (lexer.peek().starts_with(".")) {
    llvm::StringRef word = lexer.take();
    if (word == ".align") {
      uint64_t alignment = lexer.takeCount(sizeLimit);
      if (!isPointer)
        variable.alignment = llvm::PowerOf2Ceil(alignment);
    } else if (word == ".attribute") {
      lexer.skipPast(")");
    } else if (word == ".ptr") {
      isPointer = true;
    } else if (std::optional<Type> named = findType(word.drop_front())) {
      type = *named;
    } else if (!isPointer) {
      unmodelled(word);
    }
  }
  variable.name = lexer.take();
  variable.size = type.totalBits() / 8;
  if (variable.size == 0)
    Lexer::reject(variable.name);
  variable.alignment = std::max(variable.alignment, variable.size);
  if (lexer.accept("[")) {
    variable.size *= lexer.peek() == "]" ? 0 : lexer.takeCount(sizeLimit / variable.size);
    lexer.expect("]");
  }
  return variable;
}

Operand Parser::parseFrameVariable(StateSpace space) {
  Type type;
  Variable variable = parseDeclarator(space, type);
  uint64_t offset = llvm::alignTo(function.frameSize, variable.alignment);
  if (offset + variable.size > sizeLimit)
    unmodelled("a very large stack");
  function.frameSize = offset + variable.size;
  function.frameAlignment = std::max<uint64_t>(function.frameAlignment, variable.alignment);
  return scopes.back().names[variable.name] = {.kind = Operand::Kind::FrameVariable,
                                               .space = space,
                                               .index = static_cast<uint32_t>(offset),
                                               .size = static_cast<uint32_t>(variable.size)};
}

void Parser::parseVariable(StateSpace space, bool isExternal) {
  Type type;
  Variable variable = parseDeclarator(space, type);
  variable.isExternal = isExternal;
  // The initializer may hold the variable's own address.
  scopes.back().names[variable.name] = {.kind = Operand::Kind::Variable,
                                        .space = space,
                                        .index = static_cast<uint32_t>(module.variables.size())};
  if (lexer.accept("=")) {
    bool isList = lexer.accept("{");
    if (lexer.peek() != "}")
      do
        parseInitialValue(variable, type);
      while (isList && lexer.accept(","));
    if (isList)
      lexer.expect("}");
    if (variable.size == 0)
      variable.size = variable.initializer.size();
    if (variable.initializer.size() > variable.size)
      unmodelled("an initializer longer than its variable");
  }
  lexer.expect(";");
  module.variables.push_back(std::move(variable));
}

void Parser::parseInitialValue(Variable &variable, Type type) {
  unsigned size = type.totalBits() / 8;
  if (size > 8)
    unmodelled("a .b128 initializer");
  Variable::Relocation value;
  if (!llvm::isDigit(lexer.peek().empty() ? ' ' : lexer.peek().front()) && lexer.peek() != "-") {
    value = parseInitialAddress();
  } else if (value.target = parseOperand(type); lexer.accept("(")) {
    unsigned shift = llvm::countr_zero(value.target.constant) % 64;
    value = parseInitialAddress();
    value.shift = shift;
    value.size = 1;
    lexer.expect(")");
  }
  value.offset = variable.initializer.size();
  value.size = value.size ? value.size : size;
  variable.initializer.resize(value.offset + size);
  if (value.target.kind != Operand::Kind::Constant) {
    variable.relocations.push_back(value);
    return;
  }
  uint64_t bits = value.target.constant >> value.shift;
  std::memcpy(&variable.initializer[value.offset], &bits, value.size);
}

Variable::Relocation Parser::parseInitialAddress() {
  Variable::Relocation address;
  address.generic = lexer.accept("generic");
  if (address.generic)
    lexer.expect("(");
  llvm::StringRef name = lexer.peek();
  address.target = parseOperand({});
  using enum Operand::Kind;
  if (!llvm::is_contained({Constant, Variable, Function}, address.target.kind))
    Lexer::reject(name);
  if (address.generic) {
    lexer.expect(")");
    if (lexer.accept("+") || lexer.peek() == "-")
      address.target.constant += parseOperand({}).constant;
  }
  return address;
}

} // namespace lanefuzz::ptx
