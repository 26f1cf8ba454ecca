#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>
#include <vector>

namespace lanefuzz {

/// Most serious first.
enum class Verdict {
  WrongCode,
  Crash,
  Hang,
  Verifier,
  Assembler,
  Checker,
  Inconclusive,
  Ok,
  Unsupported,
  Invalid
};

inline bool isFinding(Verdict verdict) { return verdict <= Verdict::Checker; }

/// Whether the code came out and no oracle but a checker has anything against it.
inline bool compiledWell(Verdict verdict) {
  return verdict >= Verdict::Checker && verdict <= Verdict::Ok;
}

/// As users see it: "wrong-code", "crash", ...
llvm::StringRef name(Verdict verdict);
std::optional<Verdict> parseVerdict(llvm::StringRef name);

/// What `check` says of a case.
struct Judgement {
  Verdict verdict = Verdict::Ok;
  /// Names the cause, and is the same across inputs, register numbers, addresses and runs.
  std::string signature;
  /// One line: the compiler's or assembler's own words, or the input and the two values.
  std::string message;
  /// The pass at fault, where the symptom names it, as llc prints it.
  std::string pass;
  /// A missing GlobalISel rule or runtime library: listed last and counted toward nothing.
  bool minor = false;
  /// llc flags beyond the case's own that stock llc needs to show the fault, such as
  /// `-verify-machineinstrs` or `-filetype=obj`.
  std::vector<std::string> revealingFlags;
  /// What the compiler or assembler printed, with any stack trace.
  std::string log;
  /// How many sets of inputs were run and compared.
  unsigned executed = 0;
  /// Oracles that could not run, each as "name: reason".
  std::vector<std::string> skipped;

  template <class Archive> void serialize(Archive &archive) {
    archive(verdict, signature, message, pass, minor, revealingFlags, log, executed, skipped);
  }
};

} // namespace lanefuzz
