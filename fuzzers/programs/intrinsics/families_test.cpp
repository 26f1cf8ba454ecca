#include "fuzzers/programs/intrinsics/families.h"

#include <gmock/gmock.h>
#include <llvm/Support/GlobPattern.h>

namespace lanefuzz::programs {
namespace {

void expectEachRowToMatch(const IntrinsicFamilies &families, Backend backend) {
  for (auto table : {families.runnable, families.compileOnly, families.pixelShaderOnly})
    for (const IntrinsicFamily &family : table) {
      EXPECT_THAT(membersOf(family, backend), testing::Not(testing::IsEmpty()))
          << family.names.str();
      llvm::GlobPattern pattern = llvm::cantFail(llvm::GlobPattern::create(family.gpus, 16));
      EXPECT_TRUE(llvm::any_of(gpus(), [&](const Gpu &gpu) {
        return gpu.backend == backend && pattern.match(gpu.name);
      })) << family.names.str();
    }
}

TEST(IntrinsicFamilies, NameIntrinsicsAndGpusThatExist) {
  expectEachRowToMatch(amdgpuFamilies(), Backend::AMDGPU);
  expectEachRowToMatch(nvptxFamilies(), Backend::NVPTX);
}

} // namespace
} // namespace lanefuzz::programs
