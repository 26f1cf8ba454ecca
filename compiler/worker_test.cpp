#include "compiler/tools.h"
#include "compiler/worker.h"
#include "core/error.h"

#include <gmock/gmock.h>

#include <csignal>
#include <unistd.h>

namespace lanefuzz {
namespace {

using testing::HasSubstr;

std::string misbehave(llvm::StringRef request, Progress &progress) {
  progress.begin(7, request == "spin" ? 0.05 : 60, 64 << 20);
  if (request == "crash")
    raise(SIGSEGV);
  std::vector<std::string> hoard;
  while (request == "hoard")
    hoard.emplace_back(1 << 24, 'x');
  if (request == "dawdle")
    usleep(3000 * Watchdog::periodMilliseconds);
  while (request == "spin")
    cpuSeconds();
  return std::to_string(getpid());
}

class WorkerTest : public testing::Test {
protected:
  Worker::Reply ask(llvm::StringRef request, bool alone = false) {
    worker->send(request, alone);
    Worker::waitForAny(worker);
    return worker->receive();
  }
  std::unique_ptr<Worker> worker = std::make_unique<Worker>(misbehave);
};

TEST_F(WorkerTest, ReusesItsProcessUnlessAskedNotTo) {
  std::optional<std::string> first = ask("").answer;
  ASSERT_TRUE(first);
  EXPECT_EQ(ask("").answer, first);
  std::optional<std::string> alone = ask("", true).answer;
  EXPECT_NE(alone, first);
  EXPECT_NE(ask("").answer, alone);
}

TEST_F(WorkerTest, OutlivesACrashAHangAndARunawayAllocation) {
  Worker::Reply crash = ask("crash");
  EXPECT_EQ(crash.death.ending, Ending::Aborted);
  EXPECT_EQ(crash.step, 7);
  EXPECT_THAT(crash.death.log, HasSubstr("Signal: SIGSEGV"));
  EXPECT_EQ(ask("spin").death.ending, Ending::OutOfTime);
  EXPECT_EQ(ask("hoard").death.ending, Ending::OutOfMemory);
  EXPECT_TRUE(ask("").answer);
}

TEST_F(WorkerTest, MemoryThatItInheritedDoesNotCount) {
  std::string large(128 << 20, 'x');
  EXPECT_TRUE(ask("dawdle").answer);
  EXPECT_EQ(large.find('y'), std::string::npos);
}

TEST(RunningTool, TakesItsInputAfterItHasStarted) {
  RunningTool cat({findProgram("cat")}, std::nullopt);
  EXPECT_FALSE(cat.give(std::string(8 << 20, 'x')));
  EXPECT_TRUE(cat.give("late"));
  EXPECT_EQ(cat.wait(10).output, "late");

  RunningTool deaf({findProgram("true")}, std::nullopt);
  usleep(20'000);
  EXPECT_TRUE(deaf.give("unread"));
  EXPECT_TRUE(deaf.wait(10).succeeded());
}

TEST(RunTool, PassesBytesThroughAndStopsALoop) {
  EXPECT_EQ(runTool({findProgram("cat")}, "a $(b) c").output, "a $(b) c");
  EXPECT_EQ(runTool({findProgram("false")}).ending, Ending::Failed);
  EXPECT_EQ(runTool({findProgram("sh"), "-c", "while :; do :; done"}, "", 0.05).ending,
            Ending::OutOfTime);
  EXPECT_EQ(
      runTool({findProgram("sh"), "-c", "(sleep 60; :) & while :; do :; done"}, "", 0.05).ending,
      Ending::OutOfTime);
  EXPECT_THROW(runTool({"/no/such/program"}), Error);
}

} // namespace
} // namespace lanefuzz
