#include "emulators/ir/convergence.h"

#include "emulators/ir/promises.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>

namespace lanefuzz::ir {
namespace {

/// Whether every path through the function passes the block exactly once, so that lanes that parted
/// before it must meet there.
bool isPassedOnce(const llvm::BasicBlock *block) {
  for (const llvm::BasicBlock *next : llvm::successors(block))
    if (llvm::is_contained(llvm::depth_first(next), block))
      return false;
  llvm::df_iterator_default_set<const llvm::BasicBlock *> seen;
  seen.insert(block);
  return llvm::all_of(llvm::depth_first_ext(&block->getParent()->getEntryBlock(), seen),
                      [](const llvm::BasicBlock *before) { return !llvm::succ_empty(before); });
}

/// Where a lane is: its place in each call, outermost first.
llvm::SmallVector<std::pair<unsigned, const Routine *>, 2> placeOf(const Lane &lane) {
  llvm::SmallVector<std::pair<unsigned, const Routine *>, 2> place;
  for (const Frame &frame : lane.frames)
    place.emplace_back(frame.next, frame.routine);
  return place;
}

} // namespace

Operation nextOperation(World &world, Lane &lane) {
  const Frame &frame = lane.frames.back();
  return {world, lane, frame.routine->steps[frame.next], lane.registers.data() + frame.base};
}

bool Convergence::release(World &world, llvm::MutableArrayRef<Lane> lanes) {
  // The lanes that are furthest behind go first, as the others may be waiting for them.
  const Lane *first = nullptr;
  for (const Lane &lane : lanes)
    if (!lane.frames.empty() && (!first || placeOf(lane) < placeOf(*first)))
      first = &lane;
  if (!first)
    return false;
  std::vector<Operation> group;
  for (Lane &lane : lanes)
    if (placeOf(lane) == placeOf(*first))
      group.push_back(nextOperation(world, lane));

  const Step &step = group[0].step;
  bool neverParted =
      llvm::all_of(group, [&](const Operation &each) { return each.lane.path == first->path; });
  bool allHere = group.size() == lanes.size();
  auto mustMeet = [&] {
    return llvm::all_of(first->frames, [](const Frame &frame) {
      return isPassedOnce(frame.routine->steps[frame.next].instruction().getParent());
    });
  };
  // A lane that comes later might as well have come with the last group.
  uint64_t &last = lastGroup.try_emplace(&step, ~uint64_t{0}).first->second;
  if ((maskOf(group) & ~last) ||
      !(neverParted || (allHere && (step.meaning->together == barrier || mustMeet()))))
    stop(Stop::Race, "it is open which lanes run a convergent operation together");
  last = maskOf(group);

  step.meaning->together(group);
  for (const Operation &each : group) {
    if (step.promises)
      keepMetadata(each);
    each.lane.path = first->path;
    ++each.lane.frames.back().next;
  }
  return true;
}

uint64_t maskOf(llvm::ArrayRef<Operation> group) {
  uint64_t mask = 0;
  for (const Operation &each : group)
    mask |= uint64_t{1} << each.lane.id;
  return mask;
}

Datum valueInLane(llvm::ArrayRef<Operation> group, uint64_t lane, unsigned operand,
                  unsigned element) {
  const Operation *found =
      llvm::partition_point(group, [&](const Operation &each) { return each.lane.id < lane; });
  if (found == group.end() || found->lane.id != lane)
    return Datum::poisoned(group[0][operand][element].width());
  return group[0].world.heap.visible((*found)[operand][element]);
}

Datum ballot(llvm::ArrayRef<Operation> group, unsigned operand, unsigned width) {
  Datum result = Datum::of(width, 0);
  for (const Operation &each : group) {
    const Datum &condition = each[operand][0];
    if (condition.undef)
      stop(Stop::Undetermined, "a vote is poison or undef");
    result.bits.setBitVal(each.lane.id, condition.bits.isOne());
    result.loose.setBitVal(each.lane.id, !condition.exact());
  }
  return result;
}

void reduceGroup(llvm::ArrayRef<Operation> group, unsigned operand) {
  llvm::StringRef name = group[0].intrinsicName(), word = name.rsplit('.').second;
  std::string meaning = word == "min" || word == "max"     ? "llvm.s" + word.str()
                        : word == "umin" || word == "umax" ? "llvm." + word.str()
                                                           : word.str();
  llvm::Type *type = group[0].step.result.type;
  if (!type->isIntegerTy() || word == "sub" || !findMeaning(meaning))
    stop(Stop::Unsupported, name);
  Datum total = group[0][operand][0];
  for (const Operation &each : group.drop_front())
    total = combine(each, meaning, type, {&total, each[operand].data()});
  for (const Operation &each : group)
    each.result()[0] = total;
}

void barrier(llvm::ArrayRef<Operation> group) {
  if (group.size() != group[0].world.lanes)
    stop(Stop::Race, "not all lanes reach a barrier");
  group[0].world.heap.passBarrier();
}

} // namespace lanefuzz::ir
