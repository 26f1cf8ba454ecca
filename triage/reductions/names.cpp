#include "triage/reductions/reductions.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IntrinsicInst.h>

namespace lanefuzz {

using namespace llvm;

namespace {

/// Gives `add`, `add1`, `add2`, ... in the order of asking.
void nameInOrder(ArrayRef<std::pair<Value *, StringRef>> stems) {
  for (auto [value, stem] : stems)
    value->setName("");
  StringMap<unsigned> used;
  for (auto [value, stem] : stems) {
    unsigned count = used[stem]++;
    value->setName(count == 0 ? Twine(stem) : stem + Twine(count));
  }
}

StringRef stemOf(const Instruction &instruction) {
  if (auto *call = dyn_cast<IntrinsicInst>(&instruction); call && call->getIntrinsicID()) {
    auto [family, rest] =
        Intrinsic::getBaseName(call->getIntrinsicID()).split('.').second.split('.');
    return (rest.empty() ? family : rest.split('.').first).rtrim("0123456789");
  }
  return StringSwitch<StringRef>(instruction.getOpcodeName())
      .Case("getelementptr", "gep")
      .Cases({"extractelement", "extractvalue"}, "elt")
      .Cases({"insertelement", "insertvalue"}, "ins")
      .Case("shufflevector", "shuffle")
      .Cases({"bitcast", "addrspacecast"}, "cast")
      .Cases({"icmp", "fcmp"}, "cmp")
      .Default(instruction.getOpcodeName());
}

} // namespace

void nameValues(Module &module) {
  constexpr StringRef letters = "abcdefgh";
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    std::vector<std::pair<Value *, StringRef>> stems;
    size_t numbers = 0;
    for (Argument &argument : function.args()) {
      Type *type = argument.getType();
      stems.emplace_back(&argument, type->isPointerTy()    ? "ptr"
                                    : type->isIntegerTy(1) ? "cond"
                                                           : letters.substr(numbers++ % 8, 1));
    }
    for (BasicBlock &block : function) {
      bool isExit = isa<ReturnInst>(block.getTerminator());
      stems.emplace_back(&block, block.isEntryBlock() ? "entry" : isExit ? "exit" : "bb");
      for (Instruction &instruction : block)
        if (!instruction.getType()->isVoidTy())
          stems.emplace_back(&instruction, stemOf(instruction));
    }
    nameInOrder(stems);
  }
}

void nameGlobals(Edit &edit) {
  if (!edit.take())
    return;
  std::vector<std::pair<Value *, StringRef>> stems;
  for (GlobalValue &global : edit.module.global_values()) {
    if (global.getName().starts_with("llvm."))
      continue;
    stems.emplace_back(&global, !isa<Function>(global) ? "data"
                                : global.use_empty()   ? "test"
                                                       : "callee");
  }
  nameInOrder(stems);
}

} // namespace lanefuzz
