#pragma once

#include "emulators/ir/interpreter.h"

namespace lanefuzz::ir {

/// Something that emitted code did and the IR does not allow.
struct Mismatch {
  enum Kind { WrongValue, UndefinedValue, Fault, NoEnd };
  Kind kind;
  /// Nothing if it cannot be pinned on one lane.
  std::optional<unsigned> lane;
  /// Such as "returns 3, should be 4".
  std::string text;
};

/// The first difference between a complete expectation and an outcome that is not Unmodelled. A
/// wrong value comes before an undefined one.
std::optional<Mismatch> compare(const Trial &trial, const Expectation &expectation,
                                const Outcome &outcome);

/// `compare`, unless the difference may be a weak `cmpxchg` that failed of its own accord. It may
/// run the interpreter again, and so spoil the expectation's memory.
std::optional<Mismatch> judge(Interpreter &interpreter, const Trial &trial,
                              const Expectation &expectation, const Outcome &outcome);

/// Memory that a caller can see after the call: a buffer or a variable.
struct Observable {
  Object *object;
  /// Where its name points, in the object.
  uint64_t lead;
  /// The emitted code's bytes, which may be fewer than the object's.
  llvm::ArrayRef<uint8_t> bytes, known;
  /// As in Buffer.
  std::optional<uint64_t> heldAt;

  /// Up to four bytes as one little-endian number: on the IR's side, or the emitted code's.
  Datum expectedWord(Heap &heap, uint64_t offset) const;
  Datum actualWord(uint64_t offset) const;
  /// Such as "%out+8".
  std::string place(uint64_t offset) const;
};

std::vector<Observable> observables(const Trial &trial, const Expectation &expectation,
                                    const Outcome &outcome);

} // namespace lanefuzz::ir
