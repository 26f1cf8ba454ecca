#include "fuzzers/generator.h"

#include "core/ir.h"
#include "fuzzers/programs/flags.h"
#include "fuzzers/programs/functions.h"

#include <llvm/IR/InstIterator.h>

namespace lanefuzz {

using namespace programs;

Case generate(const GeneratorSettings &settings, Random &random) {
  const Gpu &gpu = *random.pick(settings.gpus);
  Features features = Features::allowedBy(settings).swarm(random);
  Case result = chooseFlags(gpu, features, random);
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = createModule(*result.target(), context);
  Program program(*module, result, gpu, features, random);
  unsigned size = features.has(Feature::Pressure) ? random.between(40, 120)
                                                  : random.between(2, random.pick({5, 10, 20}));
  writeFunction(program, Role::Entry, size);
  for (llvm::Function &function : *module)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (!instruction.hasName() && !instruction.getType()->isVoidTy())
        instruction.setName("v");
  result.body = printModule(*module);
  return result;
}

std::optional<Case> mutate(const Case &original, const Case *, const GeneratorSettings &,
                           Random &random) {
  Case changed = original;
  changed.setFlag("O", random.pick({"0", "1", "2", "3"}));
  return changed;
}

} // namespace lanefuzz
