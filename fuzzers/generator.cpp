#include "fuzzers/generator.h"

#include "core/ir.h"
#include "fuzzers/programs/amdgpu/support.h"
#include "fuzzers/programs/contents.h"
#include "fuzzers/programs/finishing.h"
#include "fuzzers/programs/flags.h"
#include "fuzzers/programs/functions.h"
#include "fuzzers/programs/nvptx/support.h"

namespace lanefuzz {
namespace {

using namespace programs;

/// Nothing if the program turns out to hold what the settings leave out.
std::optional<Case> tryGenerate(const GeneratorSettings &settings, Random &random) {
  const Gpu &gpu = *random.pick(settings.gpus);
  Features features = Features::allowedBy(settings).swarm(random);
  Case result = chooseFlags(gpu, features, random);
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = createModule(*result.target(), context);
  Program program(*module, result, gpu, features, random);
  unsigned size = features.has(Feature::Pressure) ? random.between(30, 90)
                                                  : random.between(2, random.pick({4, 8, 16}));
  writeFunction(program, Role::Entry, size);
  annotateImageParameters(program);
  if (features.has(Feature::Attributes) || features.has(Feature::Pressure))
    addAttributes(program);
  if (program.amdgpu())
    addAmdgpuMetadata(program);
  if (features.has(Feature::Optimized))
    optimize(*module);
  if (features.has(Feature::DebugInfo) && size < 10)
    addDebugInfo(*module);
  if (!forbiddenContents(*module, features).empty())
    return std::nullopt;
  result.body = printProgram(*module);
  return result;
}

} // namespace

Case generate(const GeneratorSettings &settings, Random &random) {
  std::optional<Case> program;
  while (!program)
    program = tryGenerate(settings, random);
  return std::move(*program);
}

} // namespace lanefuzz
