#include "compiler/amdgpu_assembler.h"
#include "compiler/builtin.h"
#include "compiler/tools.h"
#include "compiler/worker.h"
#include "core/case_file.h"

#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

using testing::HasSubstr;

Compilation compileWithLlc(const Case &program) {
  std::vector<std::string> arguments = {toolBeside("", "llc"), "-o", "-",
                                        program.language == Language::MIR ? "-x=mir" : "-x=ir"};
  llvm::append_range(arguments, program.flags);
  return runTool(arguments, program.body);
}

Case knownBug(const std::string &name) { return readCase("corpus/known-bugs/" + name); }

// In one process and in this order, so that what one compile leaves behind would show in the next.
TEST(Builtin, WritesWhatLlcWritesWhateverCameBefore) {
  const std::vector<std::string> variants[] = {
      {"-O0"}, {"-O3", "-filetype=obj"},      {"-global-isel"},
      {},      {"-stop-after=finalize-isel"}, {"-O1"}};
  for (const char *name :
       {"amdgpu-sdiv16-min.ll", "amdgpu-kill-scc.ll", "amdgpu-v2i40-return.ll"}) {
    for (const std::vector<std::string> &flags : variants) {
      EXPECT_EQ(compileBuiltin(knownBug("amdgpu-callbr-loop.ll")).ending, Ending::Aborted);
      Case program = knownBug(name);
      program.addFlags(flags);
      Compilation ours = compileBuiltin(program), theirs = compileWithLlc(program);
      EXPECT_EQ(ours.succeeded(), theirs.succeeded()) << name << program.command();
      EXPECT_EQ(ours.output, theirs.output) << name << program.command();
    }
  }
  for (const char *name :
       {"nvptx-call-arg-i96.ll", "nvptx-call-arg-i96.ll", "amdgpu-fold-imm-av.mir"})
    EXPECT_EQ(compileBuiltin(knownBug(name)).output, compileWithLlc(knownBug(name)).output) << name;
}

TEST(Builtin, FindsBadMachineCodeAfterTheSamePassWhenItVerifiesOnlyChanges) {
  // The verifier may crash on what it has just complained of.
  auto worker = std::make_unique<Worker>([](llvm::StringRef request, Progress &) {
    bool onlyChanges = request.consume_front("changes ");
    return compileBuiltin(readCase(request.str()), {.verifyOnlyChanges = onlyChanges}).log;
  });
  auto complaint = [&](const std::string &file, bool onlyChanges) {
    worker->send((onlyChanges ? "changes " : "") + file, /*alone=*/false);
    Worker::waitForAny(worker);
    Worker::Reply reply = worker->receive();
    std::string log = reply.answer.value_or(reply.death.log);
    llvm::SmallVector<std::string> lines;
    for (llvm::StringRef line : llvm::split(log, '\n'))
      if (line.starts_with("# After") || line.starts_with("*** Bad machine code"))
        lines.push_back(line.str());
    return lines;
  };
  std::vector<std::string> files = findCaseFiles({"corpus/regressions"});
  llvm::erase_if(files, [](llvm::StringRef file) { return !file.contains("-verifier-"); });
  ASSERT_GT(files.size(), 15U);
  for (const std::string &file : files) {
    EXPECT_THAT(complaint(file, true), testing::Not(testing::IsEmpty())) << file;
    EXPECT_EQ(complaint(file, true), complaint(file, false)) << file;
  }
}

TEST(Builtin, ReadsMirOfEachBackEndAfterTheOther) {
  for (const char *name : {"amdgpu-sdiv16-min.ll", "nvptx-fptoui-i1.ll", "amdgpu-fsub-pzero.ll"}) {
    Case program = knownBug(name), stopped = program;
    stopped.setFlag("stop-after", "finalize-isel");
    Case mir{Language::MIR, program.flags, compileBuiltin(stopped).output};
    mir.setFlag("run-pass", "none");
    Compilation ours = compileBuiltin(mir), theirs = compileWithLlc(mir);
    EXPECT_EQ(ours.succeeded(), theirs.succeeded()) << name << ours.log;
    EXPECT_EQ(ours.output, theirs.output) << name;
  }
}

TEST(Builtin, LogsAFatalErrorWithItsPassAndStack) {
  Compilation result = compileBuiltin(knownBug("nvptx-fshl-i72.ll"));
  EXPECT_EQ(result.ending, Ending::Aborted);
  EXPECT_THAT(result.log, HasSubstr("LLVM ERROR: unsupported library call operation"));
  EXPECT_THAT(result.log, HasSubstr("Running pass 'NVPTX DAG->DAG"));
  EXPECT_THAT(result.log, HasSubstr("DAGTypeLegalizer::"));
}

TEST(Builtin, WarnsOfAnUnknownCpuEveryTime) {
  Case program = knownBug("amdgpu-fsub-pzero.ll");
  program.setFlag("mcpu", "gfx9999");
  for (int round = 0; round < 2; ++round)
    EXPECT_THAT(compileBuiltin(program).log, HasSubstr("not a recognized processor"));
}

TEST(Builtin, KnowsWhichFlagsStick) {
  Case program = knownBug("amdgpu-fsub-pzero.ll");
  EXPECT_TRUE(flagsReset(program));
  program.setFlag("opt-bisect-limit", "3");
  EXPECT_FALSE(flagsReset(program));
  EXPECT_TRUE(builtinTakes(program));
  program.setFlag("passes", "si-fold-operands");
  EXPECT_FALSE(builtinTakes(program));
}

TEST(Builtin, AssemblesGoodTextAndRejectsBad) {
  Case program = knownBug("amdgpu-sdiv16-min.ll");
  Compilation good = assembleBuiltin(compileBuiltin(program).output, *program.target());
  EXPECT_TRUE(good.succeeded()) << good.log;
  EXPECT_THAT(good.output, testing::StartsWith("\177ELF"));
  Compilation bad = assembleBuiltin("s_nop 0\nv_mov_b32 s0, v0\n", *program.target());
  EXPECT_EQ(bad.ending, Ending::Failed);
  EXPECT_THAT(bad.log, HasSubstr("<stdin>:2:"));
}

} // namespace
} // namespace lanefuzz
