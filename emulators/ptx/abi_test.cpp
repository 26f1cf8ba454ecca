#include "compiler/builtin.h"
#include "core/ir.h"
#include "emulators/machine.h"

#include <gtest/gtest.h>

namespace lanefuzz {
namespace {

TEST(PtxAbi, RunsTheBackEndsVariadicCalls) {
  Case program{.flags = {"-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_90"}, .body = R"(
    define i32 @sum(i32 %a, ...) {
      %list = alloca ptr
      call void @llvm.va_start.p0(ptr %list)
      %b = va_arg ptr %list, i32
      %c = va_arg ptr %list, double
      %whole = fptosi double %c to i32
      %ab = add i32 %a, %b
      %abc = add i32 %ab, %whole
      ret i32 %abc
    }
    define i32 @f() {
      %r = call i32 (i32, ...) @sum(i32 1, i32 20, double 300.0)
      ret i32 %r
    })"};
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = parseModule(program, context);
  Launch launch;
  launch.function = module->getFunction("f");
  launch.arguments.resize(1);
  Outcome outcome = loadPtx(compileBuiltin(program).output, *program.target())->run(launch);
  ASSERT_EQ(outcome.status, Outcome::Status::Finished) << outcome.detail;
  EXPECT_EQ(outcome.returned[0][0].bits, 321);
  EXPECT_TRUE(outcome.returned[0][0].known.isAllOnes());
}

} // namespace
} // namespace lanefuzz
