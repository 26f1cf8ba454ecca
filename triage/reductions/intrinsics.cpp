#include "triage/reductions/intrinsics.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace lanefuzz {

using namespace llvm;

namespace {

// Names are prefixes of what follows `llvm.amdgcn.`.

struct ScalarOperands {
  StringRef name;
  unsigned first, last;
};

constexpr ScalarOperands scalarOperands[] = {
    {"cs.chain", 0, 2},       {"exp.row", 7, 7},         {"init.exec.from.input", 0, 0},
    {"inverse.ballot", 0, 0}, {"lds.direct.load", 0, 0}, {"s.bitreplicate", 0, 0},
    {"s.buffer.", 0, 1},      {"s.prefetch.data", 0, 1}, {"s.quadmask", 0, 0},
    {"s.sendmsg", 1, 1},      {"s.setreg", 1, 1},        {"s.sleep.var", 0, 0},
    {"s.wqm", 0, 0},
};

constexpr StringRef tiedToConvention[] = {
    "cs.chain", "exp.",       "init.exec", "init.whole.wave",     "interp.", "kernarg.",
    "kill",     "lds.direct", "lds.param", "live.mask",           "pops.",   "ps.live",
    "softwqm",  "strict.wqm", "wqm.",      "implicit.buffer.ptr",
};

constexpr StringRef movingAnyType[] = {
    "readfirstlane",
    "readlane",
    "writelane",
    "permlane16.",
    "permlanex16.",
    "permlane64.",
    "update.dpp",
    "set.inactive",
    "strict.w",
    "raw.buffer.load.",
    "raw.buffer.store.",
    "raw.ptr.buffer.load.",
    "raw.ptr.buffer.store.",
    "struct.buffer.load.",
    "struct.buffer.store.",
    "struct.ptr.buffer.load.",
    "struct.ptr.buffer.store.",
};

bool isNamed(const Function *function, ArrayRef<StringRef> prefixes) {
  StringRef name = function ? function->getName() : "";
  return name.consume_front("llvm.amdgcn.") &&
         any_of(prefixes, [&](StringRef prefix) { return name.starts_with(prefix); });
}

/// Whether inline assembly takes its `index`th argument in scalar registers.
bool takesScalar(const InlineAsm &assembly, unsigned index) {
  InlineAsm::ConstraintInfoVector constraints = assembly.ParseConstraints();
  for (const InlineAsm::ConstraintInfo &constraint : constraints) {
    if (!constraint.hasArg() || index-- != 0 || constraint.Codes.empty())
      continue;
    StringRef code = constraint.Codes.front();
    if (unsigned tiedTo = 0; !code.getAsInteger(10, tiedTo) && !constraints[tiedTo].Codes.empty())
      code = constraints[tiedTo].Codes.front();
    return code == "s" || code.starts_with("{s");
  }
  return false;
}

} // namespace

bool mustBeUniform(const Use &operand) {
  auto *call = dyn_cast<CallBase>(operand.getUser());
  if (!call || !call->isArgOperand(&operand))
    return false;
  unsigned index = operand.getOperandNo();
  if (auto *assembly = dyn_cast<InlineAsm>(call->getCalledOperand()))
    return takesScalar(*assembly, index);
  return call->paramHasAttr(index, Attribute::InReg) ||
         any_of(scalarOperands, [&](const ScalarOperands &row) {
           return index >= row.first && index <= row.last &&
                  isNamed(call->getCalledFunction(), row.name);
         });
}

bool needsItsConvention(const Function &function) {
  return any_of(instructions(function), [](const Instruction &instruction) {
    auto *call = dyn_cast<IntrinsicInst>(&instruction);
    return call && isNamed(call->getCalledFunction(), tiedToConvention);
  });
}

bool surelyExistsFor(const Function &intrinsic, ArrayRef<Type *> overloads) {
  auto isPlain = [](Type *type) {
    return is_contained({32U, 64U, 128U}, type->getPrimitiveSizeInBits().getKnownMinValue()) &&
           is_contained({16U, 32U, 64U}, type->getScalarSizeInBits());
  };
  return !intrinsic.isTargetIntrinsic() ||
         (isNamed(&intrinsic, movingAnyType) && all_of(overloads, isPlain));
}

bool constrainsConstants(const Instruction &instruction) {
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return call && call->getCalledFunction()->getName().starts_with("llvm.nvvm.") &&
         !call->doesNotAccessMemory();
}

} // namespace lanefuzz
