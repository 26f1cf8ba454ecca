#include "core/error.h"
#include "core/files.h"
#include "core/random.h"
#include "store/campaign.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lanefuzz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Finding findingCalled(const std::string &id, Verdict verdict = Verdict::Crash, bool minor = false) {
  return {.id = id, .verdict = verdict, .signature = id, .minor = minor};
}

Finding published(const Campaign &campaign, Finding finding) {
  EXPECT_TRUE(campaign.publish(finding, {{"report.md", "# Title\n"}}));
  return finding;
}

std::vector<std::string> idsOf(llvm::ArrayRef<Finding> findings) {
  std::vector<std::string> ids;
  for (const Finding &finding : findings)
    ids.push_back(finding.id);
  return ids;
}

TEST(Campaign, RefusesOtherFoldersUntouched) {
  for (auto [name, contents] :
       {std::pair{"notes.txt", "mine"}, {"format", "lanefuzz campaign 2\n"}, {"format", "A4\n"}}) {
    ScratchFolder folder;
    writeFile(folder / name, contents);
    EXPECT_THROW(Campaign(folder.path()), Error);
    EXPECT_THAT(namesIn(folder.path()), ElementsAre(name));
    EXPECT_EQ(readFile(folder / name), contents);
  }
}

TEST(Campaign, OpenExistingMakesNothing) {
  ScratchFolder folder;
  EXPECT_THROW(Campaign::openExisting(folder.path()), Error);
  EXPECT_TRUE(namesIn(folder.path()).empty());
}

TEST(Campaign, KeepsACorpusEntryOnce) {
  ScratchFolder folder;
  Campaign campaign(folder / "new/campaign");
  Case program{Language::IR, {"-mtriple=nvptx64"}, "@g = global i32 0\n"};
  std::string path = campaign.addToCorpus(program);
  EXPECT_EQ(Campaign(campaign.path()).addToCorpus(program), path);
  EXPECT_THAT(campaign.corpusFiles(), ElementsAre(path));
  EXPECT_EQ(readFile(path), program.text());
}

TEST(Campaign, ListsSeriousFindingsFirstAndMinorLast) {
  ScratchFolder folder;
  Campaign campaign(folder.path());
  published(campaign, findingCalled("a", Verdict::Crash, true));
  published(campaign, findingCalled("b", Verdict::Checker));
  published(campaign, findingCalled("c", Verdict::WrongCode));
  Finding shared = findingCalled("d");
  shared.baseline = Baseline::Shared;
  published(campaign, shared);
  EXPECT_THAT(idsOf(campaign.findings()), ElementsAre("c", "b", "a"));
  EXPECT_THAT(idsOf(campaign.setAside()), ElementsAre("d"));
}

TEST(Campaign, TheFirstToPublishACauseWins) {
  ScratchFolder folder;
  Campaign campaign(folder.path());
  Finding first = published(campaign, findingCalled("a")), second = findingCalled("a");
  EXPECT_FALSE(campaign.publish(second, {{"report.md", "other"}}));
  EXPECT_EQ(readFile(first.folder + "/report.md"), "# Title\n");
}

TEST(Campaign, SumsHitsAndFoldsThemWithVariants) {
  ScratchFolder folder;
  Campaign campaign(folder.path());
  Finding finding = published(campaign, findingCalled("a"));
  campaign.writeHits("one", {{"a", 2}});
  campaign.writeHits("one", {{"a", 5}});
  campaign.writeHits("two", {{"a", 7}});
  for (const char *description : {"on i8", "on i16", "on i8"}) {
    campaign.addVariant(finding, description, {});
    campaign.fold();
  }
  EXPECT_THAT(readFile(finding.folder + "/finding.json"), HasSubstr("\"hits\": 12"));
  EXPECT_THAT(campaign.findings()[0].variants, ElementsAre("on i16", "on i8"));
  EXPECT_EQ(readFile(finding.folder + "/report.md"),
            "# Title\n\n## Also seen as\n\n    on i16\n    on i8\n");
}

