#include "triage/pile.h"

#include "compiler/process.h"
#include "core/error.h"
#include "store/pending.h"

#include <llvm/Support/raw_ostream.h>

#include <atomic>
#include <sys/mman.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace lanefuzz {
namespace {

/// With fewer, the slowest case sets the time, and it does better with several jobs.
constexpr size_t fewestCasesPerProcess = 4;

using Team = llvm::ArrayRef<std::atomic<pid_t>>;

/// A case waits while another process is on the first one with its symptom. Only our own are sure
/// to be done with it soon.
bool mayGetWork(const Campaign &campaign, Team team) {
  std::vector<PendingCase> cases = PendingCases(campaign).list();
  auto isWithTeam = [&](const PendingCase &each) {
    return each.claimed && each.holder && llvm::is_contained(team, each.holder);
  };
  return llvm::any_of(cases, isWithTeam) &&
         !llvm::all_of(cases, std::mem_fn(&PendingCase::claimed));
}

void takeCases(const Campaign &campaign, Checker checker, const IntakeSettings &settings,
               Team team) {
  Intake intake(campaign, checker, settings);
  while (true) {
    if (intake.triageOne())
      continue;
    if (!mayGetWork(campaign, team))
      return;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

} // namespace

void triageSideBySide(const Campaign &campaign, const Checker &checker,
                      const IntakeSettings &settings) {
  size_t count = std::min<size_t>(checker.jobs(),
                                  PendingCases(campaign).list().size() / fewestCasesPerProcess);
  if (count < 2)
    return;
  llvm::outs().flush();
  pid_t parent = getpid();
  std::vector<pid_t> children;
  size_t teamBytes = count * sizeof(std::atomic<pid_t>);
  auto *team = static_cast<std::atomic<pid_t> *>(allocateShared(teamBytes));
  for (size_t index = 0; index < count; ++index) {
    pid_t child = fork();
    if (child > 0)
      children.push_back(child);
    if (child != 0)
      continue;
    tieToParent(parent);
    team[index] = getpid();
    try {
      takeCases(campaign, Checker(checker.settings(), checker.jobs() / count), settings,
                {team, count});
    } catch (const Error &error) {
      // Others take the case over, but may give it up before the caller meets the error.
      llvm::errs() << "lanefuzz: a job stopped: " << error.what() << "\n";
      _exit(1);
    }
    _exit(0);
  }
  // A claim lapses only once its process has been reaped.
  while (!children.empty()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    llvm::erase_if(children, [](pid_t child) { return waitpid(child, nullptr, WNOHANG) != 0; });
  }
  munmap(team, teamBytes);
}

} // namespace lanefuzz
