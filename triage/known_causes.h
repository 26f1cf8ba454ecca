#pragma once

#include "store/known.h"
#include "triage/reduce.h"

namespace lanefuzz {

/// Tells known causes from new ones. Symptoms change between versions of LLVM, so a known case is
/// replayed with the llc under test: when it is first needed, and only once.
class KnownCauses {
public:
  /// Reads nothing yet.
  KnownCauses(std::string folder, Checker &checker) : folder(std::move(folder)), checker(checker) {}

  /// The name of the known fault with the same cause; empty if there is none.
  std::string find(const Finding &finding);

private:
  struct Entry {
    KnownFault fault;
    /// What its text and its comment lines say, without a compile.
    Finding recorded;
    /// What it shows now, once it has been replayed.
    std::optional<Judgement> judgement;
    /// Set once it has been examined, which takes more compiles.
    std::optional<Finding> cause;
  };

  void readFolder();
  bool explains(Entry &entry, const Finding &finding);

  std::string folder;
  Checker &checker;
  std::optional<std::vector<Entry>> entries;
};

} // namespace lanefuzz
