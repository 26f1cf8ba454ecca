#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/IR/LegacyPassManager.h>

#include <memory>
#include <string>
#include <vector>

namespace lanefuzz {

/// Which of our passes join the back end's own.
struct Probes {
  bool checkers = false;
  bool features = false;
  /// A planted fault's name, or empty.
  std::string plant;
  /// Whether the machine verifier skips a function that no pass has changed since it last ran.
  bool verifyOnlyChanges = false;
};

/// A rule that a checker saw broken.
struct Violation {
  std::string signature;
  std::string message;
  /// The first pass after which it was broken, as llc prints it; empty if the input broke it.
  std::string pass;
  bool minor = false;

  template <class Archive> void serialize(Archive &archive) {
    archive(signature, message, pass, minor);
  }
};

/// What our passes saw during one compile.
struct Observations {
  /// Most serious first.
  std::vector<Violation> violations;
  /// Hashes of machine-IR shapes, as feedback for the engine.
  std::vector<uint32_t> features;
  /// Passes that changed the program, by the name that `-run-pass` takes; filled with `features`.
  std::vector<std::string> changedBy;

  template <class Archive> void serialize(Archive &archive) {
    archive(violations, features, changedBy);
  }
};

/// What `Probes::plant` takes.
llvm::ArrayRef<llvm::StringRef> plantNames();

/// A pass manager that adds the chosen probes between the passes that it is given.
/// `observations` must outlive it. Throws Error for an unknown plant.
std::unique_ptr<llvm::legacy::PassManager> createProbedPassManager(const Probes &probes,
                                                                   Observations &observations);

} // namespace lanefuzz
