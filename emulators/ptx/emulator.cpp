#include "emulators/ptx/abi.h"
#include "emulators/ptx/module_machine.h"
#include "emulators/ptx/warp.h"

#include <llvm/IR/Module.h>

namespace lanefuzz {
namespace ptx {
namespace {

/// The memory and each lane's result after a run.
struct Run {
  Memory memory;
  std::vector<Data> results;
};

class Emulator : public ModuleMachine {
public:
  using ModuleMachine::ModuleMachine;

private:
  void runInto(const Launch &launch, const Function &function, Outcome &outcome) override {
    try {
      Run run = runOnce(launch, function, {});
      outcome.returned = unpack(launch, run);
      if (mayShowUndefinedBits(outcome)) {
        confirmUndefinedBits(launch, function, run);
        outcome.returned = unpack(launch, run);
      }
      outcome.memory = std::move(run.memory);
      noteGlobals(*launch.function->getParent(), outcome);
    } catch (const Stop &stop) {
      if (stop.status == Outcome::Status::Unmodelled || warp.undefinedUse().empty())
        throw;
      fault(warp.undefinedUse() + " depends on an undefined value");
    }
  }

  bool mayShowUndefinedBits(const Outcome &outcome) const {
    for (const Scalars &returned : outcome.returned)
      if (llvm::any_of(returned, [](const Scalar &scalar) { return !scalar.known.isAllOnes(); }))
        return true;
    return warp.storedUndefined() || !warp.undefinedUse().empty();
  }

  /// Tracking cannot see that undefined bits cancel, as in `(x - 1) & ~x`, nor what a branch on
  /// one changes; and correct code does both. So what counts is which bits change with the noise.
  void confirmUndefinedBits(const Launch &launch, const Function &function, Run &run) {
    Run others[] = {runOnce(launch, function, {.flip = ~uint64_t{0}}),
                    runOnce(launch, function, {.keep = 0})};
    auto agreed = [&](llvm::ArrayRef<uint8_t> bytes, auto bytesOf) {
      std::vector<uint8_t> known(bytes.size(), 0xFF);
      for (const Run &other : others)
        for (auto [mask, byte, otherByte] : llvm::zip(known, bytes, bytesOf(other)))
          mask &= ~(byte ^ otherByte);
      return known;
    };
    for (size_t lane = 0; lane < run.results.size(); ++lane)
      llvm::copy(
          agreed(run.results[lane].bytes,
                 [&](const Run &other) { return llvm::ArrayRef(other.results[lane].bytes); }),
          run.results[lane].known.begin());
    for (size_t index = 0; index < run.memory.segments().size(); ++index) {
      const Segment &segment = run.memory.segments()[index];
      std::vector<uint8_t> bytes = segment.bytes;
      std::vector<uint8_t> known = agreed(bytes, [&](const Run &other) {
        return llvm::ArrayRef(other.memory.segments()[index].bytes);
      });
      for (size_t offset = 0; offset < bytes.size(); offset += segment.size)
        run.memory.write({segment.space, segment.base}, offset / segment.size,
                         llvm::ArrayRef(bytes).slice(offset, segment.size),
                         llvm::ArrayRef(known).slice(offset, segment.size));
    }
  }

  Run runOnce(const Launch &launch, const Function &function, Noise noise) {
    Run run{launch.memory};
    warp.start(function, launch.lanes, run.memory, noise);
    passArguments(launch, function);
    warp.run(launch.stepLimit);
    Operand result = function.results.empty() ? Operand{} : function.results.front();
    for (unsigned lane = 0; lane < launch.lanes; ++lane)
      run.results.emplace_back(result.size)
          .copy(0, warp.lane(lane).stack, result.index, result.size);
    return run;
  }

  static std::vector<Scalars> unpack(const Launch &launch, const Run &run) {
    std::vector<Scalars> returned;
    if (!launch.function->getReturnType()->isVoidTy())
      for (const Data &data : run.results)
        returned.push_back(unpackResult(*launch.function, data));
    return returned;
  }

  /// The first frame is at the very bottom of each stack.
  void passArguments(const Launch &launch, const Function &function) {
    for (auto [argument, parameter] : llvm::zip(launch.function->args(), function.parameters)) {
      Data data;
      for (unsigned lane = 0; lane < launch.lanes; ++lane) {
        if (lane == 0 || !function.isKernel) {
          data = packArgument(argument, launch.arguments[lane][argument.getArgNo()], parameter.size,
                              launch.memory, lane);
          warp.noise().apply(data.bytes, data.known);
        }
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
