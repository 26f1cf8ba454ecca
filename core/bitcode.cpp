#include "core/bitcode.h"

#include "core/error.h"
#include "core/pipe.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lanefuzz {
namespace {

using Use = llvm::function_ref<void(const llvm::Module &, llvm::raw_ostream &)>;

[[noreturn]] void readAndExit(llvm::StringRef bitcode, Use use, int output) {
  rlim_t cpuSeconds = 2 + bitcode.size() / 100'000;
  rlimit time{cpuSeconds, cpuSeconds}, noCoreFiles{0, 0};
  setrlimit(RLIMIT_CPU, &time);
  setrlimit(RLIMIT_CORE, &noCoreFiles);
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
    std::signal(signal, SIG_DFL);
  int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);

  llvm::LLVMContext context;
  llvm::raw_fd_ostream stream(output, /*shouldClose=*/false);
  auto module = llvm::expectedToOptional(llvm::parseBitcodeFile({bitcode, "bitcode"}, context));
  if (module)
    use(**module, stream);
  stream.flush();
  _exit(0);
}

/// What `use` printed.
std::string readInChild(llvm::StringRef bitcode, Use use) {
  Pipe output;
  pid_t child = fork();
  if (child < 0)
    throw Error(llvm::Twine("cannot start a process to read bitcode: ") + std::strerror(errno));
  if (child == 0) {
    close(output.readEnd);
    readAndExit(bitcode, use, output.writeEnd);
  }
  output.closeWriteEnd();
  llvm::SmallString<0> printed;
  llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(output.readEnd, printed));
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  if (status != 0)
    throw Error("broken bitcode: LLVM's reader crashed or hung on it");
  return printed.str().str();
}

} // namespace

std::optional<std::string> bitcodeAsText(llvm::StringRef bitcode) {
  std::string text = readInChild(
      bitcode, [](const llvm::Module &module, llvm::raw_ostream &out) { out << module; });
  return text.empty() ? std::nullopt : std::optional(std::move(text));
}

void requireHarmlessBitcode(llvm::StringRef bitcode) {
  readInChild(bitcode,
              [](const llvm::Module &module, llvm::raw_ostream &) { llvm::verifyModule(module); });
}

} // namespace lanefuzz
