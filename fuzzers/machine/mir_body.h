#pragma once

#include "fuzzers/machine/mir_text.h"

#include <optional>
#include <vector>

namespace lanefuzz {

/// The lines of one machine function in SSA form.
struct MirBody {
  /// Its opcode is empty if there is none.
  MirInstruction definitionOf(llvm::StringRef reg) const;
  /// What the instruction's result is, if it moves a constant or joins two into 64 bits.
  std::optional<int64_t> constantMadeBy(const MirInstruction &instruction) const;
  /// Whether a block may end after the line with this index.
  bool maySplitAfter(size_t at) const;
  /// In each phi.
  void renameIncomingBlock(llvm::StringRef from, llvm::StringRef to);

  std::vector<std::string> lines;
};

/// An operand's register and subregister.
std::pair<llvm::StringRef, llvm::StringRef> registerIn(llvm::StringRef operand);

} // namespace lanefuzz
