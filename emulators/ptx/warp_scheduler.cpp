#include "emulators/ptx/elementwise.h"
#include "emulators/ptx/warp.h"

namespace lanefuzz::ptx {

void Warp::run(uint64_t stepLimit) {
  while (living) {
    LaneMask group = pickLanes();
    if (!group)
      fault("lanes wait for each other forever at " + current(*LanesIn(waiting)).mnemonic);
    runTogether(group, stepLimit);
    releaseWaitingLanes();
  }
}

LaneMask Warp::pickLanes() const {
  LaneMask group = 0;
  uint64_t least = ~uint64_t{0};
  for (unsigned index : LanesIn(living & ~waiting)) {
    uint64_t progress = llvm::Make_64(~uint32_t(lanes[index].callers.size()), lanes[index].next);
    if (progress < least)
      group = 0;
    if (progress <= least) {
      least = progress;
      group |= 1U << index;
    }
  }
  return group;
}

void Warp::runTogether(LaneMask group, uint64_t stepLimit) {
  uint32_t first = lanes[*LanesIn(group)].next;
  uint32_t meeting = ~0U;
  for (unsigned index : LanesIn(living & ~waiting))
    if (lanes[index].next > first)
      meeting = std::min(meeting, lanes[index].next);

  uint32_t next = first;
  for (redirected = false; !redirected && next != meeting;) {
    const Instruction &instruction = module.instructions[next++];
    for (unsigned index : LanesIn(group))
      lanes[index].next = next;
    LaneMask active = passingGuard(instruction, group);
    if (!active)
      continue;
    const Definition *definition = instruction.definition;
    if (!definition)
      unmodelled(instruction.mnemonic);
    if (definition->members) {
      waiting |= active;
      break;
    }
    (definition->execute ? definition->execute : executeElementwise)(*this, instruction, active);
  }
  for (unsigned index : LanesIn(group)) {
    lanes[index].steps += next - first;
    if (lanes[index].steps > stepLimit)
      throw Stop{Outcome::Status::OutOfSteps};
  }
}

LaneMask Warp::passingGuard(const Instruction &instruction, LaneMask group) {
  if (instruction.guard)
    for (unsigned index : LanesIn(group))
      if (!readSteering(index, *instruction.guard, 1, "a branch"))
        group &= ~(1U << index);
  return group;
}

void Warp::releaseWaitingLanes() {
  for (unsigned leader : LanesIn(waiting)) {
    if (!(waiting >> leader & 1))
      continue;
    const Instruction &instruction = current(leader);
    auto membersFor = [&](unsigned index) {
      return current(index).definition->members(*this, current(index), index) & living;
    };
    LaneMask members = membersFor(leader);
    if (!(members >> leader & 1))
      fault("a lane is not in its own mask at " + instruction.mnemonic);
    bool ready = !(members & ~waiting);
    for (unsigned index : LanesIn(members))
      ready = ready && current(index).definition->execute == instruction.definition->execute &&
              current(index).operation->compute == instruction.operation->compute &&
              membersFor(index) == members;
    if (ready) {
      waiting &= ~members;
      instruction.definition->execute(*this, instruction, members);
    }
  }
}

} // namespace lanefuzz::ptx
