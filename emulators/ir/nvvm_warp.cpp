// NVVM intrinsics that reach across a warp.

#include "emulators/ir/convergence.h"

namespace lanefuzz::ir {
namespace {

using Group = llvm::ArrayRef<Operation>;

/// Each lane's member mask must name just the lanes that are here, and any that were never started.
void checkMembers(Group group, unsigned operand) {
  uint64_t started = llvm::maskTrailingOnes<uint64_t>(group[0].world.lanes);
  for (const Operation &each : group)
    if ((each.number(operand) & started) != maskOf(group))
      stop(Stop::Undetermined, "a member mask does not name the lanes that arrive");
}

enum Shuffle { Up, Down, Butterfly, Index };

/// Operands: the member mask, the value, the lane or distance, and the segment mask and bound.
void shuffle(Group group) {
  checkMembers(group, 0);
  for (const Operation &each : group) {
    int lane = each.lane.id, amount = each.number(2) % 32, segment = each.number(3) >> 8 & 31;
    int first = lane & segment, bound = first | (each.number(3) & 31 & ~segment);
    int sources[] = {lane - amount, lane + amount, lane ^ amount, first | (amount & ~segment)};
    int source = sources[each.variant()];
    bool inRange = each.variant() == Up ? source >= bound : source <= bound;
    each.result()[0] = valueInLane(group, inRange ? source : lane, 1);
    if (each.result().size() == 2)
      each.result()[1] = Datum::of(1, inRange);
  }
}

enum Vote { All, Any, Uniform, Ballot, Count };

void giveVotes(Group group, unsigned operand) {
  uint64_t votes = decided(ballot(group, operand, 32), "a vote").getZExtValue();
  bool all = votes == maskOf(group);
  uint64_t results[] = {all, votes != 0, all || votes == 0, votes,
                        static_cast<uint64_t>(llvm::popcount(votes))};
  for (const Operation &each : group)
    each.give(results[each.variant()]);
}

void vote(Group group) {
  checkMembers(group, 0);
  giveVotes(group, 1);
}

void barrierAndVote(Group group) {
  barrier(group);
  giveVotes(group, 1);
}

void warpBarrier(Group group) {
  checkMembers(group, 0);
  if (group.size() == group[0].world.lanes)
    barrier(group);
}

void matchAny(Group group) {
  checkMembers(group, 0);
  for (const Operation &each : group) {
    uint64_t mask = 0;
    for (const Operation &other : group)
      mask |= uint64_t{other.number(1) == each.number(1)} << other.lane.id;
    each.give(mask);
  }
}

void reduceAcross(Group group) {
  checkMembers(group, 1);
  reduceGroup(group, 0);
}

} // namespace

llvm::ArrayRef<Meaning> nvvmWarpMeanings() {
  static const Meaning table[] = {
      {"llvm.nvvm.barrier.cta.sync.aligned.all", barrier},
      {"llvm.nvvm.barrier.cta.sync.all", barrier},
      {"llvm.nvvm.barrier.cta.red.and.aligned.all", barrierAndVote, All},
      {"llvm.nvvm.barrier.cta.red.or.aligned.all", barrierAndVote, Any},
      {"llvm.nvvm.barrier.cta.red.popc.aligned.all", barrierAndVote, Count},
      {"llvm.nvvm.bar.warp.sync", warpBarrier},
      {"llvm.nvvm.shfl.sync.up.", shuffle, Up},
      {"llvm.nvvm.shfl.sync.down.", shuffle, Down},
      {"llvm.nvvm.shfl.sync.bfly.", shuffle, Butterfly},
      {"llvm.nvvm.shfl.sync.idx.", shuffle, Index},
      {"llvm.nvvm.vote.all.sync", vote, All},
      {"llvm.nvvm.vote.any.sync", vote, Any},
      {"llvm.nvvm.vote.uni.sync", vote, Uniform},
      {"llvm.nvvm.vote.ballot.sync", vote, Ballot},
      {"llvm.nvvm.match.any.sync.", matchAny},
      {"llvm.nvvm.redux.sync.", reduceAcross},
  };
  return table;
}

} // namespace lanefuzz::ir
