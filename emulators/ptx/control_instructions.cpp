#include "emulators/ptx/warp.h"

namespace lanefuzz::ptx {
namespace {

void branch(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  for (unsigned lane : LanesIn(lanes))
    warp.jump(lane, instruction.operand(0));
}

void branchByIndex(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  for (unsigned lane : LanesIn(lanes)) {
    uint64_t index = warp.readSteering(lane, instruction.operand(0), 32, "a branch");
    if (index + 1 >= instruction.operands.size())
      fault("brx.idx is given an index past its table");
    warp.jump(lane, instruction.operands[index + 1]);
  }
}

/// Copies the parameters of one frame to those of another.
void pass(Data &stack, const Frame &to, llvm::ArrayRef<Operand> targets, const Frame &from,
          llvm::ArrayRef<Operand> sources) {
  for (auto [target, source] : llvm::zip(targets, sources)) {
    if (target.kind != Operand::Kind::FrameVariable || source.kind != target.kind)
      unmodelled("a call that passes registers");
    stack.copy(to.stackOffset + target.index, stack, from.stackOffset + source.index,
               std::min(target.size, source.size));
  }
}

void call(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  const Operand &target = instruction.operand(instruction.firstListLength);
  auto arguments = llvm::ArrayRef(instruction.operands).drop_front(instruction.firstListLength + 1);
  if (!arguments.empty() && arguments.back().kind == Operand::Kind::Sink)
    arguments = arguments.drop_back(); // The prototype of an indirect call.
  for (unsigned lane : LanesIn(lanes)) {
    const Function *callee = warp.functionAt(warp.readSteering(lane, target, 64, "a call"));
    if (!callee)
      fault("call goes to an address that is no function's");
    warp.enter(lane, *callee);
    Lane &state = warp.lane(lane);
    pass(state.stack, state.frame, callee->parameters, state.callers.back(), arguments);
  }
}

void returnToCaller(Warp &warp, const Instruction &, LaneMask lanes) {
  for (unsigned lane : LanesIn(lanes)) {
    Lane &state = warp.lane(lane);
    if (!state.callers.empty()) {
      const Instruction &call = warp.instructionBefore(state.frame.next);
      pass(state.stack, state.callers.back(),
           llvm::ArrayRef(call.operands).take_front(call.firstListLength), state.frame,
           state.frame.function->results);
    }
    warp.leave(lane);
  }
}

void exit(Warp &warp, const Instruction &, LaneMask lanes) {
  for (unsigned lane : LanesIn(lanes))
    warp.end(lane);
}

void trap(Warp &, const Instruction &, LaneMask) { fault("it traps"); }

constexpr Definition rows[] = {
    action("bra", branch), action("brx.idx", branchByIndex),
    action("call", call),  action("ret", returnToCaller),
    action("exit", exit),  action("trap", trap),
};

} // namespace

llvm::ArrayRef<Definition> controlInstructions() { return rows; }

} // namespace lanefuzz::ptx
