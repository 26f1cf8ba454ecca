#pragma once

#include "emulators/inputs/trial.h"
#include "emulators/ir/routine.h"

namespace lanefuzz::ir {

struct RunOptions {
  uint64_t stepsPerLane = 200'000;
  /// Lanes that would pass this total are stopped.
  uint64_t stepsInAll = 2'000'000;
  /// Makes the first weak `cmpxchg` that could succeed fail, as it may.
  bool failWeakExchange = false;
};

struct LaneResult {
  /// Why the lane's input cannot be compared; nothing if it can.
  std::optional<Stop> stop;
  std::vector<Datum> returned;
  /// Whether it did arithmetic on poison or undef, which emitted code may do in any way.
  bool usedUndefined = false;
  /// The first few that it read.
  std::vector<InputWord> wordsRead;
};

/// What the IR allows for a trial. It says nothing unless it is `complete`.
struct Expectation {
  std::vector<LaneResult> lanes;
  /// The interpreter's own memory, until its next run. The trial's buffers are the objects from
  /// `firstBuffer` on, and the module's globals those before.
  Heap *heap = nullptr;
  uint32_t firstBuffer = 0;
  uint64_t steps = 0;
  /// Steps weighted by how many machine instructions they may need.
  uint64_t work = 0;
  /// How many weak `cmpxchg`s could have succeeded.
  unsigned weakExchanges = 0;

  /// The first lane's reason to stop, or null.
  const Stop *stop() const;
  bool complete() const { return !stop(); }
};

/// Runs LLVM IR as the language reference defines it, with no help from a back end.
class Interpreter {
public:
  /// `program` gives llc's flags, some of which loosen floating-point rules.
  Interpreter(const llvm::Module &module, const Case &program, unsigned waveSize);
  Interpreter(const Interpreter &) = delete;

  Expectation run(const Trial &trial, const RunOptions &options = {});

private:
  Expectation runOnce(const Trial &trial, const RunOptions &options);
  void start(Lane &lane, const Launch &launch);
  /// Runs until the lane has returned or waits for others.
  void advance(Lane &lane, uint64_t stepLimit, Expectation &expectation);
  void jump(const Operation &operation);
  void call(const Operation &operation);
  void enter(Lane &lane, const llvm::Function &function, llvm::MutableArrayRef<Datum> arguments);
  void leave(const Operation &operation, LaneResult &result);

  World world;
  Decoder decoder;
  std::vector<Lane> lanes;
  /// Values on their way into phis, a callee or a caller.
  std::vector<Datum> inFlight;
};

} // namespace lanefuzz::ir
