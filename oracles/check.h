#pragma once

#include "compiler/compilation.h"
#include "core/case.h"
#include "core/verdict.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <memory>

namespace lanefuzz {

/// Crashes and hangs are always caught; these can be turned off.
struct Oracles {
  bool verifier = true;
  bool checkers = true;
  bool assembler = true;
  bool execute = true;

  template <class Archive> void serialize(Archive &archive) {
    archive(verifier, checkers, assembler, execute);
  }
};

struct CheckSettings {
  /// An outside llc's path; empty for the built-in LLVM.
  std::string llc;
  /// Empty if there is none.
  std::string ptxas;
  Oracles oracles;
  std::string plant;
  /// CPU-seconds for one compile of a small input; a large one gets more.
  double timeout = 10;
  /// Whether a hang, and any finding in a process that compiled before, must show again in a new
  /// one. Without it, the verifier also skips passes that changed nothing.
  bool confirm = true;
  /// Whether ptxas only parses and checks, which misses faults that its later stages find.
  bool quickPtxas = false;
  /// Whether code is run on only as many inputs as in a campaign.
  bool quickRuns = false;
  /// Bytes that a compile may take for a small input; a large one gets more.
  uint64_t memory = memoryCap;

  template <class Archive> void serialize(Archive &archive) {
    archive(llc, ptxas, oracles, plant, timeout, confirm, quickPtxas, quickRuns, memory);
  }
};

/// The time limit is for a small case, and grows in step with one over 50 kB.
inline double timeLimitScale(const Case &program) {
  return std::max(1.0, program.body.size() / 50e3);
}

/// So does the memory limit, with one that is larger than any of a campaign's.
inline uint64_t memoryLimit(const CheckSettings &settings, size_t caseBytes) {
  return settings.memory * std::max(1.0, caseBytes / double(256 << 10));
}

/// What a campaign learns from one program.
struct Trial {
  Judgement judgement;
  /// How many blocks and machine-IR features of the built-in LLVM it was first to reach.
  unsigned novelty = 0;
  /// The built-in LLVM's passes that changed it.
  std::vector<std::string> changedBy;
  /// PTX that ptxas has yet to see, or empty.
  std::string uncheckedPtx;

  template <class Archive> void serialize(Archive &archive) {
    archive(judgement, novelty, changedBy, uncheckedPtx);
  }
};

class WorkerPool;

/// Judges cases in worker processes, so that a crash or hang in LLVM is a result like any other.
/// Workers are forked on demand and reused. Use it from a process with one thread.
class Checker {
public:
  explicit Checker(CheckSettings settings, unsigned jobs = 1);
  ~Checker();

  const CheckSettings &settings() const { return defaults; }
  unsigned jobs() const { return jobCount; }

  Judgement check(const Case &program) { return check(program, defaults); }
  Judgement check(const Case &program, const CheckSettings &settings);

  /// Judges up to `jobs()` cases at a time, and reports them in order.
  void checkAll(llvm::ArrayRef<Case> programs, const CheckSettings &settings,
                llvm::function_ref<void(size_t index, Judgement judgement)> report);

  /// A campaign's quicker look, with coverage. A finding needs `check` to confirm it.
  Trial explore(const Case &program, const CheckSettings &settings);

  /// Only compiles, with exactly the case's flags and the settings' llc and plant.
  Compilation compile(const Case &program) { return compile(program, defaults); }
  Compilation compile(const Case &program, const CheckSettings &settings);

private:
  CheckSettings defaults;
  unsigned jobCount;
  std::unique_ptr<WorkerPool> pool;
};

} // namespace lanefuzz