TEST(Campaign, WritersKilledAtAnyMomentLeaveOnlyWholeFindings) {
  ScratchFolder folder;
  Random random(1);
  const std::string contents(20'000, 'x');
  for (unsigned round = 0; round < 6 || namesIn(folder / "findings").empty(); ++round) {
    pid_t writers[2];
    for (pid_t &writer : writers) {
      writer = fork();
      if (writer != 0)
        continue;
      Campaign campaign(folder.path());
      for (unsigned number = round * 1000;; ++number) {
        Finding finding = findingCalled(std::to_string(number));
        campaign.publish(finding, {{"reduced.ll", contents}, {"test.ll", contents}});
        campaign.writeHits("w", {{finding.id, 1}});
      }
    }
    usleep(random.between(1000, 20'000));
    for (pid_t writer : writers) {
      int status = 0;
      kill(writer, SIGKILL);
      waitpid(writer, &status, 0);
      ASSERT_EQ(WTERMSIG(status), SIGKILL);
    }
  }
  std::vector<Finding> findings = Campaign(folder.path()).findings();
  EXPECT_EQ(findings.size(), namesIn(folder / "findings").size());
  for (const Finding &finding : findings)
    EXPECT_EQ(readFile(finding.caseFile("reduced")) + readFile(finding.caseFile("test")),
              contents + contents);
}

TEST(Campaign, AFailedWriteLeavesNoHalfFinding) {
  ScratchFolder folder;
  Campaign campaign(folder.path());
  published(campaign, findingCalled("a"));
  auto publishWithNoRoom = [&] {
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit room{4096, 4096};
    setrlimit(RLIMIT_FSIZE, &room);
    Finding finding = findingCalled("b");
    try {
      campaign.publish(finding, {{"a.ll", "small"}, {"b.ll", std::string(10'000, 'x')}});
    } catch (const Error &) {
      _exit(2);
    }
  };
  EXPECT_EXIT(publishWithNoRoom(), testing::ExitedWithCode(2), "");
  EXPECT_THAT(namesIn(campaign / "findings"), ElementsAre("a"));
}

TEST(Campaign, SurvivesDamagedFiles) {
  ScratchFolder folder;
  Campaign campaign(folder.path());
  Finding damaged = findingCalled("a");
  damaged.message = "not UTF-8: \xff";
  std::string path = published(campaign, damaged).folder + "/finding.json";
  published(campaign, findingCalled("b"));
  const std::string whole = readFile(path);
  Random random(2);
  for (unsigned round = 0; round < 200; ++round) {
    std::string text = whole;
    text[random.below(text.size())] = static_cast<char>(random.next());
    writeFile(path, text);
    writeFile(campaign / "hits/x.json", text);
    EXPECT_THAT(idsOf(campaign.findings()), testing::Contains("b"));
  }
}

TEST(Campaign, ASupersededFindingKeepsItsFilesAndGivesUpItsHits) {
  ScratchFolder folder;
  Campaign campaign(folder.path());
  Finding mild = published(campaign, findingCalled("mild", Verdict::Checker));
  Finding loud = published(campaign, findingCalled("loud"));
  std::map<std::string, Finding> seenElsewhere;
  campaign.loadNewFindings(seenElsewhere);
  Finding wrong = published(campaign, findingCalled("wrong", Verdict::WrongCode));
  ASSERT_TRUE(campaign.supersede(mild, loud));
  ASSERT_TRUE(campaign.supersede(loud, wrong));
  EXPECT_FALSE(campaign.supersede(seenElsewhere["loud"], wrong));

  campaign.writeHits("writer", {{"mild", 1}, {"loud", 2}, {"wrong", 4}});
  ASSERT_THAT(idsOf(campaign.findings()), ElementsAre("wrong"));
  EXPECT_EQ(campaign.findings()[0].hits, 7U);
  EXPECT_EQ(readFile(campaign / "superseded/wrong/loud/report.md"), "# Title\n");
  campaign.loadNewFindings(seenElsewhere);
  EXPECT_EQ(seenElsewhere["mild"].supersededBy, "loud");
  EXPECT_EQ(seenElsewhere["loud"].supersededBy, "wrong");

  // A process that looked only before and after.
  std::map<std::string, Finding> late = {{"mild", seenElsewhere["mild"]}};
  campaign.loadNewFindings(late);
  EXPECT_EQ(late["mild"].supersededBy, "wrong");
  campaign.update(late["mild"]);
  campaign.addVariant(late["mild"], "i8", {});
  EXPECT_THAT(namesIn(campaign / "findings"), ElementsAre("wrong"));
}

} // namespace
} // namespace lanefuzz
