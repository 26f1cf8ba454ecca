// The inner loop of a matrix kernel, with the hints by which its author steers the scheduler.
#include "fuzzers/programs/amdgpu/support.h"

namespace lanefuzz::programs {
namespace {

/// The kinds of instruction, as `sched.group.barrier` numbers them.
enum Group : unsigned {
  VectorAlu = 0x2,
  Matrix = 0x8,
  MemoryRead = 0x20,
  LdsRead = 0x100,
  LdsWrite = 0x200,
  Transcendental = 0x400
};

struct Multiplier {
  llvm::Function *intrinsic;
  /// The last arguments, which are immediates.
  unsigned modifiers;
};

std::optional<Multiplier> multiplier(Writer &w) {
  const Gpu &gpu = w.program.gpu;
  if (gpu.generation == 9 && !hasGraphics(gpu))
    return Multiplier{amdgcn(w, w.random.pick({"mfma.f32.16x16x16f16", "mfma.f32.32x32x8f16"})), 3};
  if (gpu.generation < 11 || !hasGraphics(gpu) || laneMaskType(w)->isIntegerTy(64))
    return std::nullopt;
  return Multiplier{amdgcn(w, "wmma.f32.16x16x16.f16",
                           {several(w.ir.getFloatTy(), 8),
                            several(w.ir.getHalfTy(), gpu.generation == 11 ? 16 : 8)}),
                    0};
}

void addHints(Writer &w, unsigned steps) {
  if (w.program.gpu.generation == 9 && w.random.oneIn(2)) {
    w.ir.CreateCall(amdgcn(w, "iglp.opt"), {w.ir.getInt32(w.random.below(4))});
    return;
  }
  for (unsigned count = w.random.between(2, 2 * steps); count; --count)
    w.ir.CreateCall(amdgcn(w, "sched.group.barrier"),
                    {w.ir.getInt32(w.random.pick({Matrix, Matrix, LdsRead, LdsWrite, MemoryRead,
                                                  VectorAlu, Transcendental})),
                     w.ir.getInt32(w.random.between(1, 3)), w.ir.getInt32(w.random.oneIn(6))});
}

/// Loads tiles, multiplies them and writes on; as in attention, a power of one product may be a
/// factor of the next.
Value *matrixPipeline(Writer &w) {
  std::optional<Multiplier> multiply = w.converged && w.depth == 0 ? multiplier(w) : std::nullopt;
  if (!multiply || w.has(Feature::Shaders))
    return nullptr;
  Type *tile = multiply->intrinsic->getArg(0)->getType();
  auto rowOf = [&](unsigned space) -> Value * {
    Value *base = w.uniform(w.program.pointer(space));
    return llvm::isa<Constant>(base) ? nullptr : w.ir.CreateGEP(tile, base, w.laneId(), "at");
  };
  Value *lds = rowOf(Shared), *memory = rowOf(Global);
  if (!lds || !memory)
    return nullptr;
  unsigned rows = 0;
  auto next = [&](Value *row) {
    return w.ir.CreateConstGEP1_32(tile, row, maxLanes * rows++, "at");
  };
  unsigned steps = w.random.between(2, 5);
  bool attention = w.random.oneIn(2);
  Value *sum = w.operand(multiply->intrinsic->getReturnType());
  Value *factor = w.ir.CreateLoad(tile, next(lds));
  addHints(w, steps);
  for (unsigned step = 0; step < steps; ++step) {
    llvm::SmallVector<Value *> arguments{factor, w.ir.CreateLoad(tile, next(lds)), sum};
    arguments.append(multiply->modifiers, w.ir.getInt32(0));
    sum = w.ir.CreateCall(multiply->intrinsic, arguments);
    if (w.random.oneIn(2)) {
      Value *loaded = w.ir.CreateLoad(tile, next(memory));
      w.ir.CreateStore(w.random.oneIn(2) ? w.ir.CreateVectorReverse(loaded) : loaded, next(lds));
    }
    for (unsigned index = 0; attention && step % 2 == 0 && index < 4; ++index) {
      Value *scaled = w.ir.CreateFMA(w.ir.CreateExtractElement(sum, index),
                                     llvm::ConstantFP::get(w.ir.getFloatTy(), 1.5),
                                     llvm::ConstantFP::get(w.ir.getFloatTy(), -2));
      Value *power = w.ir.CreateCall(amdgcn(w, "exp2", {scaled->getType()}), {scaled});
      factor = w.ir.CreateInsertElement(factor, w.ir.CreateFPTrunc(power, w.ir.getHalfTy()), index);
    }
  }
  return sum;
}

constexpr Operation table[] = {{matrixPipeline, 5, Feature::HardwareIntrinsics}};

} // namespace

Operations pipelineOperations() { return table; }

} // namespace lanefuzz::programs
