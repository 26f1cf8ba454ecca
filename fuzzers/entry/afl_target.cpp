// The program that afl-fuzz runs: it hands each input to the job. See afl_link.h. It speaks the
// fork server's protocol itself, so that building it needs nothing of AFL++, and it is persistent:
// this one process serves every input.

#include "fuzzers/afl_link.h"
#include "fuzzers/novelty_mark.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <sys/shm.h>
#include <unistd.h>

namespace lanefuzz::afl {
namespace {

constexpr int controlDescriptor = 198, statusDescriptor = 199;

/// The first byte is set for every input, since afl-fuzz takes an empty map for a broken target.
constexpr uint32_t mapSize = 64 + noveltyCounters;

/// afl-fuzz looks for this text in the file.
[[gnu::used, gnu::retain]] const char persistentSignature[] = "##SIG_AFL_PERSISTENT##";

/// The segment is set to go with its last user, so that killing afl-fuzz leaks nothing.
uint8_t *attachSegment(const char *variable) {
  const char *value = std::getenv(variable);
  if (!value)
    return nullptr;
  int id = static_cast<int>(std::strtol(value, nullptr, 10));
  void *memory = shmat(id, nullptr, 0);
  shmctl(id, IPC_RMID, nullptr);
  return reinterpret_cast<intptr_t>(memory) == -1 ? nullptr : static_cast<uint8_t *>(memory);
}

bool tell(uint32_t word) { return write(statusDescriptor, &word, sizeof word) == sizeof word; }

bool awaitInput() {
  uint32_t word = 0;
  return read(controlDescriptor, &word, sizeof word) == sizeof word;
}

void serve(Mailbox &mailbox, uint8_t *map) {
  constexpr uint32_t hasOptions = 0x80000001, hasMapSize = 0x40000000;
  tell(hasOptions | hasMapSize | (mapSize - 1) << 1);
  while (awaitInput()) {
    tell(getpid());
    mailbox.size =
        std::max<ssize_t>(0, pread(STDIN_FILENO, mailbox.bytes, sizeof mailbox.bytes, 0));
    map[0] = 1;
    if (askJob(Call::Run) && mailbox.mark >= 0)
      markAsNew(map + mapSize - noveltyCounters, mailbox.mark);
    tell(0);
  }
}

} // namespace
} // namespace lanefuzz::afl

/// The argument is afl-fuzz's working folder.
int main(int argc, char **argv) {
  using namespace lanefuzz::afl;
  Mailbox *mailbox = Mailbox::map(mailboxDescriptor);
  uint8_t *map = attachSegment("__AFL_SHM_ID");
  if (argc != 2 || !mailbox || !map) {
    std::fputs("Only `lanefuzz fuzz --engine afl` runs this program.\n", stderr);
    return 2;
  }
  // The one for inputs is not used, but must go too.
  attachSegment("__AFL_SHM_FUZZ_ID");
  std::signal(SIGPIPE, SIG_IGN);
  serve(*mailbox, map);
  // afl-fuzz is gone, and after `kill -9` no other process is left to clear up.
  std::error_code ignored;
  std::filesystem::remove_all(argv[1], ignored);
}
