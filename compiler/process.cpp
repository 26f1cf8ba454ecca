#include "compiler/process.h"

#include "core/error.h"

#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lanefuzz {

MemoryFile::MemoryFile(llvm::StringRef contents) : file(memfd_create("lanefuzz", MFD_CLOEXEC)) {
  if (file < 0 || pwrite(file, contents.data(), contents.size(), 0) != ssize_t(contents.size()))
    throw Error(llvm::Twine("cannot make a file in memory: ") + std::strerror(errno));
}

MemoryFile::~MemoryFile() { close(file); }

std::string MemoryFile::contents() const {
  std::string text(lseek(file, 0, SEEK_END), '\0');
  text.resize(std::max<ssize_t>(0, pread(file, text.data(), text.size(), 0)));
  return text;
}

void MemoryFile::clear() const {
  std::ignore = ftruncate(file, 0);
  lseek(file, 0, SEEK_SET);
}

void *allocateShared(size_t size) {
  void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    throw Error(llvm::Twine("cannot map shared memory: ") + std::strerror(errno));
  return memory;
}

void tieToParent(pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(1);
  setpgid(0, 0);
}

double cpuSeconds(pid_t process) {
  clockid_t clock = CLOCK_PROCESS_CPUTIME_ID;
  timespec used{};
  if (process == 0 || clock_getcpuclockid(process, &clock) == 0)
    clock_gettime(clock, &used);
  return used.tv_sec + used.tv_nsec * 1e-9;
}

uint64_t residentBytes(pid_t process) {
  uint64_t total = 0;
  uint64_t resident = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> total >> resident;
  return resident * getpagesize();
}

void Watchdog::look(double cpuDeadline, uint64_t mostResidentBytes) {
  if (passedLimit) {
    if (Clock::now() - askedAt > std::chrono::seconds(3))
      kill(-child, SIGKILL);
    return;
  }
  if (cpuSeconds(child) > cpuDeadline)
    passedLimit = Ending::OutOfTime;
  else if (residentBytes(child) > mostResidentBytes)
    passedLimit = Ending::OutOfMemory;
  else
    return;
  askedAt = Clock::now();
  // LLVM's handler answers this signal with the running pass and the stack. The whole group gets
  // it, since the child may be a wrapper script.
  kill(-child, SIGXCPU);
}

Compilation Watchdog::reap(std::string log) const {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  Compilation result{.log = std::move(log)};
  if (WIFEXITED(status) && WEXITSTATUS(status) == 0)
    return result;
  // A wrapper script reports its child's signal as 128 and its number.
  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
  if (passedLimit) {
    result.ending = *passedLimit;
  } else if (signal <= 0 || signal > SIGSYS) {
    result.ending = Ending::Failed;
  } else if (signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP) {
    // The kernel's answer to memory running out. If a person sent it, a second try clears the case.
    result.ending = Ending::OutOfMemory;
  } else {
    result.ending = Ending::Aborted;
    result.log += std::string("\nSignal: SIG") + sigabbrev_np(signal) + "\n";
  }
  return result;
}

} // namespace lanefuzz
