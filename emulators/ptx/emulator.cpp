#include "emulators/ptx/abi.h"
#include "emulators/ptx/module_machine.h"
#include "emulators/ptx/warp.h"

#include <llvm/IR/Module.h>

namespace lanefuzz {
namespace ptx {
namespace {

class Emulator : public ModuleMachine {
public:
  using ModuleMachine::ModuleMachine;

private:
  void runInto(const Launch &launch, const Function &function, Outcome &outcome) override {
    warp.start(function, launch.lanes, outcome.memory);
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
