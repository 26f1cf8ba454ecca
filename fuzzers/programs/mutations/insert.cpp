#include "fuzzers/programs/mutations.h"

#include <llvm/IR/IntrinsicInst.h>

namespace lanefuzz::programs {
namespace {

using llvm::Instruction;

/// Writes new code before a free use, and makes that use or the function's output depend on it.
bool insertBeforeUse(const Subject &subject, llvm::function_ref<void(Writer &)> write) {
  llvm::Use *use = subject.freeUse();
  Instruction *before =
      use ? llvm::cast<Instruction>(use->getUser()) : subject.instruction([](Instruction &each) {
        return llvm::isa<llvm::ReturnInst>(each);
      });
  if (!before)
    return false;
  std::unique_ptr<Writer> w = subject.writerAt(*before);
  size_t known = w->pool.size();
  write(*w);
  for (Value *result : w->unused(known)) {
    Type *type = use ? use->get()->getType() : nullptr;
    bool convertible = type && !type->isAggregateType() && !result->getType()->isAggregateType();
    if (type == result->getType())
      use->set(llvm::is_contained(llvm::cast<llvm::User>(result)->operands(), use->get())
                   ? result
                   : w->mix(*use, result));
    else if (convertible && (w->role == Role::Closed || w->random.oneIn(3)))
      use->set(w->mix(*use, w->reinterpret(result, type)));
    else
      w->output(result);
  }
  w->finish();
  return true;
}

/// Copies an expression from another module, with whatever guards it.
class Transplant {
public:
  Transplant(Writer &w, const Freedom &freedom) : w(w), freedom(freedom) {}

  /// Null if it needs something that only the donor has.
  Value *copy(Value *value, unsigned depth) {
    if (llvm::isa<Constant>(value))
      return isData(value->getType()) && !llvm::cast<Constant>(value)->needsRelocation() ? value
                                                                                         : nullptr;
    if (Value *known = copies.lookup(value))
      return known;
    auto *instruction = llvm::dyn_cast<Instruction>(value);
    bool movable = instruction && isMovable(*instruction) && copies.size() < maxValues;
    if (freedom.isFree(*value) && (!movable || depth == 0))
      return copies[value] = w.variable(value->getType());
    return movable ? copyInstruction(*instruction, depth - (depth > 0)) : nullptr;
  }

private:
  static constexpr size_t maxValues = 24;

  bool isMovable(Instruction &instruction) const {
    auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
    return freedom.isOptional(instruction) && !instruction.mayReadFromMemory() &&
           (!call || (callee && callee->isIntrinsic() && !callee->isTargetIntrinsic()));
  }

  Value *copyInstruction(Instruction &original, unsigned depth) {
    // Taken for now, so that a long chain counts toward the limit on the way down.
    copies[&original] = nullptr;
    llvm::SmallVector<Value *> operands;
    for (Value *operand : original.operands()) {
      auto *callee = llvm::dyn_cast<llvm::Function>(operand);
      operands.push_back(
          callee && callee->isIntrinsic()
              ? w.program.module.getOrInsertFunction(callee->getName(), callee->getFunctionType())
                    .getCallee()
              : copy(operand, depth));
      if (!operands.back())
        return nullptr;
    }
    Instruction *clone = original.clone();
    clone->dropUnknownNonDebugMetadata();
    clone->setDebugLoc({});
    for (auto [index, operand] : llvm::enumerate(operands))
      clone->setOperand(index, operand);
    return copies[&original] = w.ir.Insert(clone, original.getName().rtrim("0123456789"));
  }

  Writer &w;
  const Freedom &freedom;
  llvm::DenseMap<Value *, Value *> copies;
};

} // namespace

bool insertOperations(const Subject &subject) {
  return insertBeforeUse(subject, [](Writer &w) { w.write(w.random.between(1, 3)); });
}

bool spliceFromDonor(const Subject &subject) {
  llvm::Module *donor = subject.donor();
  if (!donor || donor->empty())
    return false;
  Freedom freedom(*donor);
  llvm::SmallVector<Instruction *> roots;
  for (llvm::Function &function : *donor)
    for (llvm::BasicBlock &block : function)
      for (Instruction &each : block)
        if (freedom.isFree(each) && freedom.isOptional(each) && !each.mayReadFromMemory())
          roots.push_back(&each);
  return !roots.empty() && insertBeforeUse(subject, [&](Writer &w) {
    w.add(Transplant(w, freedom).copy(w.random.pick(roots), w.random.between(2, 5)));
  });
}

} // namespace lanefuzz::programs
