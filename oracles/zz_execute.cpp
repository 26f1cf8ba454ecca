#include "oracles/execute.h"

namespace lanefuzz {

[[gnu::weak]] Judgement execute(const Case &, llvm::StringRef, bool) {
  return {.skipped = {"execute: this build has no emulators"}};
}

} // namespace lanefuzz
