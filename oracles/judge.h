#pragma once

#include "compiler/worker.h"
#include "oracles/check.h"

namespace lanefuzz {

/// What a worker is asked to do with a case.
enum class Task {
  Compile,
  Check,
  /// The same, with ptxas left for a batch.
  CheckAllButPtxas,
  /// Runs ptxas on the request's `ptx`, and takes no case.
  AssembleBatch,
  /// A campaign's check: cheaper, with coverage, and with ptxas left for a batch.
  Explore,
  /// Coverage alone, where an outside llc does the judging.
  Cover
};

struct Request {
  Task task = Task::Check;
  Case program;
  CheckSettings settings;
  std::vector<std::string> ptx;

  template <class Archive> void serialize(Archive &archive) {
    archive(task, program, settings, ptx);
  }
};

struct Response {
  Trial trial;
  /// For Task::Compile.
  Compilation compilation;
  /// For Task::AssembleBatch: indices into `ptx`.
  std::vector<size_t> rejected;
  /// The message of an Error to throw in the parent, or empty.
  std::string error;

  template <class Archive> void serialize(Archive &archive) {
    archive(trial, compilation, rejected, error);
  }
};

/// Whether the request would leave the worker unfit for others, or needs one that never compiled.
bool needsOwnProcess(const Request &request);

/// Runs the oracles in turn. To be called in a worker.
Response respond(const Request &request, Progress &progress);

/// What `respond` would have said, had its worker lived.
Response respondForDeadWorker(const Request &request, const Worker::Reply &reply);

} // namespace lanefuzz
