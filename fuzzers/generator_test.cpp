#include "core/error.h"
#include "core/ir.h"
#include "fuzzers/generator.h"

#include <gmock/gmock.h>

namespace lanefuzz {
namespace {

const GeneratorSettings everything{selectGpus({}), {}};

Case generated(uint64_t seed, const GeneratorSettings &settings = everything) {
  Random random(seed);
  return generate(settings, random);
}

testing::AssertionResult isValid(const Case &program) {
  try {
    llvm::LLVMContext context;
    parseModule(program, context);
    return testing::AssertionSuccess();
  } catch (const Error &error) {
    return testing::AssertionFailure() << error.what() << "\n" << program.text();
  }
}

TEST(Generate, PassesTheVerifier) {
  for (uint64_t seed = 0; seed < 3000; ++seed)
    ASSERT_TRUE(isValid(generated(seed))) << "seed " << seed;
}

TEST(Generate, RepeatsForASeed) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    EXPECT_EQ(generated(seed).text(), generated(seed).text());
    EXPECT_NE(generated(seed).text(), generated(seed + 1).text());
  }
}

TEST(Mutate, PassesTheVerifierAndSeldomGivesUp) {
  unsigned refusals = 0;
  constexpr unsigned chains = 300, steps = 12;
  for (uint64_t seed = 0; seed < chains; ++seed) {
    Random random(seed);
    Case program = generate(everything, random);
    Case donor = generate(everything, random);
    for (unsigned step = 0; step < steps; ++step) {
      std::optional<Case> mutant = mutate(program, &donor, everything, random);
      refusals += !mutant;
      program = mutant.value_or(program);
      ASSERT_TRUE(isValid(program)) << "seed " << seed;
    }
  }
  EXPECT_LT(refusals, chains * steps / 30);
}

} // namespace
} // namespace lanefuzz
