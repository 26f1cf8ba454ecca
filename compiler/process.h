#pragma once

#include "compiler/compilation.h"
#include "core/clock.h"

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <sys/types.h>

namespace lanefuzz {

/// A file that has no name and lives in memory. Children share it.
class MemoryFile {
public:
  explicit MemoryFile(llvm::StringRef contents = "");
  ~MemoryFile();
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;

  int descriptor() const { return file; }
  std::string contents() const;
  void clear() const;

private:
  int file;
};

/// Zeroed memory that processes forked later share. `munmap` frees it.
void *allocateShared(size_t size);

/// To be called in a new child: it dies with `parent`, and Ctrl-C reaches it only through `parent`.
void tieToParent(pid_t parent);

/// CPU time that a process has used; 0 is this one.
double cpuSeconds(pid_t process = 0);
uint64_t residentBytes(pid_t process);

/// Stops a child that passes its limits, and tells afterwards how it ended.
class Watchdog {
public:
  /// How often to call `look`.
  static constexpr int periodMilliseconds = 25;

  explicit Watchdog(pid_t child) : child(child) {}

  /// A child past either limit is asked for a stack trace, and then killed.
  void look(double cpuDeadline, uint64_t mostResidentBytes);
  bool hasFired() const { return passedLimit.has_value(); }

  /// Waits for the child's end. A signal's name is added to the log.
  Compilation reap(std::string log) const;

private:
  pid_t child;
  std::optional<Ending> passedLimit;
  Clock::time_point askedAt;
};

} // namespace lanefuzz
