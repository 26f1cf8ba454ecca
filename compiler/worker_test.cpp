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
  progress.begin(7, request == "spin" ? 0.05 : 60);
  if (request == "crash")
    raise(SIGSEGV);
  std::vector<std::string> hoard;
  while (request == "hoard")
    hoard.emplace_back(1 << 24, 'x');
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
