#pragma once

#include "emulators/ptx/lexer.h"
#include "emulators/ptx/module.h"

namespace lanefuzz::ptx {

/// The state of `parse`. Declarations are in parser.cpp and function bodies in parser_body.cpp.
class Parser {
public:
  explicit Parser(llvm::StringRef text) : lexer(text) {}
  Module parseModule();

private:
  struct Scope {
    llvm::StringMap<Operand> names;
    /// `%r<9>` by its prefix: the first register, and how many there are.
    llvm::StringMap<std::pair<Operand, uint32_t>> registerRanges;
  };

  /// No variable, frame or set of registers may be larger.
  static constexpr uint64_t sizeLimit = 1 << 24;

  void parseFunction(bool isKernel);
  void parseAlias();
  std::vector<Operand> parseParameters();
  /// Both parse what follows the state space.
  Variable parseDeclarator(StateSpace space, Type &type);
  void parseVariable(StateSpace space, bool isExternal);
  Operand parseFrameVariable(StateSpace space);
  void parseInitialValue(Variable &variable, Type type);
  Variable::Relocation parseInitialAddress();

  void parseBody();
  void parseRegisters();
  void parseLabel(llvm::StringRef name);
  void parseInstruction(llvm::StringRef first);
  void parseOperands(Instruction &instruction);
  void parseOperandList(Instruction &instruction);
  /// A name or a literal, plus or minus whole numbers.
  Operand parseOperand(Type type);
  Operand lookUp(llvm::StringRef name) const;
  Operand label(llvm::StringRef name);

  Lexer lexer;
  Module module;
  std::vector<Scope> scopes{1};
  llvm::StringMap<Opcode> opcodes;
  /// These belong to the function that is being parsed.
  Function function;
  /// The first instruction after the latest label.
  size_t blockStart = 0;
  llvm::StringMap<uint32_t> labels;
  llvm::StringMap<std::vector<Operand>> branchTables;
};

} // namespace lanefuzz::ptx
