#include "emulators/ptx/abi.h"
#include "emulators/ptx/module_machine.h"
#include "emulators/ptx/warp.h"

#include <llvm/IR/Module.h>

namespace lanefuzz {
namespace ptx {
namespace {

/// Makes undefined whatever two runs of one launch disagree on.
void keepWhatAgrees(Outcome &outcome, const Outcome &other, unsigned lanes) {
  for (auto [mine, theirs] : llvm::zip(outcome.returned, other.returned))
    for (auto [kept, scalar] : llvm::zip(mine, theirs))
      kept.known &= scalar.known & ~(kept.bits ^ scalar.bits);
  for (auto [mine, theirs] : llvm::zip(outcome.memory.segments(), other.memory.segments())) {
    std::vector<uint8_t> bytes = mine.bytes, known = mine.known;
    for (size_t index = 0; index < known.size(); ++index)
      known[index] &= theirs.known[index] & ~(bytes[index] ^ theirs.bytes[index]);
    for (unsigned lane = 0; lane < (mine.space == Space::Private ? lanes : 1); ++lane)
      outcome.memory.write({mine.space, mine.base}, lane,
                           llvm::ArrayRef(bytes).slice(lane * mine.size, mine.size),
                           llvm::ArrayRef(known).slice(lane * mine.size, mine.size));
  }
}

class Emulator : public ModuleMachine {
public:
  using ModuleMachine::ModuleMachine;

private:
  /// Correct code may branch on an undefined value, as when a division of poison picks between a
  /// fast and a slow path. So such a run goes on, and a second one shows what depended on it.
  void runInto(const Launch &launch, const Function &function, Outcome &outcome) override {
    try {
      runOnce(launch, function, outcome, /*noisy=*/true);
      if (warp.undefinedUse().empty())
        return;
      Outcome other{.memory = launch.memory};
      runOnce(launch, function, other, /*noisy=*/false);
      keepWhatAgrees(outcome, other, launch.lanes);
    } catch (const Stop &stop) {
      if (stop.status == Outcome::Status::Unmodelled || warp.undefinedUse().empty())
        throw;
      fault(warp.undefinedUse() + " depends on an undefined value");
    }
  }

  void runOnce(const Launch &launch, const Function &function, Outcome &outcome, bool noisy) {
    warp.start(function, launch.lanes, outcome.memory, noisy);
    noteGlobals(*launch.function->getParent(), outcome);
    passArguments(launch, function);
    warp.run(launch.stepLimit);
    if (launch.function->getReturnType()->isVoidTy())
      return;
    Operand result = function.results.empty() ? Operand{} : function.results.front();
    Data data(result.size);
    for (unsigned lane = 0; lane < launch.lanes; ++lane) {
      data.copy(0, warp.lane(lane).stack, result.index, result.size);
      outcome.returned.push_back(unpackResult(*launch.function, data));
    }
  }

  /// The first frame is at the very bottom of each stack.
  void passArguments(const Launch &launch, const Function &function) {
    for (auto [argument, parameter] : llvm::zip(launch.function->args(), function.parameters)) {
      Data data;
      for (unsigned lane = 0; lane < launch.lanes; ++lane) {
        if (lane == 0 || !function.isKernel)
          data = packArgument(argument, launch.arguments[lane][argument.getArgNo()], parameter.size,
                              launch.memory, lane);
        warp.lane(lane).stack.copy(parameter.index, data, 0, data.size());
      }
    }
  }

  void noteGlobals(const llvm::Module &source, Outcome &outcome) const {
    llvm::StringMap<Address> bySymbol;
    for (auto [index, variable] : llvm::enumerate(module.variables))
      if (std::optional<Address> address = warp.addressOf(index))
        bySymbol[variable.name] = *address;
    for (const llvm::GlobalVariable &global : source.globals())
      if (auto place = bySymbol.find(symbolName(global)); place != bySymbol.end())
        outcome.globals[global.getName()] = place->second;
  }

  /// Kept between runs for the sake of its buffers.
  Warp warp{module};
};

} // namespace
} // namespace ptx

std::unique_ptr<Machine> loadPtx(llvm::StringRef code, const Target &) {
  return std::make_unique<ptx::Emulator>(code);
}

} // namespace lanefuzz
