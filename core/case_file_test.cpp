#include "core/case_file.h"
#include "core/error.h"
#include "core/random.h"

#include <gmock/gmock.h>

namespace lanefuzz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string program = "define void @f() {\n  ret void\n}\n";

std::vector<lanefuzz::Run> runsOf(const std::string &header) {
  return parseRuns(header + "\n" + program);
}

std::string errorOf(llvm::StringRef contents, llvm::ArrayRef<std::string> flags = {}) {
  try {
    parseRuns(contents, flags);
  } catch (const Error &error) {
    return error.what();
  }
  return "";
}

TEST(CaseFile, ReadsEverySpellingOfAFlagAlike) {
  for (const char *flags :
       {"-mtriple=nvptx64 -mcpu=sm_90 -O1 < %s", "--mtriple nvptx64 -mcpu sm_90 -O=1 %s -o -",
        "<%s '-mtriple=nvptx64' -mcpu=\"sm_90\" -o %t.ptx -O1 2>&1 | FileCheck %s"})
    EXPECT_THAT(runsOf(std::string("; RUN: llc ") + flags)[0].program.flags,
                ElementsAre("-mtriple=nvptx64", "-mcpu=sm_90", "-O1"))
        << flags;
}

TEST(CaseFile, JoinsContinuationsAndLooksInsideConditions) {
  auto runs = runsOf("; RUN: llc < %s -mtriple=nvptx64 \\\n"
                     "; RUN:   -mcpu=sm_80 | FileCheck %s\n"
                     "; RUN: %if ptxas && ptxas-sm_90 %{ llc < %s -mtriple=nvptx64 -mcpu=sm_90 | "
                     "%ptxas-verify %} %else %{ llc < %s -march=amdgcn %}\n"
                     "; RUN: llc %if asserts %{ -debug %} -mtriple=amdgcn < %s");
  ASSERT_EQ(runs.size(), 4U);
  EXPECT_EQ(runs[0].program.flag("mcpu"), "sm_80");
  EXPECT_EQ(runs[1].program.flag("mcpu"), "sm_90");
  EXPECT_EQ(runs[1].line, 3U);
  EXPECT_EQ(runs[2].program.target()->backend, Backend::AMDGPU);
  EXPECT_THAT(runs[3].program.flags, ElementsAre("-mtriple=amdgcn"));
  for (const auto &run : runs)
    EXPECT_THAT(run.skipReason, IsEmpty());
}

TEST(CaseFile, SaysWhyALineIsSkipped) {
  const std::pair<const char *, const char *> lines[] = {
      {"; RUN: not --crash llc -mtriple=amdgcn < %s", "`not`"},
      {"; RUN: llc -mtriple=amdgcn < %s\n; XFAIL: *", "XFAIL"},
      {"; RUN: opt -S < %s | llc -mtriple=amdgcn", "(opt)"},
      {"; RUN: split-file %s %t && llc -mtriple=amdgcn %t/a.ll", "%t/a.ll"},
      {"; RUN: opt -S %s", "no RUN line calls llc"},
      {"; RUN: llc -mtriple=x86_64 < %s", "neither"},
  };
  for (auto [line, reason] : lines)
    EXPECT_THAT(runsOf(line)[0].skipReason, HasSubstr(reason)) << line;
}

TEST(CaseFile, RefusesFlagsThatTouchFilesOrLoadCode) {
  for (std::string flag :
       {"-load=x.so", "--load x.so", "-load-pass-plugin=x", "-pass-remarks-output=x",
        "-info-output-file x", "-split-dwarf-output=x", "-time-trace", "-save-stats",
        "-view-isel-dags", "-ir-dump-directory=x", "-future-flag=/etc/x", "@flags"}) {
    EXPECT_THAT(runsOf("; RUN: llc " + flag + " -mtriple=amdgcn < %s")[0].skipReason,
                testing::Not(IsEmpty()))
        << flag;
  }
  EXPECT_THAT(errorOf(program, {"-load=x.so"}), HasSubstr("-load"));
  EXPECT_THAT(
      runsOf("; RUN: llc -mtriple=amdgcn -amdgpu-load-store-vectorizer=0 < %s")[0].skipReason,
      IsEmpty());
}

TEST(CaseFile, TakesValuesThatStartWithADash) {
  EXPECT_THAT(runsOf("; RUN: llc -mtriple=amdgcn -mattr -xnack -opt-bisect-limit -1 -O0 < %s")[0]
                  .program.flags,
              ElementsAre("-mtriple=amdgcn", "-mattr=-xnack", "-opt-bisect-limit=-1", "-O0"));
}

