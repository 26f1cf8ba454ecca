#include "fuzzers/prune.h"

#include "cli/command.h"

#include <llvm/Support/raw_ostream.h>

namespace lanefuzz {
namespace {

int prune(Arguments &arguments) {
  std::string folder;
  arguments.required("campaign", folder, "The campaign folder, which may be in use");
  arguments.parse();
  Pruned result = pruneCorpus(Campaign::openExisting(folder));
  llvm::outs() << "Kept " << result.kept << " of " << result.kept + result.removed
               << " corpus entries.\n";
  return 0;
}

const Command command("prune", "Remove the corpus entries that add no coverage",
                      "  lanefuzz prune lanefuzz-out", prune);

} // namespace
} // namespace lanefuzz
