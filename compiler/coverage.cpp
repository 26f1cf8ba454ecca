#include "compiler/coverage.h"

#include "compiler/crash_report.h"
#include "compiler/x86_breakpoints.h"

#include <llvm/ADT/STLExtras.h>

#include <atomic>
#include <csignal>
#include <pthread.h>

// From backend_code.ld.
extern "C" uint8_t lanefuzzAmdgpuBegin[], lanefuzzNvptxBegin[], lanefuzzSharedBegin[],
    lanefuzzWatchedEnd[];

namespace lanefuzz::coverage {
namespace {

enum State : uint8_t { Unreached = 0, Reached = 1, Credited = 2 };
constexpr size_t featureSlots = 1 << 22;

// Global, because the trap handler gets no argument.
std::vector<uint8_t *> starts;
std::vector<uint8_t> originalBytes;
/// Blocks that fired in this compile. Its capacity is never passed, so the handler never allocates.
std::vector<uint32_t> fired;
/// Both are shared between processes.
std::atomic<uint8_t> *states = nullptr;
std::atomic<uint8_t> *featuresSeen = nullptr;

size_t firstBlockFrom(const uint8_t *address) {
  return llvm::lower_bound(starts, address) - starts.begin();
}

void onTrap(int signal, siginfo_t *, void *context) {
  uint8_t *address = x86::trapAddress(context);
  size_t block = firstBlockFrom(address);
  if (block == starts.size() || starts[block] != address)
    reportCrashAndDie(signal);
  *address = originalBytes[block];
  x86::resumeAt(context, address);
  if (!(states[block].fetch_or(Reached) & Credited) && fired.size() < fired.capacity())
    fired.push_back(block);
}

/// Spares a new worker the traps that earlier ones took.
void removeCreditedBreakpoints() {
  for (size_t block = 0; block < starts.size(); ++block)
    if (states[block].load(std::memory_order_relaxed) & Credited &&
        *starts[block] == x86::breakpoint)
      *starts[block] = originalBytes[block];
}

} // namespace

void start() {
  llvm::MutableArrayRef<uint8_t> code(lanefuzzAmdgpuBegin, lanefuzzWatchedEnd);
  starts = x86::findBasicBlocks(code);
  fired.reserve(starts.size());
  states = static_cast<std::atomic<uint8_t> *>(allocateShared(starts.size()));
  featuresSeen = static_cast<std::atomic<uint8_t> *>(allocateShared(featureSlots));
  for (uint8_t *start : starts)
    originalBytes.push_back(*start);

  struct sigaction action{};
  action.sa_sigaction = onTrap;
  // The handler of another signal may itself run watched code.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  sigaction(SIGTRAP, &action, nullptr);
  x86::makeWritable(code);
  for (uint8_t *start : starts)
    *start = x86::breakpoint;
  pthread_atfork(removeCreditedBreakpoints, nullptr, nullptr);
}

void beginCompile() { fired.clear(); }

unsigned credit(llvm::ArrayRef<uint32_t> features) {
  if (!states)
    return 0;
  unsigned count = 0;
  for (uint32_t block : fired)
    count += !(states[block].fetch_or(Credited) & Credited);
  for (uint32_t feature : features) {
    std::atomic<uint8_t> &seen = featuresSeen[feature % featureSlots];
    count += !seen && !seen.exchange(1);
  }
  fired.clear();
  return count;
}

void withholdCredit() {
  // Setting a breakpoint in code that this loop shares with LLVM would add to `fired`.
  for (size_t index = 0, count = fired.size(); index < count; ++index)
    *starts[fired[index]] = x86::breakpoint;
  fired.clear();
}

Count blocksBetween(uint64_t begin, uint64_t end) {
  size_t first = firstBlockFrom(reinterpret_cast<uint8_t *>(begin));
  size_t last = firstBlockFrom(reinterpret_cast<uint8_t *>(end));
  auto reached = std::count_if(states + first, states + last, [](const auto &state) {
    return state.load(std::memory_order_relaxed) != Unreached;
  });
  return {uint64_t(reached), last - first};
}

std::pair<uint64_t, uint64_t> addressesOf(Backend backend) {
  if (backend == Backend::AMDGPU)
    return {uintptr_t(lanefuzzAmdgpuBegin), uintptr_t(lanefuzzNvptxBegin)};
  return {uintptr_t(lanefuzzNvptxBegin), uintptr_t(lanefuzzSharedBegin)};
}

Count blocks(Backend backend) { return std::apply(blocksBetween, addressesOf(backend)); }

} // namespace lanefuzz::coverage
