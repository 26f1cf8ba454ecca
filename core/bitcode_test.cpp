#include "core/bitcode.h"
#include "core/error.h"
#include "core/ir.h"
#include "core/random.h"

#include <gmock/gmock.h>
#include <llvm/Bitcode/BitcodeWriter.h>

namespace lanefuzz {
namespace {

// The reader checks little of what it finds in metadata.
constexpr llvm::StringRef withMetadata = R"(target triple = "nvptx64"
define void @f(i32 %a) !dbg !3 {
  #dbg_value(i32 %a, !5, !DIExpression(), !7)
  ret void, !dbg !7
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "a", arg: 1, scope: !3, file: !1, type: !6)
!6 = !DIBasicType(name: "int", size: 32)
!7 = !DILocation(line: 1, scope: !3)
)";

TEST(Bitcode, DamageThatCrashesTheReaderIsAnError) {
  llvm::LLVMContext context;
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(
      *parseModule({Language::IR, {"-mtriple=nvptx64"}, withMetadata.str()}, context), stream);
  EXPECT_THAT(bitcodeAsText(bitcode).value(), testing::HasSubstr("#dbg_value(i32 %a"));
  EXPECT_NO_THROW(requireHarmlessBitcode(bitcode));

  Random random(1);
  auto readDamagedCopies = [&] {
    for (unsigned count = 0; count < 2000; ++count) {
      std::string damaged = bitcode;
      size_t place = random.below(damaged.size());
      damaged[place] = static_cast<char>(damaged[place] ^ (1 << random.below(8)));
      bitcodeAsText(damaged);
    }
  };
  EXPECT_THAT(readDamagedCopies, testing::ThrowsMessage<Error>(testing::HasSubstr("crashed")));
}

} // namespace
} // namespace lanefuzz
