#include "fuzzers/scoreboard.h"

#include "compiler/process.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <numeric>

namespace lanefuzz {

Scoreboard &Scoreboard::create() {
  // Not constructed, which would touch every page.
  return *static_cast<Scoreboard *>(allocateShared(sizeof(Scoreboard)));
}

uint64_t Scoreboard::programs() const {
  return std::accumulate(verdicts.begin(), verdicts.end(), uint64_t{0});
}

bool Scoreboard::claim(llvm::StringRef corpusFile) {
  uint64_t hash = llvm::xxh3_64bits(llvm::sys::path::filename(corpusFile));
  uint64_t bit = uint64_t{1} << (hash >> 58);
  return !(claimed[hash % claimed.size()].fetch_or(bit) & bit);
}

void Scoreboard::abandon(llvm::StringRef reason) {
  if (!isAbandoned.exchange(true))
    llvm::copy(reason.take_front(sizeof abandonReason - 1), abandonReason);
  phase = Phase::Stopping;
}

} // namespace lanefuzz
