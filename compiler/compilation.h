#pragma once

#include "passes/probes.h"

#include <string>

namespace lanefuzz {

/// Bytes of memory that one compile may use.
constexpr uint64_t memoryCap = uint64_t{2} << 30;

/// How a run of the compiler or an assembler ended.
enum class Ending {
  Succeeded,
  /// It printed an error and exited in good order.
  Failed,
  /// A signal, an assertion or a fatal error.
  Aborted,
  OutOfTime,
  OutOfMemory
};

/// What llc, or an assembler, made of its input.
struct Compilation {
  Ending ending = Ending::Succeeded;
  /// Standard output: assembly, an object file under `-filetype=obj`, or MIR if it stopped early.
  std::string output;
  /// Standard error, with any stack trace.
  std::string log;
  /// Empty with an outside llc.
  Observations observations;

  bool succeeded() const { return ending == Ending::Succeeded; }
  template <class Archive> void serialize(Archive &archive) {
    archive(ending, output, log, observations);
  }
};

} // namespace lanefuzz
