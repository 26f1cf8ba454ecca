#include "fuzzers/libfuzzer_engine.h"

#include "core/error.h"
#include "core/files.h"
#include "fuzzers/novelty_mark.h"

#include <llvm/ADT/STLExtras.h>

#include <fcntl.h>
#include <unistd.h>

extern "C" int LLVMFuzzerRunDriver(int *argc, char ***argv,
                                   int (*callback)(const uint8_t *, size_t));

namespace lanefuzz {
namespace {

LANEFUZZ_LIBFUZZER_COUNTERS(counters);

// libFuzzer's callbacks get no argument.
Job *theJob = nullptr;
Scoreboard *theScoreboard = nullptr;
// libFuzzer never lets go of an input, so it gets only an index into these, and the text stays on
// disk.
std::vector<std::string> keptFiles;
std::string nextText;

/// Empty if there is none, as after `prune`.
std::string keptText(llvm::StringRef unit) {
  size_t index = 0;
  if (unit.getAsInteger(10, index) || index >= keptFiles.size())
    return "";
  try {
    return readFile(keptFiles[index]);
  } catch (const Error &) {
    return "";
  }
}

/// No exception may pass through libFuzzer.
template <class Work> auto orAbandon(Work work) {
  try {
    return work();
  } catch (const Error &error) {
    theScoreboard->abandon(error.what());
    _exit(0);
  }
}

int testOneInput(const uint8_t *, size_t size) {
  return orAbandon([&] {
    if (!theJob->shouldGoOn()) {
      theJob->finish();
      _exit(0);
    }
    std::optional<std::string> file = theJob->tryInput(std::exchange(nextText, ""));
    // libFuzzer needs one input in its corpus to start from.
    if (file || (size && keptFiles.empty())) {
      markAsNew(counters, keptFiles.size());
      keptFiles.push_back(file.value_or(""));
    }
    return 0;
  });
}

} // namespace

void runLibFuzzer(Job &job, Scoreboard &scoreboard, uint64_t seed) {
  theJob = &job;
  theScoreboard = &scoreboard;
  // LLVM runs in a worker, so libFuzzer has nothing to guard against, and must start no thread.
  std::vector<std::string> flags = {"lanefuzz",
                                    "-verbosity=0",
                                    "-print_funcs=0",
                                    "-timeout=0",
                                    "-rss_limit_mb=0",
                                    "-detect_leaks=0",
                                    "-handle_segv=0",
                                    "-handle_bus=0",
                                    "-handle_abrt=0",
                                    "-handle_ill=0",
                                    "-handle_fpe=0",
                                    "-handle_int=0",
                                    "-handle_term=0",
                                    "-handle_xfsz=0",
                                    "-handle_usr1=0",
                                    "-handle_usr2=0",
                                    "-handle_trap=0",
                                    "-reduce_inputs=0",
                                    "-entropic=0",
                                    "-len_control=0",
                                    "-mutate_depth=1",
                                    "-cross_over=0",
                                    "-report_slow_units=1000000",
                                    "-max_len=20",
                                    "-seed=" + std::to_string(seed % INT32_MAX + 1)};
  llvm::SmallVector<char *> pointers;
  for (std::string &flag : flags)
    pointers.push_back(flag.data());
  int argc = pointers.size();
  char **argv = pointers.data();
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
  _exit(LLVMFuzzerRunDriver(&argc, &argv, testOneInput));
}

} // namespace lanefuzz

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t maxSize, unsigned) {
  using namespace lanefuzz;
  nextText = orAbandon(
      [&] { return theJob->nextInput(keptText({reinterpret_cast<char *>(data), size})); });
  std::string unit = std::to_string(keptFiles.size());
  return llvm::copy(llvm::StringRef(unit).take_front(maxSize), data) - data;
}
