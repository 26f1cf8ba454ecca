#include "core/case_file.h"
#include "core/error.h"
#include "core/files.h"
#include "core/ir.h"
#include "emulators/inputs/trials.h"
#include "fuzzers/generator.h"
#include "fuzzers/programs/flags.h"

#include <gmock/gmock.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

namespace lanefuzz {
namespace {

using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;
using testing::HasSubstr;
using testing::Not;

const GeneratorSettings everything{selectGpus({}), {}};

Case generated(uint64_t seed, const GeneratorSettings &settings = everything) {
  Random random(seed);
  return generate(settings, random);
}

/// The case after several mutations, with generated donors.
Case mutated(Case program, uint64_t seed, const GeneratorSettings &settings = everything) {
  Random random(seed);
  Case donor = generate(settings, random);
  for (unsigned step = 0; step < 4; ++step)
    program = mutate(program, &donor, settings, random).value_or(program);
  return program;
}

Case handWritten(std::string body) {
  return {Language::IR, {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900"}, std::move(body)};
}

AssertionResult isValid(const Case &program) {
  try {
    llvm::LLVMContext context;
    parseModule(program, context);
    return AssertionSuccess();
  } catch (const Error &error) {
    return AssertionFailure() << error.what() << "\n" << program.text();
  }
}

/// Whether the interpreter gets through one launch of each function without undefined behaviour
/// or a race.
AssertionResult isWellDefined(const Case &program) {
  // The interpreter does not follow every address through an integer, and lacks packing accesses.
  for (const char *word : {"inttoptr", "@llvm.masked.expandload", "@llvm.masked.compressstore"})
    if (llvm::StringRef(program.body).contains(word))
      return AssertionSuccess();
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = parseModule(program, context);
  Target target = *program.target();
  unsigned waveSize = programs::waveSize(*findGpu(target.cpu), program);
  ir::Interpreter interpreter(*module, program, waveSize);
  for (const llvm::Function &function : *module) {
    if (!ir::isEntryPoint(function))
      continue;
    try {
      ir::Trials trials(interpreter, function, target, waveSize, /*quick=*/true);
      // The first try at a launch has only a few steps.
      if (!trials.next() || !(trials.obstacle.empty() || trials.obstacle == "it runs too long"))
        return AssertionFailure() << trials.obstacle << "\n" << program.text();
    } catch (const ir::Stop &stop) {
      return AssertionFailure() << stop.reason << "\n" << program.text();
    }
  }
  return AssertionSuccess();
}

/// What leaves results open or cannot be run, on purpose.
const GeneratorSettings exact{selectGpus({}),
                              {"floats", "traps", "calls", "shaders", "target-intrinsics",
                               "inline-asm", "matrix", "pressure", "runtime"}};

TEST(Generate, PassesTheVerifier) {
  for (uint64_t seed = 0; seed < 3000; ++seed)
    ASSERT_TRUE(isValid(generated(seed))) << "seed " << seed;
}

TEST(Generate, RepeatsForASeed) {
  for (uint64_t seed = 0; seed < 100; ++seed) {
    Case program = generated(seed);
    EXPECT_EQ(program, generated(seed));
    EXPECT_NE(program, generated(seed + 1));
    EXPECT_EQ(mutated(program, seed), mutated(program, seed));
  }
}

TEST(Generate, IsWellDefinedAlsoAfterMutation) {
  for (uint64_t seed = 0; seed < 400; ++seed) {
    Case program = generated(seed, exact);
    EXPECT_TRUE(isWellDefined(program)) << "seed " << seed;
    EXPECT_TRUE(isWellDefined(mutated(program, seed, exact))) << "mutant of seed " << seed;
  }
}

TEST(Generate, LeavesOutWhatItIsTold) {
  GeneratorSettings settings{
      selectGpus({"gfx1100"}),
      {"globalisel", "bfloat", "atomics", "vectors", "optimized", "target-intrinsics"}};
  for (uint64_t seed = 0; seed < 200; ++seed) {
    std::string text = mutated(generated(seed, settings), seed, settings).text();
    for (const char *word : {"global-isel", "bfloat", "atomic", "shufflevector"})
      ASSERT_THAT(text, Not(HasSubstr(word)));
    ASSERT_THAT(text, HasSubstr("-mcpu=gfx1100"));
  }
}

TEST(Generate, LeavesOutAlsoWhatAnotherFeatureNeeds) {
  constexpr std::pair<const char *, const char *> signs[] = {
      {"inline-asm", " asm "},
      {"half", "[ <]half[ >]"},
      {"floats", "[ <]float[ >]"},
      {"vectors", "= [a-z]+ <[0-9]+ x "},
      {"odd-vectors", "= [a-z]+ <3 x "},
      {"atomics", "atomicrmw|  fence "},
      {"calls", "call .*@(relay|library|printf)"},
      {"wide-integers", " to i128"}};
  for (auto [feature, sign] : signs) {
    GeneratorSettings settings{selectGpus({"gfx1100"}), {feature}};
    llvm::Regex pattern(sign, llvm::Regex::Newline);
    for (uint64_t seed = 0; seed < 100; ++seed) {
      Random random(seed);
      Case program = generate(settings, random);
      program = mutate(program, nullptr, settings, random).value_or(program);
      ASSERT_FALSE(pattern.match(program.body)) << feature << "\n" << program.text();
    }
  }
}

TEST(Generate, ParsesInLlvm19) {
  llvm::ErrorOr<std::string> opt = llvm::sys::findProgramByName("opt-19");
  if (!opt)
    GTEST_SKIP() << "opt-19 is not installed";
  ScratchFolder folder;
  std::string path = folder / "case.ll";
  GeneratorSettings settings{selectGpus({}), {"recent-ir", "hardware-intrinsics"}};
  for (uint64_t seed = 0; seed < 60; ++seed) {
    Case program = mutated(generated(seed, settings), seed, settings);
    writeFile(path, program.text());
    std::string triple = "-mtriple=" + program.target()->triple;
    ASSERT_EQ(llvm::sys::ExecuteAndWait(*opt, {*opt, triple, "-disable-output", path}), 0)
        << program.text();
  }
}

TEST(Mutate, PassesTheVerifierAndSeldomGivesUp) {
  constexpr unsigned chains = 200, steps = 12;
  unsigned refusals = 0;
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
  EXPECT_LT(refusals, chains * steps / 25);
}

TEST(Mutate, KeepsTheSeedsWellDefined) {
  std::vector<std::string> paths = findCaseFiles({shippedPath("corpus/seeds")});
  ASSERT_GE(paths.size(), 12U);
  for (const std::string &path : paths)
    for (uint64_t seed = 0; seed < 5; ++seed) {
      Case original = readCase(path);
      Case program = mutated(original, seed, exact);
      EXPECT_NE(program, original);
      // A NaN's bits may steer new code, and MFMA needs more steps than a quick launch has.
      if (!llvm::Regex("half|float|mfma").match(original.body))
        EXPECT_TRUE(isWellDefined(program)) << path;
    }
}

TEST(Mutate, CopesWithTheKnownBugs) {
  unsigned changed = 0;
  for (const std::string &path : findCaseFiles({shippedPath("corpus/known-bugs")}))
    for (uint64_t seed = 0; seed < 5; ++seed) {
      Case original = readCase(path);
      Case program = mutated(original, seed);
      if (program == original)
        continue;
      ++changed;
      ASSERT_TRUE(isValid(program)) << path;
    }
  EXPECT_GT(changed, 100U);
}

TEST(Mutate, KeepsAGuardThatItDidNotWrite) {
  Case original = handWritten(R"(
    define i32 @f(i32 %a, i32 %b) {
    entry:
      %cell = alloca i32, addrspace(5)
      %bits = and i32 %b, 3
      store i32 %bits, ptr addrspace(5) %cell
      %zero = icmp eq i32 %bits, 0
      br i1 %zero, label %join, label %divide
    divide:
      %divisor = load i32, ptr addrspace(5) %cell
      %quotient = udiv i32 %a, %divisor
      br label %join
    join:
      %result = phi i32 [ %quotient, %divide ], [ 7, %entry ]
      ret i32 %result
    })");
  for (uint64_t seed = 0; seed < 100; ++seed)
    ASSERT_TRUE(isWellDefined(mutated(original, seed, exact)));
}

TEST(Mutate, TakesOneFunctionFromALargeModule) {
  std::string body = "@table = addrspace(1) global i32 5\n";
  for (unsigned index = 0; index < 500; ++index)
    body += "define i32 @f" + std::to_string(index) + R"((i32 %a) {
      %loaded = load i32, ptr addrspace(1) @table
      %sum = add i32 %a, %loaded
      ret i32 %sum
    })";
  Random random(1);
  std::optional<Case> mutant = mutate(handWritten(body), nullptr, exact, random);
  ASSERT_TRUE(mutant);
  EXPECT_TRUE(isValid(*mutant));
  EXPECT_EQ(llvm::StringRef(mutant->body).count("define "), 1U);
  EXPECT_THAT(mutant->body, HasSubstr("@table = "));
}

TEST(Mutate, GivesAShaderForAnUnknownCpuNoHardwareIntrinsics) {
  Case original{
      Language::IR,
      {"-mtriple=amdgcn-amd-amdpal", "-mcpu=gfx600"},
      "define amdgpu_cs float @f(float %a) {\n  %b = fadd float %a, %a\n  ret float %b\n}\n"};
  for (uint64_t seed = 0; seed < 50; ++seed)
    ASSERT_THAT(mutated(original, seed).body, Not(HasSubstr("@llvm.amdgcn.image.")));
}

TEST(Mutate, RefusesWhatIsNotIrForItsTargets) {
  Random random(1);
  EXPECT_FALSE(mutate(handWritten("define nonsense"), nullptr, everything, random));
  EXPECT_FALSE(mutate(handWritten("define void @f() { ret void }"), nullptr,
                      {selectGpus({"nvptx"}), {}}, random));
}

} // namespace
} // namespace lanefuzz
