#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <string>

// Machine IR is edited as text. The fuzzing process must survive anything, and LLVM's MIR parser
// aborts on what it does not like.
namespace lanefuzz {

/// Where an AMDGPU register lives. `VectorOrAccumulator` leaves the choice to the allocator.
enum class Bank { Scalar, Vector, Accumulator, VectorOrAccumulator };

/// A virtual register, or a subregister of one.
struct MirValue {
  /// As an operand: "%5" or "%5.sub1".
  std::string text;
  Bank bank = Bank::Scalar;
  /// 0 for a class that is not mutated, such as a lane mask's.
  unsigned bits = 0;
  /// Empty for a subregister.
  std::string className;

  static MirValue ofClass(llvm::StringRef text, llvm::StringRef className);
};

/// The parts of one printed instruction. They point into the line.
struct MirInstruction {
  /// Empty if the line is not an instruction.
  llvm::StringRef opcode;
  /// All that stands before " = ", such as "%5:vgpr_32".
  llvm::StringRef results;
  /// Each with its flags, such as "killed %3" or "implicit $exec".
  llvm::SmallVector<llvm::StringRef, 8> operands;

  static MirInstruction parse(llvm::StringRef line);
  /// The only result, if it is a whole virtual register with a class and no flags or type.
  MirValue result() const;
};

/// The number in a block's label line, such as "  bb.2.exit:"; empty for any other line.
llvm::StringRef blockNumber(llvm::StringRef line);

/// The line with `part`, which points into it, replaced.
std::string replaced(llvm::StringRef line, llvm::StringRef part, llvm::StringRef replacement);

} // namespace lanefuzz
