#include "core/error.h"
#include "passes/plants/plant.h"
#include "passes/probes.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {

using Strike = bool(llvm::MachineFunction &);
Strike eraseCopy, zeroHalfImmediate, zeroExtendImmediate, clobberHalf, swapPhiSubregister;

namespace {

constexpr Plant plants[] = {
    {"erased-copy", "nvptx-isel", eraseCopy},
    {"imm16-zeroed", "si-fold-operands", zeroHalfImmediate},
    {"imm-zero-extended", "si-fold-operands", zeroExtendImmediate},
    {"half-clobber", "postrapseudos", clobberHalf},
    {"phi-wrong-subreg", "si-fold-operands", swapPhiSubregister},
};

} // namespace

llvm::ArrayRef<llvm::StringRef> plantNames() {
  static const auto names = llvm::to_vector(llvm::map_range(plants, std::mem_fn(&Plant::name)));
  return names;
}

const Plant &findPlant(llvm::StringRef name) {
  for (const Plant &plant : plants)
    if (plant.name == name)
      return plant;
  throw Error("unknown plant '" + name + "': give one of " + llvm::join(plantNames(), ", "));
}

} // namespace lanefuzz
