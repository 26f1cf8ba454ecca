#pragma once

#include "fuzzers/generator.h"
#include "oracles/check.h"
#include "triage/intake.h"

namespace lanefuzz {

struct FuzzSettings {
  CheckSettings check;
  IntakeSettings intake;
  GeneratorSettings generator;
  /// Added to every program's own flags.
  std::vector<std::string> llcFlags;
  /// Starting programs, and the user's own modules, as paths.
  std::vector<std::string> seeds, userFiles;
  /// Programs that this pass changes are favoured; empty for none.
  std::string pass;
  /// The path of the afl-fuzz that drives each job; empty for libFuzzer.
  std::string aflFuzz;
  uint64_t seed = 0;
  unsigned jobs = 1;
  /// Wall time to fuzz for. Triage of what is still unseen by then takes a little longer.
  double seconds = 0;
};

} // namespace lanefuzz