TEST(CaseFile, LeavesOutDebugPrintingAndSkipsLinesThatCompileNothing) {
  EXPECT_THAT(
      runsOf("; RUN: llc -mtriple=amdgcn --debug-only aa -stats -debug %s")[0].program.flags,
      ElementsAre("-mtriple=amdgcn"));
  for (std::string flag : {"-mcpu=help", "-mattr=+help", "-print-pipeline-passes", "--help-hidden"})
    EXPECT_THAT(runsOf("; RUN: llc -mtriple=amdgcn " + flag + " < %s")[0].skipReason,
                HasSubstr("else than code"))
        << flag;
}

TEST(CaseFile, KeepsTheHostsTripleFromALineWithMarchAlone) {
  EXPECT_EQ(runsOf("; RUN: llc -march=amdgcn < %s")[0].program.flag("mtriple"), "amdgcn");
  EXPECT_FALSE(
      runsOf("; RUN: llc -march=amdgcn < %s\ntarget triple = \"amdgcn--amdpal\"")[0].program.flag(
          "mtriple"));
}

TEST(CaseFile, IgnoresLineEndingsAndByteOrderMarks) {
  std::string clean = "; RUN: llc -mtriple=amdgcn \\\n; RUN: -O0 < %s\n" + program;
  std::string windows = "\xEF\xBB\xBF";
  std::string wide = "\xFF\xFE";
  for (char c : clean) {
    windows += c == '\n' ? "\r\n" : std::string(1, c);
    wide += {c, '\0'};
  }
  EXPECT_EQ(parseCase(windows), parseCase(clean));
  EXPECT_EQ(parseCase(wide), parseCase(clean));
}

TEST(CaseFile, TakesTheTripleFromTheBodyAndFlagsFromTheCaller) {
  Case parsed =
      parseCase("target triple = \"nvptx64-nvidia-cuda\"\n" + program, {"-mcpu", "sm_90"});
  EXPECT_EQ(parsed.target()->backend, Backend::NVPTX);
  EXPECT_EQ(parsed.target()->cpu, "sm_90");
  EXPECT_THAT(parseCase("; RUN: llc -mtriple=amdgcn -O3 < %s\n" + program, {"-O0"}).flags,
              ElementsAre("-mtriple=amdgcn", "-O0"));
}

TEST(CaseFile, NamesWhatIsWrongWithAFile) {
  EXPECT_THAT(errorOf(" \n"), HasSubstr("empty"));
  EXPECT_THAT(errorOf(program), HasSubstr("triple"));
  EXPECT_THAT(errorOf("; RUN: llc 'x\n" + program), HasSubstr("quote"));
  EXPECT_THAT(errorOf("; RUN: llc \\\n" + program), HasSubstr("backslash"));
  EXPECT_THAT(errorOf("BC\xC0\xDE junk"), HasSubstr("bitcode"));
}

TEST(CaseFile, TextReadsBackTheSame) {
  Case original{Language::MIR, {"-mtriple=amdgcn", "-passes=a<b;c>,'d' e"}, "---\nname: f\n"};
  Case read = parseCase(original.text());
  EXPECT_EQ(read.flags, original.flags);
  EXPECT_EQ(read.language, Language::MIR);
  EXPECT_EQ(read.text(), original.text());
}

TEST(CaseFile, SurvivesMangledRunLines) {
  const std::string pieces[] = {"; RUN:",
                                "llc",
                                "%if",
                                "%else",
                                "%{",
                                "%}",
                                "|",
                                "<",
                                "2>&1",
                                ">",
                                "\\",
                                "\"",
                                "'",
                                "\n",
                                "not",
                                "-o",
                                "-",
                                "%s",
                                "-mtriple=amdgcn",
                                "-O",
                                "-load"};
  Random random(1);
  unsigned judgeable = 0;
  for (int round = 0; round < 20000; ++round) {
    std::string header = "; RUN: llc -march=amdgcn";
    for (uint64_t count = random.below(10); count > 0; --count)
      header += (random.oneIn(4) ? "" : " ") + random.pick(pieces);
    try {
      for (const auto &run : runsOf(header)) {
        judgeable += run.skipReason.empty();
        EXPECT_FALSE(run.program.flag("load") || run.program.flag("o")) << header;
      }
    } catch (const Error &error) {
      EXPECT_THAT(error.what(), HasSubstr("RUN line")) << header;
    }
  }
  EXPECT_GT(judgeable, 1000U);
}

TEST(CaseFile, WithoutARunLineTheAttributesNameTheCpu) {
  std::string body = R"(target triple = "nvptx64"
      attributes #0 = { "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" })";
  EXPECT_EQ(parseCase(body).command(), "llc -mcpu=sm_80 -mattr=+ptx80");
  EXPECT_EQ(parseCase(body, {"-mcpu=sm_90"}).command(), "llc -mcpu=sm_90");
  EXPECT_EQ(parseCase("; RUN: llc < %s\n" + body).command(), "llc");
}

} // namespace
} // namespace lanefuzz
