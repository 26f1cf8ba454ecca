#pragma once

#include <cstdint>
#include <string_view>
#include <sys/mman.h>
#include <sys/socket.h>

// afl-fuzz starts its target afresh and loads its mutator as a library, while a job must be a fork
// of the campaign's process to share its coverage. So the target and the mutator are two stubs, in
// entry/, that pass each call on to the job. They take turns, and link nothing of LLVM's.
namespace lanefuzz::afl {

/// Descriptors that afl-fuzz inherits from the job, and the target from afl-fuzz.
constexpr int socketDescriptor = 190, mailboxDescriptor = 191;

/// Sent over the socket once the mailbox is filled. The job sends it back when it has answered.
enum class Call : char { Mutate, Run };

/// Shared memory.
struct Mailbox {
  /// The answer to Run: the input's ordinal for `markAsNew`, or -1 if it is not worth keeping.
  int64_t mark;
  uint64_t size;
  /// As large as AFL++'s largest input.
  char bytes[1 << 20];

  std::string_view text() const { return {bytes, size}; }
  void setText(std::string_view text) { size = text.copy(bytes, sizeof bytes); }

  /// Null if the descriptor is not a mailbox's.
  static Mailbox *map(int descriptor) {
    void *memory =
        mmap(nullptr, sizeof(Mailbox), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    return memory == MAP_FAILED ? nullptr : static_cast<Mailbox *>(memory);
  }
};

/// Waits for the job's answer. False if the job has ended.
inline bool askJob(Call call) {
  return send(socketDescriptor, &call, 1, MSG_NOSIGNAL) == 1 &&
         recv(socketDescriptor, &call, 1, 0) == 1;
}

} // namespace lanefuzz::afl
