#pragma once

#include "triage/reduce.h"

namespace lanefuzz {

struct Blame {
  /// Empty if it is not known. For wrong code, as `-run-pass` takes it.
  std::string pass;
  /// How the pass was found, as a sentence for the report.
  std::string evidence;
  /// The planted fault without which the case has no such finding.
  std::string plant;
  /// See `Finding::brokenBy`.
  std::string brokenBy;
  /// For wrong code: whether `pass` runs on machine code.
  bool isMachinePass = false;
};

/// Names the pass behind a reduced case's fault.
Blame blame(const Judged &reduced, Checker &checker);

/// The same for a case that once showed `verdict` in `pass`. While it is still wrong code, that
/// pass is taken on trust, since bisecting is the dearest step.
Blame blameAgain(const Judged &reduced, Verdict verdict, const std::string &pass, Checker &checker);

/// A reduced MIR case that runs only the machine pass at fault, if the fault shows that way. For
/// wrong code it is the input of the first run in which that pass changes anything.
std::optional<Judged> cutToPass(const Judged &reduced, llvm::StringRef pass, Checker &checker);

} // namespace lanefuzz
