#include "core/files.h"
#include "store/pending.h"

#include <gtest/gtest.h>

#include <sys/wait.h>
#include <unistd.h>

namespace lanefuzz {
namespace {

class Pending : public testing::Test {
protected:
  static Case caseOf(const std::string &body) { return {Language::IR, {"-mtriple=nvptx64"}, body}; }

  ScratchFolder folder;
  Campaign campaign{folder.path()};
  PendingCases pending{campaign};
};

TEST_F(Pending, ListsASymptomsSmallestCaseFirst) {
  pending.add("s", caseOf(std::string(1000, ' ') + "@long = global i8 0\n"));
  pending.add("s", caseOf("@short = global i8 0\n"));
  ASSERT_EQ(campaign.pendingCount(), 2U);
  PendingCase first = pending.list()[0];
  EXPECT_EQ(first.symptom, PendingCases::hashOf("s"));
  EXPECT_TRUE(llvm::StringRef(pending.read(first)->body).contains("@short"));
}

TEST_F(Pending, OnlyOneClaimSucceeds) {
  pending.add("s", caseOf("@g = global i8 0\n"));
  PendingCase mine = pending.list()[0], theirs = mine;
  EXPECT_TRUE(pending.claim(mine));
  EXPECT_FALSE(pending.claim(theirs));
  EXPECT_TRUE(pending.list()[0].claimed);
  pending.remove(mine);
  EXPECT_EQ(campaign.pendingCount(), 0U);
}

TEST_F(Pending, ADeadProcesssClaimLapsesAtOnce) {
  pending.add("s", caseOf("@g = global i8 0\n"));
  pid_t child = fork();
  if (child == 0)
    _exit(pending.claim(pending.list()[0]));
  waitpid(child, nullptr, 0);
  PendingCase left = pending.list()[0];
  EXPECT_FALSE(left.claimed);
  EXPECT_EQ(left.tries, 1U);
}

TEST_F(Pending, AnotherMachinesClaimLapsesWithTime) {
  std::string text = caseOf("@g = global i8 0\n").text();
  writeFile(campaign / ("pending/a-1-1.1.far.7." + llvm::Twine(time(nullptr) - 5) + ".ll"), text);
  writeFile(campaign / ("pending/b-1-1.1.far.7." + llvm::Twine(time(nullptr) - 700) + ".ll"), text);
  EXPECT_TRUE(pending.list()[0].claimed);
  EXPECT_FALSE(pending.list()[1].claimed);
}

TEST_F(Pending, AReleasedCaseKeepsItsOriginalAndItsProgress) {
  pending.add("s", caseOf("@original = global i8 0\n"));
  PendingCase taken = pending.list()[0];
  ASSERT_TRUE(pending.claim(taken));
  pending.release(taken, caseOf("@smaller = global i8 0\n"));
  PendingCase again = pending.list()[0];
  EXPECT_FALSE(again.claimed);
  EXPECT_EQ(again.tries, 0U);
  EXPECT_TRUE(llvm::StringRef(pending.read(again)->body).contains("@original"));
  EXPECT_TRUE(llvm::StringRef(pending.progressOf(again)->body).contains("@smaller"));
}

} // namespace
} // namespace lanefuzz
