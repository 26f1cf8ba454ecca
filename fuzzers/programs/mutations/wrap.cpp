#include "fuzzers/programs/blocks.h"
#include "fuzzers/programs/mutations.h"

namespace lanefuzz::programs {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;
using Span = llvm::SmallVector<Instruction *>;

/// Allocas outside the entry block would become dynamic ones.
bool canSplitBefore(Instruction &instruction) {
  return !llvm::isa<llvm::PHINode>(instruction) &&
         std::none_of(instruction.getIterator(), instruction.getParent()->end(),
                      llvm::IsaPred<llvm::AllocaInst>);
}

bool usedOutside(Instruction *instruction, const Span &span) {
  return llvm::any_of(instruction->users(),
                      [&](llvm::User *user) { return !llvm::is_contained(span, user); });
}

/// A few instructions in a row that may be skipped or repeated, and whose results may be anything.
Span drawSpan(const Subject &subject) {
  const Freedom &freedom = subject.freedom;
  Span span;
  Instruction *next =
      subject.instruction([&](Instruction &each) { return freedom.isOptional(each); });
  if (!subject.program.has(Feature::ControlFlow) || !next || !canSplitBefore(*next))
    return span;
  for (unsigned count = subject.program.random.between(1, 6); count && freedom.isOptional(*next);
       --count) {
    span.push_back(next);
    next = next->getNextNode();
  }
  auto escapesPinned = [&](Instruction *each) {
    return !freedom.isFree(*each) && usedOutside(each, span);
  };
  while (llvm::any_of(span, escapesPinned))
    span.pop_back();
  return span;
}

} // namespace

bool splitBlock(const Subject &subject) {
  Instruction *at = subject.instruction([](Instruction &each) { return !each.isTerminator(); });
  if (!at || !subject.program.has(Feature::ControlFlow) || !canSplitBefore(*at))
    return false;
  at->getParent()->splitBasicBlock(at, "next");
  return true;
}

bool wrapInBranch(const Subject &subject) {
  Span span = drawSpan(subject);
  if (span.empty())
    return false;
  std::unique_ptr<Writer> w = subject.writerAt(*span.front());
  Value *condition = w->guard(w->condition());
  llvm::SmallVector<std::pair<Instruction *, Value *>> results;
  for (Instruction *each : span)
    if (usedOutside(each, span))
      results.emplace_back(each, w->operand(each->getType()));
  BasicBlock *head = w->ir.GetInsertBlock();
  BasicBlock *arm = splitHere(*w, "then");
  BasicBlock *join = arm->splitBasicBlock(span.back()->getNextNode(), "join");
  terminate(*w, llvm::BranchInst::Create(arm, join, condition));
  for (auto [result, otherwise] : results) {
    auto *phi = llvm::PHINode::Create(result->getType(), 2, "", join->begin());
    result->replaceUsesWithIf(
        phi, [&](llvm::Use &use) { return !llvm::is_contained(span, use.getUser()); });
    phi->addIncoming(result, arm);
    phi->addIncoming(otherwise, head);
  }
  w->finish();
  return true;
}

bool wrapInLoop(const Subject &subject) {
  Span span = drawSpan(subject);
  // One operand from outside becomes, from the second round on, a result of the round before.
  for (Instruction *user : span)
    for (llvm::Use &use : user->operands()) {
      if (!subject.freedom.isFree(use) || llvm::is_contained(span, use.get()))
        continue;
      auto result = llvm::find_if(llvm::reverse(span), [&](Instruction *each) {
        return each->getType() == use->getType() && !isPartial(*each);
      });
      if (result == span.rend())
        continue;
      std::unique_ptr<Writer> w = subject.writerAt(*span.front());
      if (w->depth >= maxDepth)
        return false;
      Loop loop = beginLoop(*w, {use.get()}, /*uniform=*/false);
      use.set(loop.carried[0]);
      w->ir.SetInsertPoint(span.back()->getNextNode());
      llvm::cast<Instruction>(endLoop(*w, loop, {*result})[0])->eraseFromParent();
      w->finish();
      return true;
    }
  return false;
}

} // namespace lanefuzz::programs
