#include "store/quoting.h"

#include <gtest/gtest.h>

namespace lanefuzz {
namespace {

TEST(Quoting, ACommentHoldsNoDirectiveOrLineBreak) {
  EXPECT_EQ(commentText("a\nRUN: echo CHECK-NOT: x END."), "a run: echo check-NOT: x end.");
}

TEST(Quoting, TextCannotLeaveItsMarkdown) {
  EXPECT_EQ(codeCell("a|`b`\n<i>"), "`a\\|'b' <i>`");
  EXPECT_EQ(codeBlock("```\n# out"), "``````\n```\n# out\n``````\n");
}

} // namespace
} // namespace lanefuzz
