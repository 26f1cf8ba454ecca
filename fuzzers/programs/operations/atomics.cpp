#include "fuzzers/programs/flags.h"
#include "fuzzers/programs/operations.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;
using enum llvm::AtomicOrdering;
using Rmw = llvm::AtomicRMWInst;

/// `shared`: it must order all lanes of the work-group.
llvm::SyncScope::ID scope(Writer &w, bool shared = false) {
  const char *name =
      w.program.amdgpu()
          ? w.random.pick({"", "", "agent", "agent", "workgroup", "one-as", "agent-one-as",
                           "workgroup-one-as", shared ? "" : "wavefront"})
          : w.random.pick({"", "", "", "device", "block",
                           w.program.gpu.generation >= 90 ? "cluster" : "block"});
  // NVPTX refuses to order a single thread.
  bool single = w.program.amdgpu() && !shared && w.random.oneIn(12);
  return w.program.context.getOrInsertSyncScopeID(single ? "singlethread" : name);
}

llvm::AtomicOrdering ordering(Writer &w) {
  return w.random.pick(
      {Monotonic, Monotonic, Acquire, Release, AcquireRelease, SequentiallyConsistent});
}

Type *integerType(Writer &w) {
  // PTX 8.3 has them too, but not at system scope.
  bool has128 = !w.program.amdgpu() && w.program.gpu.generation >= 90 && w.has(WideIntegers) &&
                ptxVersion(w.program.gpu, w.program.flags) >= 84;
  return w.ir.getIntNTy(w.random.pick({8, 16, 32, 32, 32, 64, has128 ? 128 : 64}));
}

Type *floatType(Writer &w) {
  Type *type = w.program.floatType();
  unsigned most = 64 / type->getPrimitiveSizeInBits();
  if (!w.has(Vectors) || most == 1 || !w.random.oneIn(3))
    return type;
  return llvm::FixedVectorType::get(type, w.random.pick({2U, 2U, most}));
}

Type *anyType(Writer &w) {
  return w.has(Floats) && w.random.oneIn(3) ? w.program.floatType() : integerType(w);
}

/// A place of the lane's own, so that any operation has one result.
Address own(Writer &w, Type *type) {
  uint64_t size = w.program.bytes(type);
  Region region = *w.region(size, true);
  // Front ends seldom put an atomic on a parameter's copy, and it would spoil many NVPTX programs.
  if (region.isCopy && !w.random.oneIn(8))
    region = w.stackRegion(size);
  return w.address(region, size, llvm::Align(size));
}

Value *allowHardwareAtomics(Writer &w, Rmw *atomic) {
  for (const char *promise : {"amdgpu.no.fine.grained.memory", "amdgpu.no.remote.memory"})
    if (w.program.amdgpu() && w.random.oneIn(2))
      atomic->setMetadata(promise, llvm::MDNode::get(w.program.context, {}));
  return atomic;
}

Value *readModifyWrite(Writer &w) {
  Type *type = w.has(Floats) && w.random.oneIn(2) ? floatType(w) : integerType(w);
  Rmw::BinOp operation =
      isFloat(type)
          ? w.random.pick({Rmw::FAdd, Rmw::FAdd, Rmw::FSub, Rmw::FMin, Rmw::FMax,
                           type->isVectorTy() ? Rmw::FAdd : Rmw::Xchg})
          : w.random.pick({Rmw::Xchg, Rmw::Add, Rmw::Sub, Rmw::And, Rmw::Nand, Rmw::Or, Rmw::Xor,
                           Rmw::Max, Rmw::Min, Rmw::UMax, Rmw::UMin, Rmw::UIncWrap, Rmw::UDecWrap});
  if (w.has(RecentIr) && w.random.oneIn(2))
    operation = isFloat(type) ? w.random.pick({Rmw::FMinimum, Rmw::FMaximum})
                              : w.random.pick({Rmw::USubCond, Rmw::USubSat});
  Address at = own(w, type);
  Rmw *atomic =
      w.ir.CreateAtomicRMW(operation, at.pointer, w.operand(type), at.align, ordering(w), scope(w));
  atomic->setVolatile(w.random.oneIn(12));
  allowHardwareAtomics(w, atomic);
  return w.random.oneIn(4) ? nullptr : atomic;
}

/// All lanes on one word, by an operation whose order does not matter. The old value would.
Value *accumulate(Writer &w) {
  Value *total =
      w.inKernel() ? w.parameter(w.program.pointer(w.random.pick({Flat, Global, Global})), "total")
                   : nullptr;
  if (!total)
    return nullptr;
  auto operation = w.random.pick({Rmw::Add, Rmw::Add, Rmw::Sub, Rmw::And, Rmw::Or, Rmw::Xor,
                                  Rmw::Max, Rmw::Min, Rmw::UMax, Rmw::UMin});
  Rmw *atomic = w.ir.CreateAtomicRMW(
      operation, total, w.operand(w.ir.getIntNTy(w.random.pick({8, 16, 32, 32, 32, 64, 64}))), {},
      ordering(w), scope(w, true));
  atomic->setName(names::partial);
  allowHardwareAtomics(w, atomic);
  return nullptr;
}

Value *compareExchange(Writer &w) {
  Type *type = integerType(w);
  Address at = own(w, type);
  Value *expected = w.operand(type);
  if (w.random.oneIn(2)) // Or it would hardly ever succeed.
    expected = w.ir.CreateSelect(w.condition(), w.ir.CreateAlignedLoad(type, at.pointer, at.align),
                                 expected);
  auto *pair = w.ir.CreateAtomicCmpXchg(
      at.pointer, expected, w.operand(type), at.align, ordering(w),
      w.random.pick({Monotonic, Acquire, SequentiallyConsistent}), scope(w));
  pair->setWeak(w.random.oneIn(4));
  pair->setName(names::partial);
  if (w.random.oneIn(2))
    w.add(w.ir.CreateExtractValue(pair, 1));
  return w.ir.CreateExtractValue(pair, w.random.oneIn(4));
}

Value *load(Writer &w) {
  Type *type = anyType(w);
  Address at = own(w, type);
  llvm::LoadInst *load = w.ir.CreateAlignedLoad(type, at.pointer, at.align, w.random.oneIn(8));
  load->setAtomic(w.random.pick({Unordered, Monotonic, Acquire, SequentiallyConsistent}), scope(w));
  return load;
}

Value *store(Writer &w) {
  Type *type = anyType(w);
  Address at = own(w, type);
  w.ir.CreateAlignedStore(w.operand(type), at.pointer, at.align, w.random.oneIn(8))
      ->setAtomic(w.random.pick({Unordered, Monotonic, Release, SequentiallyConsistent}), scope(w));
  return nullptr;
}

Value *fence(Writer &w) {
  w.ir.CreateFence(w.random.pick({Acquire, Release, AcquireRelease, SequentiallyConsistent}),
                   scope(w));
  return nullptr;
}

constexpr Operation table[] = {
    {readModifyWrite, 36, Atomics},
    {accumulate, 12, Atomics},
    {compareExchange, 14, Atomics},
    {load, 7, Atomics},
    {store, 7, Atomics},
    {fence, 3, Atomics},
};

} // namespace

Operations atomicOperations() { return table; }

} // namespace lanefuzz::programs
