#include "core/error.h"
#include "core/ir.h"
#include "fuzzers/generator.h"
#include "fuzzers/programs/contents.h"
#include "fuzzers/programs/finishing.h"
#include "fuzzers/programs/flags.h"
#include "fuzzers/programs/intake.h"
#include "fuzzers/programs/mutations.h"

#include <llvm/IR/Verifier.h>

namespace lanefuzz {
namespace {

using namespace programs;

constexpr size_t maxBytes = 40'000;
/// For a mutant of what is over `maxBytes` already, as one real kernel may be.
constexpr size_t maxLargeBytes = 200'000;
/// Past this, a program mostly shrinks: compile time grows faster than what it can show.
constexpr size_t roomyBytes = 7'000;

struct Mutation {
  bool (*apply)(const Subject &);
  unsigned weight;
  bool grows;
};

constexpr Mutation mutations[] = {
    {insertOperations, 30, true},   {spliceFromDonor, 8, true}, {changeOperand, 10, false},
    {changeConstant, 14, false},    {changeOpcode, 12, false},  {changeType, 6, true},
    {deleteInstruction, 12, false}, {splitBlock, 2, true},      {wrapInBranch, 7, true},
    {wrapInLoop, 5, true},
};

const Mutation &drawMutation(bool large, Random &random) {
  auto weight = [&](const Mutation &each) {
    return large && each.grows ? each.weight / 4 : each.weight;
  };
  unsigned total = 0;
  const Mutation *chosen = mutations;
  for (const Mutation &each : mutations) {
    total += weight(each);
    if (random.below(total) < weight(each))
      chosen = &each;
  }
  return *chosen;
}

std::unique_ptr<llvm::Module> tryParse(const Case &program, llvm::LLVMContext &context) {
  if (program.language != Language::IR)
    return nullptr;
  try {
    return parseModule(program, context);
  } catch (const Error &) {
    return nullptr;
  }
}

/// Takes the CPU, its features and the -O level from a new case, as far as the module allows.
void changeFlags(Case &program, const llvm::Module &module, const Gpu &gpu, Features plain,
                 Random &random) {
  plain.remove(Feature::Shaders);
  Case fresh = chooseFlags(gpu, plain, random);
  auto adopt = [&](llvm::StringRef name) {
    if (std::optional<llvm::StringRef> value = fresh.flag(name))
      program.setFlag(name, *value);
    else
      program.eraseFlag(name);
  };
  adopt("O");
  bool graphics = module.getTargetTriple().getOS() == llvm::Triple::AMDPAL;
  if (!graphics && !isTiedToCpu(module)) {
    adopt("mcpu");
    adopt("mattr");
  }
}

/// Whether the donor holds nothing that the case's back end and selector would lack.
bool suits(const Case &donor, const Case &program) {
  std::optional<Target> target = donor.target();
  return donor.body.size() <= maxBytes && target && target->backend == program.target()->backend &&
         (donor.enables("global-isel") || !program.enables("global-isel"));
}

llvm::Function *drawFunction(llvm::Module &module, Random &random) {
  unsigned total = 0;
  llvm::Function *chosen = nullptr;
  for (llvm::Function &function : module) {
    // Ordinary floating-point instructions are not allowed in a strict function.
    bool strict = function.hasFnAttribute(llvm::Attribute::StrictFP);
    unsigned size = strict ? 0 : function.getInstructionCount();
    total += size;
    if (size && random.below(total) < size)
      chosen = &function;
  }
  return chosen;
}

} // namespace

std::optional<Case> mutate(const Case &original, const Case *donor,
                           const GeneratorSettings &settings, Random &random) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = tryParse(original, context);
  if (!module)
    return std::nullopt;
  Target target = *original.target();
  auto candidates = llvm::to_vector(llvm::make_filter_range(
      settings.gpus, [&](const Gpu *gpu) { return gpu->backend == target.backend; }));
  if (candidates.empty())
    return std::nullopt;
  bool large = original.body.size() > maxBytes;
  if (large)
    module = extractOneFunction(*module, random);
  if (!module)
    return std::nullopt;
  loosen(*module);

  Case result{Language::IR, original.flags};
  bool newFlags = !llvm::is_contained(candidates, findGpu(target.cpu)) || random.oneIn(6);
  Features allowed = Features::allowedBy(settings);
  if (newFlags)
    changeFlags(result, *module, *random.pick(candidates), allowed, random);
  if (!allowed.has(Feature::GlobalIsel) || random.oneIn(30))
    result.eraseFlag("global-isel");

  Features features = allowed.swarm(random);
  features.set(Feature::ControlFlow, allowed.has(Feature::ControlFlow));
  features.remove(Feature::Pressure);
  const Gpu *gpu = findGpu(result.flag("mcpu").value_or(""));
  bool isKnown = gpu && gpu->backend == target.backend;
  if (!isKnown)
    gpu = llvm::find_if(gpus(), [&](const Gpu &each) { return each.backend == target.backend; });
  fitFeatures(features, *gpu, result);
  // A CPU of which nothing is known gets only what every CPU has.
  if (!isKnown)
    for (Feature feature :
         {Feature::Atomics, Feature::CrossLane, Feature::TargetIntrinsics,
          Feature::HardwareIntrinsics, Feature::FatPointers, Feature::AddressSpaces})
      features.remove(feature);
  // OpenCL's and Mesa's triples reach textures and the dispatch in other ways.
  if (target.triple != defaultTriple(target.backend) && !features.has(Feature::Shaders))
    features.remove(Feature::HardwareIntrinsics);
  std::vector<Feature> tolerated = forbiddenContents(*module, features);
  Program program(*module, result, *gpu, features, random);

  std::unique_ptr<llvm::Module> donorModule;
  auto parseDonor = [&] {
    if (const Case *text = std::exchange(donor, nullptr); text && suits(*text, result)) {
      donorModule = tryParse(*text, context);
      if (donorModule)
        loosen(*donorModule);
    }
    return donorModule.get();
  };
  unsigned wanted = random.pick({1, 1, 2, 3, 5});
  for (unsigned attempt = 0; wanted && attempt < 12; ++attempt) {
    llvm::Function *function = drawFunction(*module, random);
    if (!function)
      break;
    Freedom freedom(*module);
    wanted -= drawMutation(original.body.size() > roomyBytes, random)
                  .apply({program, *function, freedom, parseDonor});
  }

  // Others' IR has rules of its own, such as that nothing may follow a `musttail` call.
  if (llvm::verifyModule(*module) ||
      !std::ranges::includes(tolerated, forbiddenContents(*module, features)))
    return std::nullopt;
  result.body = printProgram(*module);
  if (result.body.size() > (large ? maxLargeBytes : maxBytes) || result == original)
    return std::nullopt;
  return result;
}

} // namespace lanefuzz
