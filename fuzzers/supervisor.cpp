#include "fuzzers/supervisor.h"

#include "compiler/coverage.h"
#include "compiler/process.h"
#include "compiler/symbols.h"
#include "core/clock.h"
#include "core/error.h"
#include "fuzzers/afl_engine.h"
#include "fuzzers/libfuzzer_engine.h"

#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <cstring>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace lanefuzz {
namespace {

using Phase = Scoreboard::Phase;

/// How long jobs get to save their state once told to stop. Killing them loses only hit counts.
constexpr double graceSeconds = 5;

volatile std::sig_atomic_t interrupted = 0;

class Supervisor {
public:
  Supervisor(const FuzzSettings &settings, const Campaign &campaign, Scoreboard &scoreboard)
      : settings(settings), campaign(campaign), scoreboard(scoreboard), seeds(settings.seed) {}

  ~Supervisor() { killJobs(); }

  /// Moves the campaign on to `seconds`, and says whether any job is still running.
  bool advance(double seconds) {
    double finishingSeconds = std::clamp(settings.seconds / 4, 20.0, 120.0);
    if (interrupted || seconds > settings.seconds + finishingSeconds)
      scoreboard.phase = Phase::Stopping;
    else if (Phase expected = Phase::Fuzzing; seconds >= settings.seconds)
      scoreboard.phase.compare_exchange_strong(expected, Phase::Finishing);
    if (scoreboard.phase == Phase::Stopping && seconds > stoppedAt.value_or(seconds) + graceSeconds)
      killJobs();
    if (scoreboard.phase == Phase::Stopping && !stoppedAt)
      stoppedAt = seconds;

    llvm::erase_if(jobs, [&](pid_t job) { return hasEnded(job); });
    while (scoreboard.phase == Phase::Fuzzing && jobs.size() < settings.jobs)
      jobs.push_back(startJob());
    return !jobs.empty();
  }

private:
  pid_t startJob() {
    uint64_t seed = seeds.next();
    pid_t parent = getpid();
    llvm::outs().flush();
    pid_t child = fork();
    if (child < 0)
      throw Error(llvm::Twine("cannot start a job: ") + std::strerror(errno));
    if (child > 0)
      return child;
    tieToParent(parent);
    try {
      Job job(settings, campaign, scoreboard, seed);
      if (settings.aflFuzz.empty())
        runLibFuzzer(job, scoreboard, seed);
      runAfl(job, settings.aflFuzz, seed);
    } catch (const Error &error) {
      scoreboard.abandon(error.what());
    }
    _exit(0);
  }

  bool hasEnded(pid_t job) {
    int status = 0;
    if (waitpid(job, &status, WNOHANG) != job)
      return false;
    if (status == 0)
      return true;
    std::string how = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it failed";
    llvm::errs() << "\nlanefuzz: a job died (" << how << "); the campaign goes on\n";
    uint64_t programs = scoreboard.programs();
    fruitlessDeaths =
        programs == std::exchange(programsAtLastDeath, programs) ? fruitlessDeaths + 1 : 0;
    if (fruitlessDeaths > 4 * settings.jobs + 8)
      scoreboard.abandon("jobs die as soon as they start: " + how);
    return true;
  }

  void killJobs() {
    for (pid_t job : jobs) {
      kill(job, SIGKILL);
      waitpid(job, nullptr, 0);
    }
    jobs.clear();
  }

  const FuzzSettings &settings;
  const Campaign &campaign;
  Scoreboard &scoreboard;
  Random seeds;
  std::vector<pid_t> jobs;
  std::optional<double> stoppedAt;
  uint64_t programsAtLastDeath = 0;
  unsigned fruitlessDeaths = 0;
};

} // namespace

void runCampaign(const FuzzSettings &settings, const Campaign &campaign, Scoreboard &scoreboard,
                 llvm::function_ref<void(double)> tick) {
  for (int signal : {SIGINT, SIGTERM, SIGHUP})
    if (std::signal(signal, [](int) { interrupted = 1; }) == SIG_IGN && signal == SIGHUP)
      std::signal(signal, SIG_IGN); // Under nohup.
  // Read once here, and not by each worker that meets a fatal error.
  std::ignore = functionSymbols();
  coverage::start();

  Supervisor supervisor(settings, campaign, scoreboard);
  auto start = Clock::now();
  double seconds = 0;
  while (supervisor.advance(seconds)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    seconds = secondsSince(start);
    tick(seconds);
  }
  if (scoreboard.isAbandoned)
    throw Error(scoreboard.abandonReason);
}

} // namespace lanefuzz
