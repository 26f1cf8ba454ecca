#include "oracles/worker_pool.h"

#include "core/error.h"
#include "oracles/missing_encoding.h"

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

Response interpret(const Worker::Reply &reply, const Request &request) {
  Response response =
      reply.answer ? unpack<Response>(*reply.answer) : respondForDeadWorker(request, reply);
  if (!response.error.empty())
    throw Error(response.error);
  return response;
}

} // namespace

WorkerPool::WorkerPool(unsigned jobs) : slots(2 * jobs), jobs(jobs) {
  for (size_t count = 0; count < slots.size(); ++count)
    workers.push_back(std::make_unique<Worker>(serveRequest));
}

void WorkerPool::run(size_t count, llvm::function_ref<Request(size_t)> makeRequest,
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
    bool isInDoubt = verdict == Verdict::Hang
                         ? confirms
                         : wasUsed && (!reply.answer || (confirms && verdict < Verdict::Assembler));
    // A campaign meets the same signals again and again, and triage checks what it keeps.
    if (const std::string &signature = response.trial.judgement.signature;
        slot.request.task == Task::Explore && !reply.answer) {
      if (!wasUsed)
        deathsOfNewWorkers.insert(signature);
      isInDoubt &= !deathsOfNewWorkers.contains(signature);
    }
    if (isInDoubt && !std::exchange(slot.isSecondTry, true)) {
      send(std::move(slot));
      continue;
    }
    // An emulator takes what the other oracles had to say down with it.
    if (!reply.answer && verdict == Verdict::Inconclusive && slot.request.task != Task::Explore &&
        std::exchange(slot.request.settings.oracles.execute, false)) {
      slot.unemulated = std::move(response);
      send(std::move(slot));
      continue;
    }
    if (slot.unemulated) {
      slot.unemulated->trial.uncheckedPtx = response.trial.uncheckedPtx;
      if (!isFinding(verdict))
        response = std::move(*slot.unemulated);
    } else if (slot.excused) {
      applyControl(slot.excused->trial.judgement, response.trial.judgement);
      response = std::move(*slot.excused);
    } else if (std::optional<Case> control =
                   controlFor(slot.request.program, response.trial.judgement)) {
      slot.request.settings.oracles = {false, false, false, false};
      send({slot.position,
            {Task::Check, std::move(*control), slot.request.settings},
            true,
            std::move(response)});
      continue;
    }
    ++received;
    finished[slot.position] = std::move(response);
    for (; finished.contains(reported); ++reported)
      report(reported, std::move(finished.extract(reported).mapped()));
  }
}

Response WorkerPool::runOne(Request request) {
  Response only;
  run(
      1, [&](size_t) { return std::move(request); },
      [&](size_t, Response response) { only = std::move(response); });
  return only;
}

void WorkerPool::send(Slot slot) {
  bool alone = slot.isSecondTry || needsOwnProcess(slot.request);
  size_t index = alone ? jobs : 0;
  while (workers[index]->isBusy())
    ++index;
  workers[index]->send(pack(slot.request), alone);
  slots[index] = std::move(slot);
}

} // namespace lanefuzz
