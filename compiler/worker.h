#pragma once

#include "compiler/process.h"

#include <atomic>
#include <functional>

namespace lanefuzz {

/// How a worker tells its parent what it is doing, in case it does not live to say so.
class Progress {
public:
  /// Starts a step that may take `cpuSeconds`, and `bytes` more memory than the process has needed
  /// so far. What `step` means is the caller's affair.
  void begin(int step, double cpuSeconds, uint64_t bytes);

private:
  friend class Worker;
  std::atomic<int> step;
  std::atomic<double> cpuDeadline;
  std::atomic<uint64_t> mostResidentBytes;
};

/// A forked process that answers one request at a time, under limits on time and memory.
class Worker {
public:
  using Service = std::function<std::string(llvm::StringRef request, Progress &)>;

  struct Reply {
    /// Nothing if the worker died, and then the rest says how, and in which step.
    std::optional<std::string> answer;
    Compilation death;
    int step = 0;
    /// Whether the process had served no request before.
    bool wasFirst = false;
  };

  explicit Worker(Service service);
  ~Worker();

  /// Forks first if no process is alive. With `alone`, the request gets a process to itself.
  void send(llvm::StringRef request, bool alone);
  bool isBusy() const { return busy; }

  /// Waits until one of the busy workers has a reply, and gives its index.
  static size_t waitForAny(llvm::ArrayRef<std::unique_ptr<Worker>> workers);
  Reply receive();

private:
  void start();
  void stop();

  Service service;
  Progress *progress;
  MemoryFile log;
  pid_t child = 0;
  int socket = -1;
  std::optional<Watchdog> watchdog;
  bool busy = false;
  bool retiring = false;
  bool isFresh = true;
};

} // namespace lanefuzz
