#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <string>
#include <vector>

namespace lanefuzz {

/// llc's arguments in the one spelling that `Case::flags` holds.
struct ParsedFlags {
  std::vector<std::string> flags;
  /// The value of `-x`, if any.
  std::string language;
  /// Words that are neither flags nor their values.
  std::vector<std::string> inputs;
  /// Why llc must not be given these flags; empty if it may.
  std::string refusal;
};

/// Takes `--flag`, `-flag value` and `-O=2` as llc does. Leaves out `-o`, `-debug` and `-stats`.
/// Refuses every flag that could make llc read or write a file, load code or start a program.
ParsedFlags parseFlags(llvm::ArrayRef<std::string> words);

/// The same for the words after `--`. Throws Error for a refused flag or a word that is no flag.
ParsedFlags parseExtraFlags(llvm::ArrayRef<std::string> words);

} // namespace lanefuzz
