// The reducer runs in the fuzzing process, so it must take whatever the generator makes.

#include "core/ir.h"
#include "fuzzers/generator.h"
#include "triage/reductions/reductions.h"

#include <gtest/gtest.h>

namespace lanefuzz {
namespace {

/// Reduces, under random verdicts, generated programs that hold and keep the text `needed`.
void reduceGenerated(llvm::StringRef needed, unsigned rounds, unsigned mostAttempts) {
  GeneratorSettings settings{selectGpus({})};
  // `--gtest_repeat` with `--gtest_shuffle` tries other programs.
  Random random(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1);
  auto hasNeeded = [&](const Case &each) { return llvm::StringRef(each.body).contains(needed); };
  for (unsigned round = 0; round < rounds; ++round) {
    Case program = generate(settings, random);
    while (!hasNeeded(program))
      program = generate(settings, random);
    program = mutate(program, &program, settings, random).value_or(program);
    unsigned attempts = 0;
    auto judge = [&](llvm::ArrayRef<Case> candidates) {
      llvm::LLVMContext context;
      EXPECT_NO_THROW(parseModule(candidates[0], context)) << candidates[0].body;
      // Refusing the first big steps takes whole programs to the fine reductions.
      bool isSmallStep = candidates[0].body.size() * 10 > program.body.size() * 7;
      return isSmallStep && hasNeeded(candidates[0]) && random.oneIn(12) ? std::optional<size_t>(0)
                                                                         : std::nullopt;
    };
    Search search(tidyIR(program), judge, 1, [&] { return ++attempts > mostAttempts; });
    reduceIR(search, round % 2 ? Caution::None : Caution::PlainSignatures);
  }
}

TEST(Reducing, OffersOnlyValidIRForGeneratedPrograms) { reduceGenerated("", 12, 1500); }

TEST(Reducing, OffersOnlyValidIRWhereDebugRecordsMustStay) { reduceGenerated("#dbg_", 12, 500); }

} // namespace
} // namespace lanefuzz
