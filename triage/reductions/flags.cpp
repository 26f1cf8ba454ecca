#include "triage/reductions/reductions.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

/// Without these the case would be another one: another target, or MIR in the wrong pipeline.
constexpr llvm::StringRef essential[] = {"mtriple", "march",        "mcpu",       "run-pass",
                                         "passes",  "start-before", "start-after"};

/// No intrinsic depends on these.
constexpr llvm::StringRef modes[] = {"real-true16", "cumode", "enable-flat-scratch", "xnack",
                                     "sramecc"};

} // namespace

std::optional<Case> dropFlags(const Case &program, Sites &sites) {
  // With a feature gone, the same symptom could mean only that an intrinsic is not there.
  bool hasIntrinsics = usesTargetIntrinsics(program.body);
  auto keepsFeature = [&](llvm::StringRef feature) {
    bool needed = program.language == Language::MIR
                      ? !feature.contains("true16")
                      : hasIntrinsics && !llvm::is_contained(modes, feature.ltrim("+-"));
    return needed || !sites.take();
  };

  Case smaller = program;
  smaller.flags.clear();
  for (llvm::StringRef flag : program.flags) {
    if (flagName(flag) == "mattr") {
      llvm::SmallVector<llvm::StringRef> kept;
      llvm::copy_if(llvm::split(flag.split('=').second, ','), std::back_inserter(kept),
                    keepsFeature);
      if (!kept.empty())
        smaller.flags.push_back("-mattr=" + llvm::join(kept, ","));
    } else if (llvm::is_contained(essential, flagName(flag)) || !sites.take()) {
      smaller.flags.push_back(flag.str());
    }
  }
  return smaller;
}

} // namespace lanefuzz
