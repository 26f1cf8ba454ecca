#pragma once

#include "core/case.h"

#include <llvm/IR/Instruction.h>
#include <llvm/IR/Module.h>

namespace lanefuzz::ir {

/// The liberties that the compiler may take with one floating-point operation.
struct FloatRules {
  bool noNaNs = false;
  bool noInfinities = false;
  bool noSignedZeros = false;
  bool reassociates = false;
  /// A denormal operand or result may be read as zero.
  bool mayFlush = false;
  /// That zero may have either sign.
  bool flushLosesSign = false;
  /// Contraction may hand the result to its user unrounded.
  bool unrounded = false;
  /// The result is only near the right one.
  bool approximate = false;
  llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven;
};

/// An NVVM intrinsic's name without the words that give its type, rounding and flushing, which go
/// into `rules`. Other names are unchanged.
std::string withoutModifiers(llvm::StringRef name, FloatRules &rules);

/// The liberties that llc's flags and a module's attributes grant.
class FloatPolicy {
public:
  FloatPolicy(const llvm::Module &module, const Case &program);
  FloatRules rulesFor(const llvm::Instruction &instruction) const;

private:
  llvm::FastMathFlags flagsOf(const llvm::Instruction &instruction) const;

  llvm::FastMathFlags everywhere;
  bool roughDivision, roughRoot;
  /// A call does not switch the hardware's mode, so one function's mode counts for all.
  bool flushesFloat = false, flushesOthers = false, flushLosesSign = false;
};

} // namespace lanefuzz::ir
