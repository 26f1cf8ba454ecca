#include "core/ir.h"
#include "fuzzers/programs/finishing.h"
#include "fuzzers/programs/flags.h"
#include "fuzzers/programs/intrinsics/families.h"
#include "fuzzers/programs/writer.h"
#include "oracles/check.h"

#include <gmock/gmock.h>

namespace lanefuzz::programs {
namespace {

/// A kernel that calls the intrinsic, for the oldest GPU and PTX version that the family names.
Case oldestUse(const IntrinsicFamily &family, llvm::Intrinsic::ID id, Random &random) {
  Case result{Language::IR, {"-mtriple=nvptx64-nvidia-cuda"}};
  const Gpu *gpu = llvm::find_if(gpus(), [&](const Gpu &each) {
    result.eraseFlag("mattr");
    if (family.ptx > ptxVersion(each, result))
      result.setFlag("mattr", "+ptx" + std::to_string(family.ptx));
    return each.backend == Backend::NVPTX && isAvailable(family, each, result);
  });
  result.setFlag("mcpu", gpu->name);
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = createModule(*result.target(), context);
  Features features = Features::allowedBy({{},
                                           {"memory", "address-spaces", "calls", "aggregates",
                                            "wide-integers", "odd-widths", "vectors"}});
  fitFeatures(features, *gpu, result);
  Program program(*module, result, *gpu, features, random);
  auto *kernel = llvm::Function::Create(llvm::FunctionType::get(Type::getVoidTy(context), false),
                                        llvm::Function::ExternalLinkage, "f", *module);
  kernel->setCallingConv(llvm::CallingConv::PTX_Kernel);
  Writer w(program,
           *llvm::ReturnInst::Create(context, llvm::BasicBlock::Create(context, "entry", kernel)),
           Role::Entry);
  w.converged = true;
  if (Value *value = callIntrinsic(w, family, id); value && isData(value->getType()))
    w.output(value);
  w.finish();
  result.body = printProgram(*module);
  return result;
}

TEST(NvptxIntrinsics, CompileForTheOldestGpuAndPtxThatTheirRowsName) {
  Checker checker{CheckSettings{}};
  Random random(1);
  IntrinsicFamilies families = nvptxFamilies();
  for (auto table : {families.runnable, families.compileOnly})
    for (const IntrinsicFamily &family : table) {
      llvm::Intrinsic::ID id = random.pick(membersOf(family, Backend::NVPTX));
      Case program = oldestUse(family, id, random);
      EXPECT_THAT(program.body, testing::HasSubstr(llvm::Intrinsic::getBaseName(id).str()));
      Compilation result = checker.compile(program);
      EXPECT_TRUE(result.succeeded()) << result.log << program.text();
    }
}

} // namespace
} // namespace lanefuzz::programs
