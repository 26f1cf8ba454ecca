#pragma once

#include "core/case.h"
#include "core/random.h"

namespace lanefuzz {

struct GeneratorSettings {
  /// As `selectGpus` gives them: a uniform pick is a weighted one.
  std::vector<const Gpu *> gpus;
  /// Features to leave out, from `generatorFeatures()`.
  std::vector<std::string> without;
};

struct GeneratorFeature {
  llvm::StringRef name;
  llvm::StringRef description;
};

/// What `--without` takes.
llvm::ArrayRef<GeneratorFeature> generatorFeatures();

/// A new program: valid, well defined, and the same for the same state of `random`.
Case generate(const GeneratorSettings &settings, Random &random);

/// A changed copy of an IR case, which is valid, and well defined if the original was. `donor`, if
/// given, may be spliced in. The original may be anyone's IR; nothing if it cannot be mutated.
std::optional<Case> mutate(const Case &original, const Case *donor,
                           const GeneratorSettings &settings, Random &random);

} // namespace lanefuzz
