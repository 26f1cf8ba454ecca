#include "emulators/ir/aliasing.h"

#include "emulators/ir/routine.h"

#include <llvm/Analysis/ScopedNoAliasAA.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TypeBasedAliasAnalysis.h>

namespace lanefuzz::ir {
namespace {

/// What the tags mean is what LLVM's analyses of them say. Neither looks at the pointers.
class Tags {
public:
  bool promiseApart(const llvm::AAMDNodes &a, const llvm::AAMDNodes &b) {
    return types.alias(locate(a), locate(b), query, nullptr) == llvm::AliasResult::NoAlias ||
           scopes.alias(locate(a), locate(b), query, nullptr) == llvm::AliasResult::NoAlias;
  }
  bool promiseConstant(const llvm::AAMDNodes &tags) {
    return llvm::isNoModRef(types.getModRefInfoMask(locate(tags), query, false));
  }

private:
  static llvm::MemoryLocation locate(const llvm::AAMDNodes &tags) {
    return llvm::MemoryLocation::getBeforeOrAfter(nullptr, tags);
  }

  llvm::TargetLibraryInfoImpl noLibrary{llvm::Triple()};
  llvm::TargetLibraryInfo library{noLibrary};
  llvm::AAResults results{library};
  llvm::SimpleAAQueryInfo query{results};
  llvm::TypeBasedAAResult types{/*UsingTypeSanitizer=*/false};
  llvm::ScopedNoAliasAAResult scopes;
};

/// Returns whether the tags promise that the memory never changes.
bool claim(Object &object, const llvm::AAMDNodes &tags, uint64_t offset, uint64_t size,
           bool writes) {
  static Tags meaning;
  Object::Claim *same = nullptr;
  for (Object::Claim &earlier : object.claims) {
    if (earlier.tags == tags && earlier.writes == writes)
      same = &earlier;
    if ((writes || earlier.writes) && earlier.bytes.find_first_in(offset, offset + size) >= 0 &&
        meaning.promiseApart(tags, earlier.tags))
      stop(Stop::UndefinedBehaviour, "accesses overlap that metadata promises do not");
  }
  if (!same)
    same = &object.claims.emplace_back(tags, writes, llvm::BitVector(object.size));
  same->bytes.set(offset, offset + size);
  return meaning.promiseConstant(tags);
}

} // namespace

bool checkAliasing(const Operation &op, Object &object, uint64_t offset, uint64_t size,
                   Access access) {
  bool constant = false;
  auto claimFor = [&](const Step &step) {
    if (!step.promises || !step.instruction().hasMetadataOtherThanDebugLoc())
      return;
    llvm::AAMDNodes tags = step.instruction().getAAMetadata();
    constant |=
        step.instruction().hasMetadata(llvm::LLVMContext::MD_invariant_group) && access.reads;
    if (tags.TBAA || tags.Scope || tags.NoAlias)
      constant |= claim(object, tags, offset, size, access.writes);
    // A copy's fields, each as offset, size and tag.
    for (unsigned index = 0; tags.TBAAStruct && index + 2 < tags.TBAAStruct->getNumOperands();
         index += 3) {
      llvm::ArrayRef<llvm::MDOperand> field = tags.TBAAStruct->operands().slice(index, 3);
      auto *start = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(field[0]);
      auto *length = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(field[1]);
      llvm::AAMDNodes own;
      own.TBAA = llvm::dyn_cast_or_null<llvm::MDNode>(field[2]);
      if (start && length && own.TBAA && start->getLimitedValue() < size)
        claim(object, own, offset + start->getZExtValue(),
              length->getLimitedValue(size - start->getZExtValue()), access.writes);
    }
  };
  // A call's tags hold for all that the callee touches.
  for (const Frame &frame : op.lane.frames)
    claimFor(frame.routine->steps[frame.next]);
  return constant;
}

} // namespace lanefuzz::ir
