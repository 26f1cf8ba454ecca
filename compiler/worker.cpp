#include "compiler/worker.h"

#include "compiler/crash_report.h"
#include "core/error.h"

#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

namespace lanefuzz {
namespace {

/// Each fatal error leaks a compile's memory, so a worker that has grown by this much retires.
constexpr uint64_t retireAfterBytes = 128 << 20;

struct Header {
  uint64_t size;
  uint64_t isLast;
};

template <class Byte, class Call> bool transfer(Byte *data, size_t size, Call call) {
  while (size > 0) {
    ssize_t count = call(data, size);
    if (count < 0 && errno == EINTR)
      continue;
    if (count <= 0)
      return false;
    data += count;
    size -= count;
  }
  return true;
}

void sendMessage(int socket, llvm::StringRef message, bool isLast) {
  Header header{message.size(), isLast};
  std::string bytes(reinterpret_cast<const char *>(&header), sizeof header);
  bytes += message;
  // If the other side is gone, the next read says so.
  transfer(bytes.data(), bytes.size(),
           [&](const char *data, size_t size) { return send(socket, data, size, MSG_NOSIGNAL); });
}

std::optional<std::string> receiveMessage(int socket, bool &isLast) {
  auto receive = [&](char *data, size_t size) { return recv(socket, data, size, 0); };
  Header header{};
  if (!transfer(reinterpret_cast<char *>(&header), sizeof header, receive))
    return std::nullopt;
  isLast |= header.isLast;
  std::string message(header.size, '\0');
  if (!transfer(message.data(), message.size(), receive))
    return std::nullopt;
  return message;
}

uint64_t peakBytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<uint64_t>(usage.ru_maxrss) << 10;
}

/// Faulting the heap in 4 KiB at a time is an eighth of a new worker's first AMDGPU compile. The
/// allocator hands out next what was freed last.
void preferHugePages() {
  constexpr size_t alignment = 4096, bytes = 15 << 20;
  void *next = std::aligned_alloc(alignment, bytes);
  madvise(next, bytes, MADV_HUGEPAGE);
  std::free(next);
}

[[noreturn]] void serve(int socket, const Worker::Service &service, Progress &progress) noexcept {
  preferHugePages();
  uint64_t retireAt = peakBytes() + retireAfterBytes;
  bool isLast = false;
  while (std::optional<std::string> request = receiveMessage(socket, isLast)) {
    std::string answer = service(*request, progress);
    sendMessage(socket, answer, peakBytes() > retireAt);
  }
  _exit(0);
}

} // namespace

void Progress::begin(int newStep, double cpuSeconds, uint64_t bytes) {
  step = newStep;
  mostResidentBytes = peakBytes() + bytes;
  cpuDeadline = lanefuzz::cpuSeconds() + cpuSeconds;
}

Worker::Worker(Service service)
    : service(std::move(service)), progress(new (allocateShared(sizeof(Progress))) Progress) {}

Worker::~Worker() {
  stop();
  munmap(progress, sizeof(Progress));
}

void Worker::start() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    throw Error(llvm::Twine("cannot start a worker: ") + std::strerror(errno));
  // The child would print what is buffered a second time.
  llvm::outs().flush();
  log.clear();
  pid_t parent = getpid();
  pid_t forked = fork();
  if (forked == 0) {
    tieToParent(parent);
    close(ends[0]);
    reportCrashesTo(log);
    serve(ends[1], service, *progress);
  }
  close(ends[1]);
  if (forked < 0) {
    close(ends[0]);
    throw Error(llvm::Twine("cannot start a worker: ") + std::strerror(errno));
  }
  child = forked;
  isFresh = true;
  socket = ends[0];
  watchdog.emplace(child);
}

void Worker::stop() {
  if (!child)
    return;
  kill(child, SIGKILL);
  watchdog->reap("");
  close(socket);
  child = 0;
}

void Worker::send(llvm::StringRef request, bool alone) {
  if (alone)
    stop();
  if (!child)
    start();
  progress->step = 0;
  progress->cpuDeadline = std::numeric_limits<double>::infinity();
  progress->mostResidentBytes = std::numeric_limits<uint64_t>::max();
  busy = true;
  retiring = alone;
  sendMessage(socket, request, alone);
}

size_t Worker::waitForAny(llvm::ArrayRef<std::unique_ptr<Worker>> workers) {
  static Clock::time_point nextLook;
  std::vector<pollfd> sockets;
  for (const auto &worker : workers)
    sockets.push_back({worker->busy ? worker->socket : -1, POLLIN, 0});
  while (true) {
    int ready = poll(sockets.data(), sockets.size(), Watchdog::periodMilliseconds);
    // Quick replies from one worker must not keep another's hang from being seen.
    if (Clock::now() > nextLook) {
      nextLook = Clock::now() + std::chrono::milliseconds(Watchdog::periodMilliseconds);
      for (auto [worker, socket] : llvm::zip(workers, sockets))
        if (worker->busy && !socket.revents)
          worker->watchdog->look(worker->progress->cpuDeadline,
                                 worker->progress->mostResidentBytes);
    }
    if (ready > 0)
      return llvm::find_if(sockets, [](const pollfd &each) { return each.revents; }) -
             sockets.begin();
  }
}

Worker::Reply Worker::receive() {
  busy = false;
  Reply reply{receiveMessage(socket, retiring)};
  reply.wasFirst = std::exchange(isFresh, false);
  if (!reply.answer) {
    reply.death = watchdog->reap(symbolize(log.contents()));
    reply.step = progress->step;
    close(socket);
    child = 0;
  } else if (retiring || watchdog->hasFired()) {
    stop();
  }
  return reply;
}

} // namespace lanefuzz
