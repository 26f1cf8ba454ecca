#include "fuzzers/afl_engine.h"

#include "compiler/process.h"
#include "core/error.h"
#include "core/files.h"
#include "fuzzers/afl_link.h"

#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/xxhash.h>

#include <csignal>
#include <cstring>
#include <sys/wait.h>
#include <unistd.h>
#include <unordered_map>

namespace lanefuzz {
namespace {

static_assert(ProgramSource::maxBytes <= sizeof afl::Mailbox::bytes);

std::string stubPath(llvm::StringRef name) {
  return shippedPath("../../lib/lanefuzz/") + name.str();
}
std::string targetPath() { return stubPath("afl-target"); }
std::string mutatorPath() { return stubPath("afl-mutator.so"); }

void require(bool succeeded) {
  if (!succeeded)
    throw Error(llvm::Twine("cannot start afl-fuzz: ") + std::strerror(errno));
}

/// A running afl-fuzz. Its own folder is scratch: the job saves all that matters in the campaign.
class AflProcess {
public:
  AflProcess(const std::string &aflFuzz, uint64_t seed) {
    // afl-fuzz needs one input to start from.
    writeFile(folder / "in/empty", "\n");
    require(ftruncate(mailboxFile.descriptor(), sizeof(afl::Mailbox)) == 0);
    mailbox = afl::Mailbox::map(mailboxFile.descriptor());
    int ends[2];
    require(mailbox && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0);
    pid_t parent = getpid();
    child = fork();
    require(child >= 0);
    if (child == 0) {
      tieToParent(parent);
      becomeAflFuzz(aflFuzz, seed, ends[1]);
    }
    close(ends[1]);
    socket = ends[0];
  }

  ~AflProcess() {
    if (child) {
      kill(child, SIGKILL);
      waitpid(child, nullptr, 0);
    }
    // The target holds the other end until it exits.
    shutdown(socket, SHUT_WR);
    while (nextCall()) {
    }
    close(socket);
    munmap(mailbox, sizeof(afl::Mailbox));
  }

  /// Nothing once afl-fuzz has ended.
  std::optional<afl::Call> nextCall() const {
    afl::Call call{};
    if (llvm::sys::RetryAfterSignal(-1, recv, socket, &call, 1, 0) != 1)
      return std::nullopt;
    return call;
  }

  void answer(afl::Call call) {
    // It prints a line for each parent, and only its last words are of use.
    if (++answers % 4096 == 0)
      log.clear();
    send(socket, &call, 1, MSG_NOSIGNAL);
  }

  /// Throws Error, unless it was killed: the supervisor then starts another job.
  void explainEnd() {
    int status = 0;
    waitpid(std::exchange(child, 0), &status, 0);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
      return;
    std::string text = log.contents();
    throw Error("afl-fuzz stopped, and its last words were:\n" +
                llvm::StringRef(text).take_back(500).trim());
  }

  afl::Mailbox *mailbox = nullptr;

private:
  [[noreturn]] void becomeAflFuzz(const std::string &aflFuzz, uint64_t seed, int link) const {
    dup2(link, afl::socketDescriptor);
    dup2(mailboxFile.descriptor(), afl::mailboxDescriptor);
    dup2(log.descriptor(), STDOUT_FILENO);
    dup2(log.descriptor(), STDERR_FILENO);
    setenv("AFL_CUSTOM_MUTATOR_LIBRARY", mutatorPath().c_str(), 1);
    // LLVM runs in a worker, so how this machine handles core files is of no concern.
    for (const char *option :
         {"AFL_CUSTOM_MUTATOR_ONLY", "AFL_DISABLE_TRIM", "AFL_FAST_CAL", "AFL_NO_UI",
          "AFL_NO_AFFINITY", "AFL_SKIP_CPUFREQ", "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES"})
      setenv(option, "1", 1);
    // The job has its own limits, and may triage for minutes before it answers.
    const char *timeoutMilliseconds = "86400000";
    execl(aflFuzz.c_str(), aflFuzz.c_str(), "-i", (folder / "in").c_str(), "-o",
          (folder / "out").c_str(), "-t", timeoutMilliseconds, "-s",
          std::to_string(seed % INT32_MAX).c_str(), "--", targetPath().c_str(),
          folder.path().c_str(), nullptr);
    perror(aflFuzz.c_str());
    _exit(1);
  }

  ScratchFolder folder;
  MemoryFile mailboxFile, log;
  pid_t child = 0;
  int socket = -1;
  uint64_t answers = 0;
};

/// Answers afl-fuzz until it or the campaign ends.
void serve(Job &job, AflProcess &process) {
  // afl-fuzz runs an input that it keeps several more times, and expects the same coverage.
  std::unordered_map<uint64_t, int64_t> marksByHash;
  afl::Mailbox &mailbox = *process.mailbox;
  while (job.shouldGoOn()) {
    std::optional<afl::Call> call = process.nextCall();
    if (!call)
      return process.explainEnd();
    if (call == afl::Call::Mutate) {
      mailbox.setText(job.nextInput(mailbox.text()));
    } else {
      uint64_t hash = llvm::xxh3_64bits(mailbox.text());
      if (!marksByHash.contains(hash) && job.tryInput(mailbox.text()))
        marksByHash.emplace(hash, marksByHash.size());
      mailbox.mark = marksByHash.contains(hash) ? marksByHash[hash] : -1;
    }
    process.answer(*call);
  }
}

} // namespace

std::string findAflFuzz() {
  llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName("afl-fuzz");
  if (!found)
    throw Error("--engine afl needs afl-fuzz, which is not on PATH; install the package afl++");
  for (const std::string &stub : {targetPath(), mutatorPath()})
    if (!llvm::sys::fs::exists(stub))
      throw Error(stub + " is missing; install lanefuzz again");
  return *found;
}

void runAfl(Job &job, const std::string &aflFuzz, uint64_t seed) {
  {
    AflProcess process(aflFuzz, seed);
    serve(job, process);
  }
  job.finish();
}

} // namespace lanefuzz
