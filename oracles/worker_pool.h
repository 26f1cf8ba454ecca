#pragma once

#include "oracles/judge.h"

#include <llvm/ADT/StringSet.h>

namespace lanefuzz {

/// Spreads requests over workers, and repeats a doubtful result in a fresh one.
class WorkerPool {
public:
  explicit WorkerPool(unsigned jobs);

  /// Reports the responses in the order of their requests.
  void run(size_t count, llvm::function_ref<Request(size_t)> makeRequest,
           llvm::function_ref<void(size_t, Response)> report);
  Response runOne(Request request);

private:
  struct Slot {
    size_t position = 0;
    Request request;
    bool isSecondTry = false;
    /// The response that stands if the request is only its control.
    std::optional<Response> excused;
    /// The one that stands if the request, which leaves out the emulator, gives no finding.
    std::optional<Response> unemulated;
  };

  void send(Slot slot);

  /// Each job has a lasting worker, and one more for requests that would spoil it.
  std::vector<std::unique_ptr<Worker>> workers;
  std::vector<Slot> slots;
  unsigned jobs;
  /// The signatures of campaign programs that killed a worker which had compiled nothing else.
  llvm::StringSet<> deathsOfNewWorkers;
};

} // namespace lanefuzz
