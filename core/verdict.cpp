#include "core/verdict.h"

#include <llvm/ADT/STLExtras.h>

namespace lanefuzz {
namespace {

constexpr llvm::StringRef names[] = {"wrong-code",  "crash",   "hang",         "verifier",
                                     "assembler",   "checker", "inconclusive", "ok",
                                     "unsupported", "invalid"};

} // namespace

llvm::StringRef name(Verdict verdict) { return names[static_cast<size_t>(verdict)]; }

std::optional<Verdict> parseVerdict(llvm::StringRef name) {
  const llvm::StringRef *found = llvm::find(names, name);
  if (found == std::end(names))
    return std::nullopt;
  return static_cast<Verdict>(found - names);
}

} // namespace lanefuzz
