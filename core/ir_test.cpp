#include "core/error.h"
#include "core/ir.h"

#include <gmock/gmock.h>

namespace lanefuzz {
namespace {

TEST(Ir, PrintsNothingThatTheParserRestores) {
  const std::string body = R"(@text = constant [2 x i8] c";a"

define i32 @f(i32 %x) #0 {
entry:
  br label %next

next:
  %y = call i32 @llvm.abs.i32(i32 %x, i1 false)
  ret i32 %y
}

declare i32 @llvm.abs.i32(i32, i1)

attributes #0 = { noinline }
)";
  llvm::LLVMContext context;
  EXPECT_EQ(printModule(*parseModule({Language::IR, {"-mtriple=nvptx64"}, body}, context)), body);
}

TEST(Ir, UsesTheTargetsDataLayout) {
  llvm::LLVMContext context;
  auto module = parseModule({Language::IR, {"-mtriple=amdgcn-amd-amdhsa"}, "\n"}, context);
  EXPECT_EQ(module->getDataLayout().getAllocaAddrSpace(), 5U);
}

TEST(Ir, RejectsBrokenPrograms) {
  llvm::LLVMContext context;
  for (const char *body : {"define", "define void @f() {\n%x = add i8 %x, 1\nret void }"})
    EXPECT_THROW(parseModule({Language::IR, {"-mtriple=nvptx64"}, body}, context), Error);
}

} // namespace
} // namespace lanefuzz
