// Lanes that read from each other. A launch may have any number of lanes, so each reads only from
// one whose id is no higher than its own.
#include "fuzzers/programs/flags.h"
#include "fuzzers/programs/operations.h"

#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;
namespace Intrinsic = llvm::Intrinsic;

bool together(Writer &w) { return w.converged && w.depth == 0; }

Value *allLanes(Writer &w) { return w.ir.getInt32(~0U); }

/// A lane among the same 32.
Value *lowerLane(Writer &w) {
  return w.guard(w.ir.CreateAnd(w.laneId(), w.ir.getInt32(~uint32_t(w.random.between(1, 31)))));
}

Value *broadcast(Writer &w) {
  if (!together(w) || !w.program.amdgpu())
    return nullptr;
  Value *value = w.anyValue();
  Type *type = value->getType();
  // The types that AMDGPUUsage promises.
  if (!llvm::is_contained({16U, 32U, 64U}, type->getScalarSizeInBits()) ||
      type->getPrimitiveSizeInBits() > 256 ||
      (type->isVectorTy() && (type->getPrimitiveSizeInBits() % 32 != 0 ||
                              type->getPrimitiveSizeInBits() == type->getScalarSizeInBits())))
    value = w.variable(type = w.ir.getInt32Ty());
  if (w.random.oneIn(2))
    return w.ir.CreateIntrinsic(Intrinsic::amdgcn_readfirstlane, {type}, {value});
  return w.ir.CreateIntrinsic(Intrinsic::amdgcn_readlane, {type}, {value, w.ir.getInt32(0)});
}

Value *shuffle(Writer &w) {
  if (!together(w))
    return nullptr;
  Value *word = w.variable(w.ir.getInt32Ty());
  if (w.program.amdgpu())
    return w.ir.CreateIntrinsic(Intrinsic::amdgcn_ds_bpermute,
                                {w.guard(w.ir.CreateShl(lowerLane(w), 2)), word});
  if (w.random.oneIn(2))
    return w.ir.CreateIntrinsic(Intrinsic::nvvm_shfl_sync_idx_i32,
                                {allLanes(w), word, lowerLane(w), w.ir.getInt32(31)});
  return w.ir.CreateIntrinsic(
      Intrinsic::nvvm_shfl_sync_up_i32,
      {allLanes(w), word, w.ir.getInt32(w.random.between(1, 4)), w.ir.getInt32(0)});
}

/// AMDGPU folds such a move into the instruction that uses it.
Value *shiftRow(Writer &w) {
  if (!together(w) || !w.program.amdgpu())
    return nullptr;
  constexpr unsigned rowShiftRight = 0x110;
  Type *type = w.ir.getIntNTy(w.random.pick({32, 32, 32, 64}));
  auto enabled = [&] { return w.ir.getInt32(w.random.oneIn(4) ? w.random.below(16) : 15); };
  Value *moved = w.ir.CreateIntrinsic(Intrinsic::amdgcn_update_dpp, {type},
                                      {w.operand(type), w.variable(type),
                                       w.ir.getInt32(rowShiftRight + w.random.between(1, 3)),
                                       enabled(), enabled(), w.ir.getInt1(w.random.oneIn(2))});
  return w.random.oneIn(4) ? moved : w.mix(moved, w.variable(type));
}

Value *vote(Writer &w) {
  if (!together(w))
    return nullptr;
  if (w.program.amdgpu())
    return w.ir.CreateIntrinsic(Intrinsic::amdgcn_ballot,
                                {w.ir.getIntNTy(waveSize(w.program.gpu, w.program.flags))},
                                {w.condition()});
  auto id = w.random.pick({Intrinsic::nvvm_vote_ballot_sync, Intrinsic::nvvm_vote_any_sync,
                           Intrinsic::nvvm_vote_all_sync});
  return w.ir.CreateIntrinsic(id, {allLanes(w), w.condition()});
}

void barrier(Writer &w) {
  if (!w.program.amdgpu()) {
    // The work-group's barrier has no name that llc 19 to 22 share.
    w.ir.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {allLanes(w)});
    return;
  }
  llvm::SyncScope::ID scope = w.program.context.getOrInsertSyncScopeID("workgroup");
  w.ir.CreateFence(llvm::AtomicOrdering::Release, scope);
  w.ir.CreateIntrinsic(Intrinsic::amdgcn_s_barrier, {});
  w.ir.CreateFence(llvm::AtomicOrdering::Acquire, scope);
}

Value *exchangeInSharedMemory(Writer &w) {
  if (!together(w) || !w.inKernel())
    return nullptr;
  Value *value = w.anyValue();
  Type *type = value->getType();
  if (w.program.bytes(type) > 32)
    return nullptr;
  Type *array = llvm::ArrayType::get(type, maxLanes);
  auto *shared = new llvm::GlobalVariable(
      w.program.module, array, false, llvm::GlobalValue::InternalLinkage,
      llvm::PoisonValue::get(array), "shared", nullptr, llvm::GlobalValue::NotThreadLocal, Shared);
  shared->setAlignment(w.program.layout.getABITypeAlign(type));
  w.ir.CreateStore(value, w.ir.CreateInBoundsGEP(type, shared, w.laneId(), "at"));
  barrier(w);
  return w.ir.CreateLoad(type, w.ir.CreateInBoundsGEP(type, shared, lowerLane(w), "at"));
}

constexpr Operation table[] = {
    {broadcast, 14, CrossLane},
    {shuffle, 10, CrossLane},
    {shiftRow, 12, CrossLane},
    {vote, 10, CrossLane},
    {exchangeInSharedMemory, 24, CrossLane},
};

} // namespace

Operations crossLaneOperations() { return table; }

} // namespace lanefuzz::programs
