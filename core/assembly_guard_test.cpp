#include "core/assembly_guard.h"
#include "core/case_file.h"
#include "core/random.h"

#include <gmock/gmock.h>

namespace lanefuzz {
namespace {

const std::string readers[] = {
    R"(module asm ".include \22data\22")",
    R"(module asm "\2EINCBIN\22data\22")",
    "call void asm ; why\n sideeffect \"s_nop 0\\0A.incbin \\22data\\22\", \"\"()",
    R"(module asm ".irp x,bin\0A.inc\5Cx \22data\22\0A.endr")",
    R"x(call void asm ".inc$(bin$) \22data\22", ""())x",
    R"(call void asm "$0$1 $2", "i,i,i"(ptr @.inc, ptr @bin, ptr @"my data"))",
    R"("block\0A.include \22data\22":)",
    "# \"\n---\nbody: |\n  INLINEASM &\".incbin \\22data\\22\", 1",
    "---\nbody: \"INLINEASM &\\x22.\\x69ncbin\"",
};

TEST(AssemblyGuard, SkipsCasesThatCouldReadFiles) {
  for (const std::string &body : readers) {
    EXPECT_THAT(parseRuns(body, {"-mtriple=amdgcn"})[0].skipReason, testing::HasSubstr(".incbin"))
        << body;
    EXPECT_EQ(parseRuns(body, {"-mtriple=nvptx64"})[0].skipReason, "");
  }
}

TEST(AssemblyGuard, LetsOrdinaryCodeThrough) {
  for (const char *body : {
           R"(module asm ".section \22.notes\22")",
           "; module asm \".include \\22data\\22\"",
           R"(@s = constant [13 x i8] c".include \22a\22\0A"
              %r = call i32 asm "v_mov_b32 $0, 1", "=v"())",
           R"(module asm ".macro twice x\0A\5Cx\0A\5Cx\0A.endm")",
           R"(!0 = !DIFile(filename: "a.include", directory: "\22$HOME\22"))",
       })
    EXPECT_FALSE(assemblyMayReadFiles(body)) << body;
}

TEST(AssemblyGuard, SurvivesMutation) {
  Random random(1);
  for (unsigned round = 0; round < 2000; ++round) {
    std::string rest = readers[round % std::size(readers)];
    rest[random.below(rest.size())] = random.pick({'"', '\\', ';', '/', '*', '@', '\n', 'c'});
    rest.resize(random.below(rest.size()) + 1);
    EXPECT_TRUE(assemblyMayReadFiles(readers[0] + "\n" + rest)) << rest;
  }
}

} // namespace
} // namespace lanefuzz
