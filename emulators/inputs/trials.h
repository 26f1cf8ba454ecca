#pragma once

#include "emulators/inputs/input_maker.h"
#include "emulators/ir/interpreter.h"

namespace lanefuzz::ir {

/// Whether the emitted code has the function, with a calling convention that outsiders can rely on.
bool isEntryPoint(const llvm::Function &function);

/// The series of made-up launches of one function for which the IR's behaviour is defined.
class Trials {
public:
  /// `target` is the case's, which the function's attributes may override.
  /// A `quick` series is a prefix of the full one. Stops as Unsupported if the function cannot run.
  Trials(Interpreter &interpreter, const llvm::Function &function, const Target &target,
         unsigned waveSize, bool quick);

  /// Moves to the next launch; false when there are no more.
  bool next();
  /// Both last until `next`, and the expectation only until the interpreter runs again.
  Trial trial;
  Expectation expectation;
  /// Why inputs were dropped, if any were.
  std::string obstacle;

  const Prototype prototype;
  const Survey survey;

private:
  unsigned lanesForRound(Random &random) const;
  /// Runs the IR, and again without the lanes that stop, until none does.
  bool settle(const LaneInput &shared, std::vector<LaneInput> lanes);

  Interpreter &interpreter;
  bool quick;
  unsigned round = 0, failures = 0;
  uint64_t spent = 0;
  Caution caution = Caution::None;
  bool races = false, unsupported = false;
};

/// How many instructions emitted code may need for what the IR did.
uint64_t stepLimitFor(const Expectation &expectation);

} // namespace lanefuzz::ir
