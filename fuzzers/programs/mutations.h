#pragma once

#include "fuzzers/programs/freedom.h"
#include "fuzzers/programs/writer.h"

namespace lanefuzz::programs {

/// What a mutation works on. It makes one change, after which `freedom` is out of date.
struct Subject {
  Program &program;
  llvm::Function &function;
  const Freedom &freedom;
  /// Parses the donor on first use; null without one that suits the case's flags.
  llvm::function_ref<llvm::Module *()> donor;

  /// A random instruction that fits, or null.
  llvm::Instruction *instruction(llvm::function_ref<bool(llvm::Instruction &)> fits) const;
  /// A random operand that any value may replace, outside phis, or null.
  llvm::Use *freeUse(llvm::function_ref<bool(llvm::Use &)> fits = nullptr) const;
  /// A writer that knows the values and regions that are available before the instruction.
  std::unique_ptr<Writer> writerAt(llvm::Instruction &before) const;
};

// Each returns whether it changed the program.

// mutations/insert.cpp
bool insertOperations(const Subject &subject);
bool spliceFromDonor(const Subject &subject);

// mutations/change.cpp
bool changeOperand(const Subject &subject);
bool changeConstant(const Subject &subject);
bool changeOpcode(const Subject &subject);
bool changeType(const Subject &subject);
bool deleteInstruction(const Subject &subject);

// mutations/wrap.cpp
bool splitBlock(const Subject &subject);
bool wrapInBranch(const Subject &subject);
bool wrapInLoop(const Subject &subject);

} // namespace lanefuzz::programs
