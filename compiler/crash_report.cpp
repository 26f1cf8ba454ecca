#include "compiler/crash_report.h"

#include "compiler/symbols.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/raw_ostream.h>

#include <csetjmp>
#include <csignal>
#include <execinfo.h>
#include <sys/resource.h>
#include <unistd.h>

namespace lanefuzz {
namespace {

constexpr llvm::StringRef frameMark = "frame 0x";

// Signal and error handlers get no argument, so their state is global.
const MemoryFile *workerLog = nullptr;
std::jmp_buf *recoveryPoint = nullptr;

void printPasses(const llvm::PrettyStackTraceEntry *entry, unsigned &number) {
  if (!entry)
    return;
  printPasses(entry->getNextEntry(), number);
  llvm::errs() << number++ << ".\t";
  entry->print(llvm::errs());
}

void printRunningPasses() {
  llvm::errs() << "Stack dump:\n";
  unsigned number = 1;
  printPasses(static_cast<const llvm::PrettyStackTraceEntry *>(llvm::SavePrettyStackState()),
              number);
}

void printStack() {
  void *frames[48];
  for (void *frame : llvm::ArrayRef(frames, backtrace(frames, std::size(frames))))
    llvm::errs() << frameMark << llvm::format_hex_no_prefix(uintptr_t(frame), 1) << "\n";
}

void onFatalError(void *, const char *reason, bool isCrash) {
  llvm::errs() << "LLVM ERROR: " << reason << "\n";
  printRunningPasses();
  if (isCrash)
    printStack();
  std::longjmp(*recoveryPoint, isCrash ? 1 : 2);
}

/// Apart from its caller, whose locals a longjmp would otherwise leave undefined.
[[gnu::noinline]] Ending runUntilFatalError(llvm::function_ref<bool(Compilation &)> work,
                                            Compilation &result) {
  std::jmp_buf point;
  recoveryPoint = &point;
  switch (setjmp(point)) {
  case 0:
    return work(result) ? Ending::Succeeded : Ending::Failed;
  case 1:
    return Ending::Aborted;
  default:
    return Ending::Failed;
  }
}

} // namespace

Compilation runGuarded(llvm::function_ref<bool(Compilation &)> work) {
  std::optional<MemoryFile> ownLog;
  int savedStderr = -1;
  if (!workerLog) {
    savedStderr = dup(STDERR_FILENO);
    dup2(ownLog.emplace().descriptor(), STDERR_FILENO);
  }
  const MemoryFile &log = workerLog ? *workerLog : *ownLog;
  log.clear();
  // The verifier prints a whole function a few bytes at a time.
  llvm::errs().SetBuffered();
  const void *passStack = llvm::SavePrettyStackState();
  llvm::install_fatal_error_handler(onFatalError);

  Compilation result;
  result.ending = runUntilFatalError(work, result);

  llvm::remove_fatal_error_handler();
  llvm::RestorePrettyStackState(passStack);
  llvm::errs().SetUnbuffered();
  result.log = symbolize(log.contents());
  if (!workerLog) {
    dup2(savedStderr, STDERR_FILENO);
    close(savedStderr);
  }
  return result;
}

void reportCrashAndDie(int signal) {
  // Printing can block if the heap is broken.
  alarm(2);
  printRunningPasses();
  llvm::errs().flush();
  printStack();
  llvm::errs().flush();
  std::signal(signal, SIG_DFL);
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_UNBLOCK, &all, nullptr);
  raise(signal);
  _exit(1);
}

void reportCrashesTo(const MemoryFile &log) {
  workerLog = &log;
  dup2(log.descriptor(), STDERR_FILENO);
  dup2(log.descriptor(), STDOUT_FILENO);
  rlimit noCoreFiles{0, 0};
  setrlimit(RLIMIT_CORE, &noCoreFiles);
  std::signal(SIGALRM, SIG_DFL);

  // Endless recursion leaves no room on the usual stack.
  static char handlerStack[1 << 17];
  stack_t stack{handlerStack, 0, sizeof handlerStack};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = reportCrashAndDie;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGXCPU})
    sigaction(signal, &action, nullptr);
  // Coverage may own this one.
  struct sigaction trap{};
  sigaction(SIGTRAP, nullptr, &trap);
  if (trap.sa_handler == SIG_DFL)
    sigaction(SIGTRAP, &action, nullptr);
}

std::string symbolize(llvm::StringRef log) {
  size_t first = log.rfind("Stack dump:\n");
  if (first == llvm::StringRef::npos)
    return log.str();
  std::string text = log.take_front(first).str();
  llvm::raw_string_ostream out(text);
  unsigned number = 0;
  for (llvm::StringRef line : llvm::split(log.drop_front(first).rtrim(), '\n')) {
    uint64_t address = 0;
    if (!line.consume_front(frameMark) || line.getAsInteger(16, address)) {
      out << line << "\n";
      continue;
    }
    // A return address, or the one after a trap, may be the first of the next function.
    std::string function = functionAt(address - 1);
    if (!function.empty() && function.find("lanefuzz::") == std::string::npos)
      out << "#" << number++ << " " << llvm::format_hex(address, 18) << " " << function << "\n";
  }
  return text;
}

} // namespace lanefuzz
