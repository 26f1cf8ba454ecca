#include "fuzzers/time_shares.h"

#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace lanefuzz {

size_t TimeShares::neediest() const {
  // Weighed by the least share, so that equal results keep those proportions.
  auto claim = [](const Choice &choice) {
    return choice.leastShare * (choice.novelties + 1) / (choice.seconds + 1);
  };
  double totalClaim = 0, spare = 1;
  for (const Choice &choice : choices) {
    totalClaim += claim(choice);
    spare -= choice.leastShare;
  }
  auto usedOfShare = [&](const Choice &choice) {
    return choice.seconds / (choice.leastShare + spare * claim(choice) / totalClaim);
  };
  auto isNeedier = [&](const Choice &a, const Choice &b) {
    return usedOfShare(a) < usedOfShare(b);
  };
  return llvm::min_element(choices, isNeedier) - choices.begin();
}

void TimeShares::record(size_t choice, double seconds, bool wasNovel) {
  constexpr double memorySeconds = 60;
  double fade = std::exp(-seconds / memorySeconds);
  for (Choice &each : choices) {
    each.seconds *= fade;
    each.novelties *= fade;
  }
  choices[choice].seconds += seconds;
  choices[choice].novelties += wasNovel;
}

} // namespace lanefuzz
