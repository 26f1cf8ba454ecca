#include "core/error.h"
#include "core/files.h"
#include "core/ir.h"
#include "fuzzers/generator.h"
#include "fuzzers/user_corpus.h"

#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeWriter.h>

namespace lanefuzz {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

/// As clang writes it at -O0 -g.
constexpr llvm::StringLiteral unoptimized = R"(
target triple = "nvptx64-nvidia-cuda"
$twice = comdat any
@table = addrspace(4) constant [2 x i32] [i32 3, i32 5]
@spare = addrspace(1) global i32 1
define linkonce_odr i32 @twice(i32 %a) #0 comdat {
  %entry = load i32, ptr addrspace(4) @table
  %sum = add i32 %a, %entry
  ret i32 %sum
}
define ptx_kernel void @kernel(i32 %a, ptr %out) #0 !dbg !3 {
  %a.addr = alloca i32
  store i32 %a, ptr %a.addr
  %value = load i32, ptr %a.addr, !dbg !4
  %result = call i32 @twice(i32 %value), !dbg !4
  store i32 %result, ptr %out
  ret void
}
attributes #0 = { noinline optnone "target-cpu"="sm_80" "target-features"="+ptx78,+sm_80" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.cu", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 1, scope: !3)
)";

std::string asBitcode(llvm::StringRef text) {
  llvm::LLVMContext context;
  std::string bitcode;
  llvm::raw_string_ostream out(bitcode);
  llvm::WriteBitcodeToFile(*parseModule({Language::IR, {}, text.str()}, context), out);
  return bitcode;
}

class UserModules : public testing::Test {
protected:
  std::string fileOf(llvm::StringRef contents) {
    writeFile(folder / "module", contents);
    return folder / "module";
  }

  ScratchFolder folder;
  Random random{1};
};

TEST_F(UserModules, GiveEachFunctionWithWhatItNeedsForItsOwnGpu) {
  GeneratorSettings settings{selectGpus({"nvptx"}), {}};
  for (const std::string &contents : {unoptimized.str(), asBitcode(unoptimized)}) {
    UserModule module(fileOf(contents), {});
    unsigned kernels = 0, promoted = 0, mutants = 0;
    for (unsigned draw = 0; draw < 60; ++draw) {
      Case program = module.takeFunction(settings.gpus, random).value();
      EXPECT_THAT(program.flags, UnorderedElementsAre("-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_80",
                                                      "-mattr=+ptx78"));
      EXPECT_THAT(program.body,
                  AllOf(HasSubstr("[i32 3, i32 5]"), HasSubstr("%sum"), Not(HasSubstr("@spare")),
                        Not(HasSubstr("!dbg")), Not(HasSubstr("target-cpu"))));
      bool isKernel = llvm::StringRef(program.body).contains("@kernel");
      kernels += isKernel;
      promoted += isKernel && !llvm::StringRef(program.body).contains("alloca");
      mutants += mutate(program, nullptr, settings, random).has_value();
    }
    EXPECT_THAT(kernels, AllOf(testing::Gt(promoted), testing::Lt(60U)));
    EXPECT_GT(promoted, 0U);
    EXPECT_GE(mutants, 55U);
  }
}

TEST_F(UserModules, MoveToAnotherGpuUnlessTheyMayNeedTheirOwn) {
  std::vector<const Gpu *> other = selectGpus({"sm_100"});
  EXPECT_THAT(UserModule(fileOf(unoptimized), {}).takeFunction(other, random).value().flags,
              UnorderedElementsAre("-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_100"));
  UserModule tied(fileOf(R"(target triple = "nvptx64"
    define void @f() "target-cpu"="sm_90a" {
      call void @llvm.nvvm.wgmma.fence.sync.aligned()
      ret void
    })"),
                  {});
  EXPECT_FALSE(tied.takeFunction(other, random));
  EXPECT_TRUE(tied.takeFunction(selectGpus({"sm_90a"}), random));
}

TEST_F(UserModules, AreRefusedWhenBroken) {
  EXPECT_THROW(UserModule(fileOf(asBitcode(unoptimized).substr(0, 100)), {}), Error);
  EXPECT_THROW(UserModule(fileOf("target triple = \"nvptx64\"\ndefine nonsense"), {}), Error);
  EXPECT_THROW(UserModule(folder / "missing.bc", {}), Error);
}

TEST_F(UserModules, AreGivenUpWhenABodyIsDamaged) {
  std::string text = "define void @f(ptr %0) {\n";
  for (unsigned count = 0; count < 1500; ++count)
    text += "store volatile i32 1, ptr %0\n";
  std::string bitcode = asBitcode("target triple = \"nvptx64\"\n" + text + "ret void\n}");
  bitcode.replace(bitcode.size() / 2, 64, 64, '\xff');
  std::vector<std::string> files{fileOf(bitcode)};
  UserCorpus corpus(files, {});
  for (unsigned draw = 0; draw < 3; ++draw)
    EXPECT_THAT([&] { corpus.next(selectGpus({"nvptx"}), random); },
                testing::ThrowsMessage<Error>(HasSubstr(files[0] + ": broken bitcode")));
}

TEST_F(UserModules, GiveNoAssemblyThatReadsFiles) {
  auto take = [&](const std::string &assembly) {
    std::string text = "target triple = \"amdgcn-amd-amdhsa\"\n"
                       "define void @f() \"target-cpu\"=\"gfx900\" {\n"
                       "call void asm \"" +
                       assembly + "\", \"\"()\nret void\n}";
    return UserModule(fileOf(asBitcode(text)), {}).takeFunction(selectGpus({"gfx900"}), random);
  };
  EXPECT_TRUE(take("s_nop 0"));
  EXPECT_FALSE(take(".incbin \\22" + folder / "module" + "\\22"));
}

TEST_F(UserModules, MayHaveAByteOrderMarkAndCarriageReturns) {
  std::string text = "\xEF\xBB\xBF" + llvm::join(llvm::split(unoptimized, '\n'), "\r\n");
  EXPECT_THAT(UserModule(fileOf(text), {}).takeFunction(selectGpus({"sm_80"}), random).value().body,
              AllOf(HasSubstr("%sum"), Not(HasSubstr("\r"))));
}

} // namespace
} // namespace lanefuzz
