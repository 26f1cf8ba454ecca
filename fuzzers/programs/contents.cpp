#include "fuzzers/programs/contents.h"

#include "fuzzers/programs/writer.h"

#include <llvm/IR/InstIterator.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::CallBase;
using llvm::Instruction;

bool typeShows(Type *type, Feature feature) {
  if (llvm::any_of(type->subtypes(), [&](Type *part) { return typeShows(part, feature); }))
    return true;
  unsigned width = type->isIntegerTy() ? type->getIntegerBitWidth() : 0;
  unsigned length = elementCount(type);
  switch (feature) {
  case OddWidths:
    return width > 1 && (width < 8 || !llvm::isPowerOf2_32(width));
  case WideIntegers:
    return width > 64;
  case Floats:
    return type->isFloatingPointTy();
  case Half:
    return type->isHalfTy();
  case Bfloat:
    return type->isBFloatTy();
  case Fp128:
    return type->isFP128Ty();
  case Vectors:
    return type->isVectorTy();
  case OddVectors:
    return type->isVectorTy() && (length == 1 || !llvm::isPowerOf2_32(length));
  case HugeVectors:
    return length > 16;
  case FatPointers:
    return type->isPointerTy() && type->getPointerAddressSpace() == Buffer;
  default:
    return false;
  }
}

bool shows(const Instruction &instruction, Feature feature) {
  const auto *call = llvm::dyn_cast<CallBase>(&instruction);
  llvm::Intrinsic::ID intrinsic = call ? call->getIntrinsicID() : llvm::Intrinsic::not_intrinsic;
  switch (feature) {
  case Aggregates: // Intrinsics and cmpxchg give their results as a struct in any program.
    return llvm::isa<llvm::InsertValueInst>(instruction) ||
           (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction) &&
            llvm::getLoadStoreType(&instruction)->isAggregateType());
  case ControlFlow:
    return instruction.isTerminator() && instruction.getNumSuccessors() > 1;
  case Traps:
    return intrinsic == llvm::Intrinsic::trap || intrinsic == llvm::Intrinsic::debugtrap;
  case Atomics:
    return instruction.isAtomic();
  case Calls:
    return call && !intrinsic && !call->isInlineAsm();
  case IndirectCalls:
    return call && call->isIndirectCall();
  case Varargs:
    return call && !intrinsic && call->getFunctionType()->isVarArg();
  case InlineAsm:
    return call && call->isInlineAsm();
  case RecentIr:
    return llvm::isa<llvm::FPExtInst, llvm::FPTruncInst>(instruction) &&
           instruction.getFastMathFlags().any();
  default:
    return typeShows(instruction.getType(), feature) ||
           llvm::any_of(instruction.operand_values(), [&](const Value *operand) {
             return typeShows(operand->getType(), feature);
           });
  }
}

} // namespace

std::vector<Feature> forbiddenContents(const llvm::Module &module, const Features &features) {
  std::vector<Feature> found;
  for (Feature feature :
       llvm::enum_seq(Feature{}, Basic, llvm::force_iteration_on_noniterable_enum)) {
    auto hasIt = [&](const llvm::Function &function) {
      return llvm::any_of(llvm::instructions(function),
                          [&](const Instruction &each) { return shows(each, feature); });
    };
    if (!features.allows(feature) && llvm::any_of(module, hasIt))
      found.push_back(feature);
  }
  return found;
}

} // namespace lanefuzz::programs
