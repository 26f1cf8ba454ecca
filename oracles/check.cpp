#include "oracles/check.h"

#include "core/error.h"
#include "oracles/judge.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include <map>
#include <sstream>

namespace lanefuzz {
namespace {

template <class Message> std::string pack(const Message &message) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(message);
  return std::move(stream).str();
}

template <class Message> Message unpack(llvm::StringRef bytes) {
  std::istringstream stream(bytes.str());
  Message message;
  cereal::BinaryInputArchive{stream}(message);
  return message;
}

std::string serveRequest(llvm::StringRef bytes, Progress &progress) {
  return pack(respond(unpack<Request>(bytes), progress));
}

} // namespace

class WorkerPool {
public:
  /// Each job has a lasting worker, and one more for requests that would spoil it.
  explicit WorkerPool(unsigned jobs) : slots(2 * jobs), jobs(jobs) {
    for (size_t count = 0; count < slots.size(); ++count)
      workers.push_back(std::make_unique<Worker>(serveRequest));
  }

  void run(size_t count, llvm::function_ref<Request(size_t)> makeRequest,
           llvm::function_ref<void(size_t, Response)> report) {
    // An exception may have left requests of an earlier call behind.
    for (std::unique_ptr<Worker> &worker : workers)
      if (worker->isBusy())
        worker = std::make_unique<Worker>(serveRequest);

    std::map<size_t, Response> finished;
    size_t sent = 0, received = 0, reported = 0;
    while (reported < count) {
      for (; sent < count && sent - received < jobs; ++sent)
        send({sent, makeRequest(sent)});
      size_t index = Worker::waitForAny(workers);
      Slot slot = std::move(slots[index]);
      Worker::Reply reply = workers[index]->receive();
      Response response = interpret(reply, slot.request);
      // LLVM may have corrupted a lasting worker's heap on an earlier case.
      Verdict verdict = response.trial.judgement.verdict;
      bool confirms = slot.request.settings.confirm;
      bool wasUsed = index < jobs && !reply.wasFirst && slot.request.settings.llc.empty();
      bool isInDoubt =
          verdict == Verdict::Hang
              ? confirms
              : wasUsed && (!reply.answer || (confirms && verdict < Verdict::Assembler));
      if (isInDoubt && !std::exchange(slot.isSecondTry, true)) {
        send(std::move(slot));
        continue;
      }
      ++received;
      finished[slot.position] = std::move(response);
      for (; finished.contains(reported); ++reported)
        report(reported, std::move(finished.extract(reported).mapped()));
    }
  }

  Response runOne(Request request) {
    Response only;
    run(
        1, [&](size_t) { return std::move(request); },
        [&](size_t, Response response) { only = std::move(response); });
    return only;
  }

private:
  struct Slot {
    size_t position = 0;
    Request request;
    bool isSecondTry = false;
  };

  void send(Slot slot) {
    bool alone = slot.isSecondTry || needsOwnProcess(slot.request);
    size_t index = alone ? jobs : 0;
    while (workers[index]->isBusy())
      ++index;
    workers[index]->send(pack(slot.request), alone);
    slots[index] = std::move(slot);
  }

  static Response interpret(const Worker::Reply &reply, const Request &request) {
    Response response =
        reply.answer ? unpack<Response>(*reply.answer) : respondForDeadWorker(request, reply);
    if (!response.error.empty())
      throw Error(response.error);
    return response;
  }

  std::vector<Slot> slots;
  std::vector<std::unique_ptr<Worker>> workers;
  unsigned jobs;
};

namespace {

constexpr size_t smallestPtxasBatch = 8, largestPtxasBatch = 128;

/// Starting ptxas costs more than a small program does. What a batch rejects is checked again
/// alone, so the judgements are those of `check`.
std::vector<Judgement> checkWithBatchedPtxas(WorkerPool &pool, llvm::ArrayRef<Case> programs,
                                             const CheckSettings &settings, unsigned jobs) {
  std::vector<Judgement> judgements(programs.size());
  std::vector<Request> batches(jobs, {.task = Task::AssembleBatch, .settings = settings});
  std::vector<std::vector<size_t>> members(jobs);
  size_t batched = 0;
  pool.run(
      programs.size(),
      [&](size_t index) { return Request{Task::CheckAllButPtxas, programs[index], settings}; },
      [&](size_t index, Response response) {
        judgements[index] = std::move(response.trial.judgement);
        if (response.trial.uncheckedPtx.empty())
          return;
        batches[batched % jobs].ptx.push_back(std::move(response.trial.uncheckedPtx));
        members[batched++ % jobs].push_back(index);
      });

  std::vector<size_t> rejected;
  pool.run(
      std::min<size_t>(batched, jobs), [&](size_t batch) { return std::move(batches[batch]); },
      [&](size_t batch, const Response &response) {
        for (size_t index : response.rejected)
          rejected.push_back(members[batch][index]);
      });
  pool.run(
      rejected.size(),
      [&](size_t index) { return Request{Task::Check, programs[rejected[index]], settings}; },
      [&](size_t index, Response response) {
        judgements[rejected[index]] = std::move(response.trial.judgement);
      });
  return judgements;
}

} // namespace

Checker::Checker(CheckSettings settings, unsigned jobs)
    : defaults(std::move(settings)), jobCount(std::max(jobs, 1U)),
      pool(std::make_unique<WorkerPool>(jobCount)) {}

Checker::~Checker() = default;

Judgement Checker::check(const Case &program, const CheckSettings &settings) {
  return pool->runOne({Task::Check, program, settings}).trial.judgement;
}

void Checker::checkAll(llvm::ArrayRef<Case> programs, const CheckSettings &settings,
                       llvm::function_ref<void(size_t, Judgement)> report) {
  if (programs.size() < smallestPtxasBatch * jobCount || !settings.oracles.assembler) {
    pool->run(
        programs.size(),
        [&](size_t index) { return Request{Task::Check, programs[index], settings}; },
        [&](size_t index, Response response) {
          report(index, std::move(response.trial.judgement));
        });
    return;
  }
  for (size_t first = 0; first < programs.size(); first += largestPtxasBatch * jobCount) {
    std::vector<Judgement> judgements = checkWithBatchedPtxas(
        *pool, programs.drop_front(first).take_front(largestPtxasBatch * jobCount), settings,
        jobCount);
    for (auto [index, judgement] : llvm::enumerate(judgements))
      report(first + index, std::move(judgement));
  }
}

Trial Checker::explore(const Case &program, const CheckSettings &settings) {
  Trial trial = pool->runOne({Task::Explore, program, settings}).trial;
  if (settings.llc.empty() || trial.judgement.verdict > Verdict::Ok ||
      trial.judgement.verdict < Verdict::Checker)
    return trial;
  CheckSettings builtin = settings;
  builtin.oracles = {false, false, false, false};
  Trial covered = pool->runOne({Task::Cover, program, builtin}).trial;
  trial.novelty = covered.novelty;
  trial.changedBy = std::move(covered.changedBy);
  return trial;
}

Compilation Checker::compile(const Case &program, const CheckSettings &settings) {
  return pool->runOne({Task::Compile, program, settings}).compilation;
}

} // namespace lanefuzz
