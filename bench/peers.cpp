// Runs one of the other fuzzers for a time, through lanefuzz's compiler and coverage, and prints
// the blocks that it reached, its programs a second and its distinct symptoms.
//
//     peers floor|llvm-stress|isel-fuzzer|all-strategies CPU SECONDS

#include "compiler/coverage.h"
#include "compiler/tools.h"
#include "compiler/worker.h"
#include "core/clock.h"
#include "core/ir.h"
#include "core/random.h"
#include "oracles/check.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/FuzzMutate/IRMutator.h>
#include <llvm/FuzzMutate/Operations.h>
#include <llvm/Support/FormatVariadic.h>

#include <set>

namespace lanefuzz {
namespace {

std::unique_ptr<llvm::IRMutator> makeMutator(bool allStrategies) {
  std::vector<llvm::TypeGetter> types = {llvm::Type::getInt1Ty,  llvm::Type::getInt8Ty,
                                         llvm::Type::getInt16Ty, llvm::Type::getInt32Ty,
                                         llvm::Type::getInt64Ty, llvm::Type::getFloatTy,
                                         llvm::Type::getDoubleTy};
  std::vector<std::unique_ptr<llvm::IRMutationStrategy>> strategies;
  strategies.push_back(std::make_unique<llvm::InjectorIRStrategy>());
  strategies.push_back(std::make_unique<llvm::InstDeleterIRStrategy>());
  if (allStrategies) {
    for (const llvm::TypeGetter &element : std::vector(types))
      for (unsigned length : {2, 4, 8, 16})
        types.emplace_back([=](llvm::LLVMContext &context) {
          return llvm::FixedVectorType::get(element(context), length);
        });
    strategies.push_back(std::make_unique<llvm::InstModificationIRStrategy>());
    strategies.push_back(std::make_unique<llvm::InsertFunctionStrategy>());
    strategies.push_back(std::make_unique<llvm::InsertCFGStrategy>());
    strategies.push_back(std::make_unique<llvm::InsertPHIStrategy>());
    strategies.push_back(std::make_unique<llvm::SinkInstructionStrategy>());
    strategies.push_back(std::make_unique<llvm::ShuffleBlockStrategy>());
  }
  return std::make_unique<llvm::IRMutator>(std::move(types), std::move(strategies));
}

/// llvm-stress knows nothing of AMDGPU's private address space.
std::string withPrivateAllocas(llvm::StringRef body) {
  std::string text;
  for (llvm::StringRef line : llvm::split(body, '\n')) {
    auto [name, allocation] = line.trim().split(" = alloca ");
    if (allocation.empty())
      text += line.str() + "\n";
    else
      text += llvm::formatv("{0}.5 = alloca {1}, addrspace(5)\n"
                            "{0} = addrspacecast ptr addrspace(5) {0}.5 to ptr\n",
                            name, allocation);
  }
  return text;
}

class Peer {
public:
  Peer(llvm::StringRef tool, const Gpu &gpu) : tool(tool) {
    base.setFlag("mtriple", defaultTriple(gpu.backend));
    base.setFlag("mcpu", gpu.name);
    base.body = "define void @f() {\n  ret void\n}\n";
    corpus.push_back(base.body);
  }

  Case next() {
    Case program = base;
    if (tool == "llvm-stress") {
      program.body = runTool({toolBeside("", "llvm-stress"), "-size=100",
                              "-seed=" + std::to_string(random.below(1 << 30))})
                         .output;
      if (base.target()->backend == Backend::AMDGPU)
        program.body = withPrivateAllocas(program.body);
    } else if (tool != "floor") {
      // Like libFuzzer, it favours the newer entries.
      size_t index = std::max(random.below(corpus.size()), random.below(corpus.size()));
      mutator->send(std::to_string(random.below(1 << 30)) + " " + corpus[index], false);
      Worker::waitForAny(mutator);
      program.body = mutator->receive().answer.value_or(base.body);
    }
    return program;
  }

  void keep(const Case &program) { corpus.push_back(program.body); }

private:
  /// In a worker, since FuzzMutate itself crashes now and then.
  std::string mutate(llvm::StringRef request, Progress &progress) const {
    constexpr size_t maxBitcodeBytes = 16384;
    progress.begin(0, 2, memoryCap);
    auto [seedText, body] = request.split(' ');
    int seed = std::stoi(seedText.str());
    llvm::LLVMContext context;
    std::unique_ptr<llvm::Module> module =
        parseModule({Language::IR, base.flags, body.str()}, context);
    // libFuzzer stacks up to five mutations on an entry.
    for (int depth = 0; depth <= seed % 5; ++depth)
      strategies->mutateModule(*module, seed + depth, maxBitcodeBytes);
    return printModule(*module);
  }

  llvm::StringRef tool;
  Case base;
  Random random{1};
  std::vector<std::string> corpus;
  std::unique_ptr<llvm::IRMutator> strategies = makeMutator(tool == "all-strategies");
  std::unique_ptr<Worker> mutator = std::make_unique<Worker>(
      [this](llvm::StringRef request, Progress &progress) { return mutate(request, progress); });
};

void run(llvm::StringRef tool, const Gpu &gpu, double seconds) {
  coverage::start();
  // The peers have no assembler, checkers or emulators to pay for.
  Checker checker({.oracles = {true, false, false, false}, .timeout = 1.5, .confirm = false});
  Peer peer(tool, gpu);
  std::set<std::string> symptoms;
  uint64_t programs = 0;
  for (auto end = Clock::now() + Seconds(seconds); Clock::now() < end; ++programs) {
    Case program = peer.next();
    Trial trial = checker.explore(program, checker.settings());
    if (trial.novelty)
      peer.keep(program);
    if (isFinding(trial.judgement.verdict) && !trial.judgement.minor)
      symptoms.insert(trial.judgement.signature);
  }
  llvm::outs() << llvm::formatv("{0} {1:F0} {2}\n", coverage::blocks(gpu.backend).reached,
                                programs / seconds, symptoms.size());
}

} // namespace
} // namespace lanefuzz

int main(int argc, char **argv) {
  const lanefuzz::Gpu *gpu = argc == 4 ? lanefuzz::findGpu(argv[2]) : nullptr;
  double seconds = 0;
  if (!gpu || !llvm::to_float(argv[3], seconds) ||
      !llvm::is_contained<llvm::StringRef>(
          {"floor", "llvm-stress", "isel-fuzzer", "all-strategies"}, argv[1])) {
    llvm::errs() << "usage: peers floor|llvm-stress|isel-fuzzer|all-strategies CPU SECONDS\n";
    return 2;
  }
  lanefuzz::run(argv[1], *gpu, seconds);
}
