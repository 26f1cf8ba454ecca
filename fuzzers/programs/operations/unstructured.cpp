// Control flow that no structured source gives: blocks that jump to each other at random.
#include "fuzzers/programs/blocks.h"
#include "fuzzers/programs/operations.h"

#include <llvm/IR/InlineAsm.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::BasicBlock;
using llvm::PHINode;

/// Every block takes the same state through phis. Its first part is fuel: each block burns one
/// unit, and with none left every branch goes on to the next block.
class Tangle {
public:
  explicit Tangle(Writer &w) : w(w) {}

  void write() {
    llvm::SmallVector<Value *> state{w.ir.getInt32(w.random.between(3, 9))};
    for (unsigned count = w.random.between(1, 2); count; --count)
      state.push_back(w.anyValue());
    BasicBlock *exit = splitHere(w, "untangled");
    for (unsigned count = w.random.between(2, 5); count; --count)
      blocks.push_back(blockBefore(exit, "node"));
    blocks.push_back(exit);
    for (BasicBlock *block : blocks) {
      auto &own = phis[block];
      for (Value *part : state)
        own.push_back(PHINode::Create(part->getType(), 2, "", block->getFirstNonPHIIt()));
      w.guard(own.front());
    }

    const std::vector<Value *> outer = w.pool;
    leave(0, state);
    for (auto [index, block] : llvm::enumerate(llvm::drop_end(blocks))) {
      w.ir.SetInsertPoint(block->getTerminator());
      leave(index + 1, advance(phis[block], outer.size()));
      w.pool = outer;
    }
    w.ir.SetInsertPoint(exit, exit->getFirstNonPHIIt());
    phis[exit].front()->eraseFromParent();
    for (PHINode *phi : llvm::drop_begin(phis[exit]))
      w.add(phi);
  }

private:
  llvm::SmallVector<Value *> advance(llvm::ArrayRef<PHINode *> own, size_t outerCount) {
    llvm::SmallVector<Value *> state{w.guard(w.ir.CreateSub(own.front(), w.ir.getInt32(1)))};
    for (PHINode *phi : own.drop_front())
      w.add(phi);
    w.depth += 2;
    w.write(w.random.below(2));
    w.depth -= 2;
    for (PHINode *phi : own.drop_front())
      state.push_back(w.random.oneIn(3)   ? w.mix(phi, w.operand(phi->getType()))
                      : w.random.oneIn(8) ? w.program.constant(phi->getType())
                                          : static_cast<Value *>(phi));
    for (Value *value : w.unused(outerCount)) {
      auto *same = llvm::find_if(llvm::drop_begin(state),
                                 [&](Value *part) { return part->getType() == value->getType(); });
      if (llvm::is_contained(own, value))
        continue;
      if (same == state.end())
        w.output(value);
      else
        *same = w.mix(*same, value);
    }
    return state;
  }

  /// Without irreducible flow, only the first block is a loop's header and nothing jumps past it.
  BasicBlock *anyTarget(size_t next) {
    if (w.has(Irreducible))
      return w.random.pick(blocks);
    if (next == 0)
      return w.random.pick({blocks.front(), blocks.back()});
    return w.random.oneIn(4) ? blocks.front() : blocks[w.random.between(next, blocks.size() - 1)];
  }

  llvm::Instruction *multiway(size_t next, Value *hasFuel) {
    unsigned count = w.random.between(2, 5);
    Value *key = w.guard(
        w.ir.CreateSelect(hasFuel, w.below(w.ir.getInt32Ty(), count + 1), w.ir.getInt32(0)));
    BasicBlock *otherwise = blocks[next];
    bool covered = w.has(Traps) && w.random.oneIn(2);
    if (covered) {
      otherwise = BasicBlock::Create(w.program.context, "never", &w.function, blocks.back());
      new llvm::UnreachableInst(w.program.context, otherwise);
    }
    auto *choice = llvm::SwitchInst::Create(key, otherwise, count + 1);
    for (unsigned label = covered ? 0 : 1; label <= count; ++label)
      choice->addCase(w.ir.getInt32(label), label ? anyTarget(next) : blocks[next]);
    return choice;
  }

  llvm::Instruction *branch(size_t next, Value *fuel) {
    if (w.random.oneIn(6))
      return llvm::BranchInst::Create(blocks[next]);
    if (w.has(InlineAsm) && w.program.amdgpu() && !w.has(GlobalIsel) && w.random.oneIn(2)) {
      auto *type = llvm::FunctionType::get(w.ir.getVoidTy(), false);
      return llvm::CallBrInst::Create(type, llvm::InlineAsm::get(type, "", "!i", true),
                                      blocks[next], {anyTarget(next)}, {}, "");
    }
    Value *hasFuel = llvm::isa<Constant>(fuel)
                         ? w.ir.getTrue()
                         : w.guard(w.ir.CreateICmpSGT(fuel, w.ir.getInt32(0)));
    if (w.random.oneIn(3))
      return multiway(next, hasFuel);
    BasicBlock *target = anyTarget(next);
    Value *taken = w.condition();
    if (llvm::is_contained(llvm::ArrayRef(blocks).take_front(next), target))
      taken = w.ir.CreateAnd(taken, hasFuel);
    return llvm::BranchInst::Create(target, blocks[next], w.guard(taken));
  }

  void leave(size_t next, llvm::ArrayRef<Value *> state) {
    terminate(w, branch(next, state.front()));
    BasicBlock *from = w.ir.GetInsertBlock();
    for (BasicBlock *to : llvm::successors(from))
      for (auto [phi, part] : llvm::zip(phis.lookup(to), state))
        phi->addIncoming(part, from);
  }

  Writer &w;
  llvm::SmallVector<BasicBlock *> blocks;
  llvm::DenseMap<BasicBlock *, llvm::SmallVector<PHINode *>> phis;
};

Value *tangle(Writer &w) {
  if (w.depth <= 1)
    Tangle(w).write();
  return nullptr;
}

constexpr Operation table[] = {{tangle, 5, ControlFlow}};

} // namespace

Operations unstructuredOperations() { return table; }

} // namespace lanefuzz::programs
