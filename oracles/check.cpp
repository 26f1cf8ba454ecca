#include "oracles/check.h"

#include "oracles/worker_pool.h"

namespace lanefuzz {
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
  if (settings.llc.empty() || !compiledWell(trial.judgement.verdict))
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
