#include "compiler/tools.h"

#include "core/error.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

namespace lanefuzz {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

struct Streams {
  int input, output, log, lifeline;
};

/// vfork, because copying the page tables of a process that holds LLVM costs a millisecond.
pid_t spawn(char *const *argv, char *const *environment, Streams streams, volatile int &failure) {
  pid_t parent = getpid();
  pid_t child = vfork(); // NOLINT(bugprone-unsafe-functions): posix_spawn cannot call prctl.
  if (child != 0)
    return child;
  tieToParent(parent);
  dup2(streams.input, STDIN_FILENO);
  dup2(streams.output, STDOUT_FILENO);
  dup2(streams.log, STDERR_FILENO);
  fcntl(streams.lifeline, F_SETFD, 0);
  rlimit noCoreFiles{0, 0};
  setrlimit(RLIMIT_CORE, &noCoreFiles);
  execve(argv[0], argv, environment);
  failure = errno;
  _exit(1);
}

bool isProgram(const llvm::Twine &candidate) {
  return fs::can_execute(candidate) && !fs::is_directory(candidate);
}

} // namespace

RunningTool::RunningTool(llvm::ArrayRef<std::string> arguments,
                         std::optional<llvm::StringRef> input, const char *variable) {
  // llvm-symbolizer takes seconds over a crash of a large llc; exported names are enough.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*overwrite=*/1);
  std::vector<char *> argv;
  for (const std::string &argument : arguments)
    argv.push_back(const_cast<char *>(argument.c_str()));
  argv.push_back(nullptr);
  std::vector<char *> environment;
  for (char **each = environ; *each; ++each)
    environment.push_back(*each);
  llvm::append_values(environment, const_cast<char *>(variable), nullptr);

  std::optional<MemoryFile> in;
  int source = input ? in.emplace(*input).descriptor() : lateInput.emplace().readEnd;
  volatile int failure = 0;
  pid_t spawned = spawn(argv.data(), environment.data(),
                        {source, out.descriptor(), log.descriptor(), lifeline.writeEnd}, failure);
  if (spawned < 0)
    failure = errno;
  else if (failure)
    Watchdog(spawned).reap("");
  if (failure)
    throw Error("cannot run " + arguments[0] + ": " + std::strerror(failure));
  lifeline.closeWriteEnd();
  child = spawned;
}

RunningTool::~RunningTool() {
  if (!child)
    return;
  kill(-child, SIGKILL);
  Watchdog(child).reap("");
}

bool RunningTool::give(llvm::StringRef input) {
  // What fits cannot block, and our own read end rules out SIGPIPE.
  if (ssize_t(input.size()) > fcntl(lateInput->writeEnd, F_GETPIPE_SZ))
    return false;
  std::ignore = write(lateInput->writeEnd, input.data(), input.size());
  lateInput->closeWriteEnd();
  return true;
}

Compilation RunningTool::wait(double cpuSeconds, uint64_t bytes) {
  // A wrapper script's own CPU time says nothing of its child's, so wall time has a limit too.
  Watchdog watchdog(std::exchange(child, 0));
  double wallSeconds = 0;
  pollfd end{lifeline.readEnd, POLLIN, 0};
  while (poll(&end, 1, Watchdog::periodMilliseconds) <= 0) {
    wallSeconds += Watchdog::periodMilliseconds * 1e-3;
    watchdog.look(wallSeconds > 10 * cpuSeconds + 10 ? -1 : cpuSeconds, bytes);
  }
  Compilation result = watchdog.reap(log.contents());
  result.output = out.contents();
  return result;
}

Compilation runTool(llvm::ArrayRef<std::string> arguments, llvm::StringRef input,
                    double cpuSeconds) {
  return RunningTool(arguments, input).wait(cpuSeconds);
}

std::string findProgram(llvm::StringRef nameOrPath) {
  llvm::ErrorOr<std::string> found =
      nameOrPath.empty() ? std::string() : llvm::sys::findProgramByName(nameOrPath);
  if (!found || !isProgram(*found))
    throw Error("cannot find a program '" + nameOrPath + "'");
  llvm::SmallString<128> absolute(*found);
  std::ignore = fs::make_absolute(absolute);
  return absolute.str().str();
}

std::string toolBeside(llvm::StringRef llc, llvm::StringRef name) {
  std::vector<std::string> candidates;
  if (llc.empty()) {
    candidates.push_back(LANEFUZZ_LLVM_BINDIR "/" + name.str());
  } else {
    // The link first followed, since /usr/bin/llc and /usr/bin/llvm-mc may be of two versions.
    llvm::SmallString<128> real(llc);
    std::ignore = fs::real_path(llc, real);
    llvm::StringRef suffix = path::filename(real).split("llc").second;
    candidates.push_back((path::parent_path(real) + "/" + name + suffix).str());
    if (suffix.find_first_of("0123456789") == llvm::StringRef::npos)
      candidates.push_back((path::parent_path(real) + "/" + name).str());
  }
  // A build tree calls it llvm-lit.
  if (name == "lit")
    candidates.push_back((path::parent_path(candidates[0]) + "/llvm-lit").str());
  auto found = llvm::find_if(candidates, isProgram);
  return found == candidates.end() ? "" : *found;
}

std::string llvmVersion(llvm::StringRef llc) {
  if (llc.empty())
    return LLVM_VERSION_STRING;
  Compilation answer = runTool({llc.str(), "--version"});
  llvm::SmallVector<llvm::StringRef> groups;
  if (!llvm::Regex("LLVM version ([0-9][^ \r\n]*)").match(answer.output, &groups))
    throw Error(llc + " is not llc: its --version names no LLVM version");
  return groups[1].str();
}

std::string findPtxas() {
  if (llvm::ErrorOr<std::string> onPath = llvm::sys::findProgramByName("ptxas"))
    return findProgram(*onPath);
  std::vector<std::string> prefixes;
  for (const char *variable : {"CUDA_HOME", "CUDA_PATH"})
    if (std::optional<std::string> value = llvm::sys::Process::GetEnv(variable))
      prefixes.push_back(*value);
  prefixes.emplace_back("/usr/local/cuda");
  if (llvm::SmallString<128> cache; path::cache_directory(cache))
    prefixes.push_back((cache + "/lanefuzz/cuda/nvidia/cu13").str());
  for (const std::string &prefix : prefixes)
    if (isProgram(prefix + "/bin/ptxas"))
      return prefix + "/bin/ptxas";
  return "";
}

} // namespace lanefuzz
