#include "core/error.h"
#include "core/ir.h"
#include "passes/probes.h"

#include <gmock/gmock.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Target/TargetMachine.h>

#include <set>

namespace lanefuzz {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::Not;

Case loop(llvm::StringRef cpu, llvm::StringRef factor = "5") {
  std::string triple = defaultTriple(findGpu(cpu)->backend).str();
  return {Language::IR,
          {"-mtriple=" + triple, "-mcpu=" + cpu.str()},
          (R"(
define i32 @sum(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %v = load i32, ptr addrspace(1) %q
  %w = xor i32 %v, )" +
           factor + R"(
  %next = add i32 %i, %w
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %next
})")
              .str()};
}

std::string emit(const Case &program, const Probes &probes, Observations &observations) {
  initializeTargets();
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = parseModule(program, context);
  std::string error;
  const llvm::Triple &triple = module->getTargetTriple();
  std::unique_ptr<llvm::TargetMachine> machine(
      llvm::TargetRegistry::lookupTarget(triple, error)
          ->createTargetMachine(triple, program.target()->cpu, "", {}, std::nullopt));
  llvm::SmallString<0> code;
  llvm::raw_svector_ostream stream(code);
  std::unique_ptr<llvm::legacy::PassManager> manager =
      createProbedPassManager(probes, observations);
  machine->addPassesToEmitFile(*manager, stream, nullptr, llvm::CodeGenFileType::AssemblyFile);
  manager->run(*module);
  manager.reset();
  return code.str().str();
}

Observations observe(const Case &program) {
  Observations observations;
  emit(program, {.checkers = true, .features = true}, observations);
  return observations;
}

TEST(Probes, LeaveTheCodeAsItIs) {
  for (const char *cpu : {"gfx900", "gfx1100", "sm_90"}) {
    Observations plain, probed;
    std::string code = emit(loop(cpu), {}, plain);
    EXPECT_THAT(code, testing::HasSubstr("sum"));
    EXPECT_EQ(emit(loop(cpu), {.checkers = true, .features = true}, probed), code);
    EXPECT_THAT(plain.features, IsEmpty());
    EXPECT_THAT(probed.violations, IsEmpty());
  }
}

TEST(Probes, NameThePassesThatChangedTheProgram) {
  std::vector<std::string> passes = observe(loop("gfx900")).changedBy;
  EXPECT_THAT(passes,
              testing::IsSupersetOf({"amdgpu-isel", "si-fold-operands", "register-coalescer"}));
  EXPECT_THAT(passes, Not(Contains("gcn-dpp-combine")));
}

TEST(Features, AreDistinctAndRepeat) {
  std::vector<uint32_t> features = observe(loop("gfx900")).features;
  EXPECT_THAT(features, Not(IsEmpty()));
  EXPECT_EQ(std::set(features.begin(), features.end()).size(), features.size());
  EXPECT_EQ(observe(loop("gfx900")).features, features);
}

TEST(Features, TellRangesOfImmediatesApartButNotValues) {
  auto featuresWith = [](const char *factor) { return observe(loop("gfx900", factor)).features; };
  EXPECT_EQ(featuresWith("5"), featuresWith("7"));
  EXPECT_NE(featuresWith("5"), featuresWith("70001"));
}

TEST(Plants, RefuseAnUnknownName) {
  Observations observations;
  EXPECT_THROW(createProbedPassManager({.plant = "weed"}, observations), Error);
}

} // namespace
} // namespace lanefuzz
