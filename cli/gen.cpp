#include "cli/command.h"
#include "core/error.h"
#include "core/files.h"
#include "fuzzers/generator.h"

#include <llvm/Support/FormatVariadic.h>

namespace lanefuzz {
namespace {

int run(Arguments &arguments) {
  std::vector<std::string> targets;
  GeneratorSettings settings;
  uint64_t seed = 1;
  unsigned count = 1;
  std::string out;
  std::string withoutHelp = "Features to leave out:";
  for (const GeneratorFeature &feature : generatorFeatures())
    withoutHelp += llvm::formatv("\n{0}: {1}", feature.name, feature.description);
  arguments.repeated("--target", targets, "CPUs such as gfx942 or sm_90, or amdgpu or nvptx", true);
  arguments.optional("--seed", seed, "The first case's seed; each further case takes the next");
  arguments.optional("--count", count, "How many cases to write");
  arguments.optional("--out", out, "The folder to write to, in place of standard output");
  arguments.repeated("--without", settings.without, withoutHelp.c_str(), true);
  arguments.parse();
  if (out.empty() && count > 1)
    throw Error("more than one case needs a folder: add --out DIR");

  settings.gpus = selectGpus(targets);
  for (unsigned index = 0; index < count; ++index) {
    Random random(seed + index);
    std::string path = out.empty() ? "-" : llvm::formatv("{0}/{1}.ll", out, seed + index).str();
    writeFile(path, generate(settings, random).text());
  }
  return 0;
}

const Command
    command("gen", "Write generated cases",
            "  lanefuzz gen --target gfx942 --seed 7\n"
            "  lanefuzz gen --target nvptx --count 1000 --out cases --without odd-widths\n",
            run);

} // namespace
} // namespace lanefuzz
