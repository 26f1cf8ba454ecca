#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace lanefuzz {

/// One call of llc in a RUN line.
struct LlcCall {
  /// Without `llc` itself and without redirections.
  std::vector<std::string> arguments;
  /// The file after `<`, if any.
  std::string redirectedInput;
  /// Why it cannot be judged; empty if it can.
  std::string skipReason;
};

/// The llc calls in a RUN line's command, those in both arms of a `%if` included. Nothing is run or
/// expanded. Throws Error for an open quote.
std::vector<LlcCall> findLlcCalls(llvm::StringRef command);

} // namespace lanefuzz
