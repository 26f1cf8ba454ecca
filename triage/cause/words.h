#pragma once

#include "triage/essence.h"

#include <llvm/ADT/STLExtras.h>

namespace lanefuzz {

/// Operations or traits, sorted.
using Words = std::vector<std::string>;

/// The operations that say most about a cause.
struct Key {
  Weight weight = Weight::Glue;
  Words operations;

  explicit Key(const Words &all) {
    for (const std::string &operation : all)
      weight = std::max(weight, weightOf(operation));
    llvm::copy_if(all, std::back_inserter(operations),
                  [&](llvm::StringRef operation) { return weightOf(operation) == weight; });
  }
};

inline bool overlap(const Words &a, const Words &b) {
  return std::ranges::find_first_of(a, b) != a.end();
}

inline bool nested(const Words &a, const Words &b) {
  return std::ranges::includes(a, b) || std::ranges::includes(b, a);
}

/// Without the traits that come along with many others.
inline Words rareTraits(Words traits) {
  std::erase(traits, "vector");
  std::erase(traits, "aggregate");
  std::erase(traits, "GlobalISel");
  return traits;
}

inline Words passedTraits(Words traits) {
  std::erase_if(traits, [](llvm::StringRef trait) { return !trait.ends_with(" passed"); });
  return traits;
}

inline bool usesGlobalISel(const Words &traits) { return llvm::is_contained(traits, "GlobalISel"); }

} // namespace lanefuzz
