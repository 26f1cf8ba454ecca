#include "triage/reductions/intrinsics.h"
#include "triage/reductions/reductions.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>

namespace lanefuzz {

using namespace llvm;

namespace {

/// Whether the program would mean something else, or use what the target lacks, without it.
bool isNeeded(const Module &module, Attribute attribute) {
  auto anyIntrinsic = [&](bool (Function::*test)() const) {
    return any_of(module, [&](const Function &f) { return f.isIntrinsic() && (f.*test)(); });
  };
  if (attribute.isStringAttribute())
    return attribute.getKindAsString() == "target-features" &&
           anyIntrinsic(&Function::isTargetIntrinsic);
  if (attribute.hasAttribute(Attribute::Convergent))
    return anyIntrinsic(&Function::isConvergent);
  return attribute.hasAttribute(Attribute::StrictFP) &&
         anyIntrinsic(&Function::isConstrainedFPIntrinsic);
}

/// Shaders may call only functions of this convention.
bool isCalledByShader(Function &function) {
  return function.getCallingConv() == CallingConv::AMDGPU_Gfx &&
         any_of(callsTo(function), [](CallBase *call) {
           return !is_contained<CallingConv::ID>({CallingConv::C, CallingConv::AMDGPU_Gfx},
                                                 call->getFunction()->getCallingConv());
         });
}

template <class Holder> void removeAttribute(Holder &holder, unsigned index, Attribute attribute) {
  if (attribute.isStringAttribute())
    holder.removeAttributeAtIndex(index, attribute.getKindAsString());
  else
    holder.removeAttributeAtIndex(index, attribute.getKindAsEnum());
}

void dropAtomicDetails(Edit &edit, Instruction &instruction) {
  if (!instruction.isAtomic())
    return;
  if (*getAtomicSyncScopeID(&instruction) != SyncScope::System && edit.take())
    setAtomicSyncScopeID(&instruction, SyncScope::System);
  constexpr AtomicOrdering relaxed = AtomicOrdering::Monotonic;
  if (auto *update = dyn_cast<AtomicRMWInst>(&instruction)) {
    if (update->getOrdering() != relaxed && edit.take())
      update->setOrdering(relaxed);
  } else if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(&instruction)) {
    if (exchange->isWeak() && edit.take())
      exchange->setWeak(false);
    if (exchange->getMergedOrdering() != relaxed && edit.take()) {
      exchange->setSuccessOrdering(relaxed);
      exchange->setFailureOrdering(relaxed);
    }
  }
}

template <class Kind> void dropAccessDetails(Edit &edit, Instruction &instruction) {
  auto *access = dyn_cast<Kind>(&instruction);
  if (!access)
    return;
  if (access->isVolatile() && edit.take())
    access->setVolatile(false);
  if constexpr (is_one_of<Kind, LoadInst, StoreInst>::value) {
    if (access->isAtomic() && edit.take())
      access->setAtomic(AtomicOrdering::NotAtomic);
  }
  // Only what comes from an argument can be promised more alignment than it had.
  Align natural = edit.module.getDataLayout().getABITypeAlign(accessOf(*access).type);
  bool mayGrow = isa<Argument>(getUnderlyingObject(access->getPointerOperand()));
  if ((access->getAlign() > natural || (access->getAlign() < natural && mayGrow)) && edit.take())
    access->setAlignment(natural);
}

/// One at a time, so that the test shows which of them the fault leans on.
void dropFastMathFlags(Edit &edit, Instruction &instruction) {
  using Flags = FastMathFlags;
  constexpr std::pair<bool (Flags::*)() const, void (Flags::*)(bool)> all[] = {
      {&Flags::allowReassoc, &Flags::setAllowReassoc},
      {&Flags::noNaNs, &Flags::setNoNaNs},
      {&Flags::noInfs, &Flags::setNoInfs},
      {&Flags::noSignedZeros, &Flags::setNoSignedZeros},
      {&Flags::allowReciprocal, &Flags::setAllowReciprocal},
      {&Flags::allowContract, &Flags::setAllowContract},
      {&Flags::approxFunc, &Flags::setApproxFunc}};
  Flags flags = instruction.getFastMathFlags();
  for (auto [has, set] : all)
    if ((flags.*has)() && edit.take())
      (flags.*set)(false);
  instruction.copyFastMathFlags(flags);
}

} // namespace

void plainConventions(Edit &edit) {
  for (Function *function : edit.functions()) {
    if (function->getCallingConv() == CallingConv::C || needsItsConvention(*function) ||
        isCalledByShader(*function) || !edit.take())
      continue;
    function->setCallingConv(CallingConv::C);
    for (CallBase *call : callsTo(*function))
      call->setCallingConv(CallingConv::C);
    // A call through a pointer would keep the old one.
    if (!isOnlyCalled(*function))
      edit.spoil();
  }
}

void dropAttributes(Edit &edit) {
  // A function and its calls must agree on how values are passed, so they lose attributes together.
  for (Function *function : edit.functions()) {
    AttributeList attributes = function->getAttributes();
    for (unsigned index : attributes.indexes()) {
      if (index != AttributeList::FunctionIndex && !isOnlyCalled(*function))
        continue;
      for (Attribute attribute : attributes.getAttributes(index)) {
        if (isNeeded(edit.module, attribute) || !edit.take())
          continue;
        removeAttribute(*function, index, attribute);
        for (CallBase *call : callsTo(*function))
          removeAttribute(*call, index, attribute);
      }
    }
  }
  for (Instruction *instruction : edit.instructions()) {
    auto *call = dyn_cast<CallBase>(instruction);
    AttributeList attributes = call ? call->getAttributes() : AttributeList();
    for (unsigned index : attributes.indexes()) {
      Function *callee = call->getCalledFunction();
      for (Attribute attribute : attributes.getAttributes(index)) {
        bool agreed =
            index != AttributeList::FunctionIndex &&
            (!callee || (!callee->isIntrinsic() &&
                         is_contained(callee->getAttributes().getAttributes(index), attribute)));
        if (!agreed && !isNeeded(edit.module, attribute) && edit.take())
          removeAttribute(*call, index, attribute);
      }
    }
  }
  for (GlobalVariable &global : edit.module.globals())
    if (global.getAlign() && global.use_empty() && edit.take())
      global.setAlignment(MaybeAlign());
  for (GlobalObject &global : edit.module.global_objects()) {
    bool isPlain = global.hasExternalLinkage() && global.hasDefaultVisibility() &&
                   !global.isDSOLocal() && !global.hasAtLeastLocalUnnamedAddr() &&
                   !global.hasComdat() && !global.hasSection();
    if (isPlain || global.getName().starts_with("llvm.") || !edit.take())
      continue;
    global.setLinkage(GlobalValue::ExternalLinkage);
    global.setVisibility(GlobalValue::DefaultVisibility);
    global.setDSOLocal(false);
    global.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
    global.setComdat(nullptr);
    global.setSection("");
  }
}

void dropMetadata(Edit &edit) {
  if (edit.module.getNamedMetadata("llvm.dbg.cu") && edit.take())
    StripDebugInfo(edit.module);
  for (NamedMDNode &node : make_early_inc_range(edit.module.named_metadata()))
    if (edit.take())
      node.eraseFromParent();
  for (GlobalObject &global : edit.module.global_objects()) {
    SmallVector<std::pair<unsigned, MDNode *>> attached;
    global.getAllMetadata(attached);
    // A function's locations need its subprogram, though the verifier does not say so.
    for (auto [kind, node] : attached)
      if (!isa<DISubprogram>(node) && edit.take())
        global.eraseMetadata(kind);
  }
  for (Function *function : edit.functions())
    if (function->getSubprogram() && edit.take())
      stripDebugInfo(*function);
  for (Instruction *instruction : edit.instructions())
    if (instruction->hasMetadataOtherThanDebugLoc() && edit.take())
      instruction->dropUnknownNonDebugMetadata();
}

void dropDebugRecords(Edit &edit) {
  for (Instruction *instruction : edit.instructions())
    for (DbgRecord &record : make_early_inc_range(instruction->getDbgRecordRange()))
      if (edit.take())
        record.eraseFromParent();
  for (Function *function : edit.functions())
    if (DISubprogram *scope = function->getSubprogram();
        scope && scope->isDistinct() && !scope->getRetainedNodes().empty() && edit.take())
      scope->replaceRetainedNodes(nullptr);
  for (DICompileUnit *unit : edit.module.debug_compile_units()) {
    if (!unit->getEnumTypes().empty() && edit.take())
      unit->replaceEnumTypes(nullptr);
    if (!unit->getRetainedTypes().empty() && edit.take())
      unit->replaceRetainedTypes(nullptr);
    if (!unit->getGlobalVariables().empty() && edit.take())
      unit->replaceGlobalVariables(nullptr);
    if (!unit->getImportedEntities().empty() && edit.take())
      unit->replaceImportedEntities(nullptr);
  }
  for (Instruction *instruction : edit.instructions())
    if (instruction->getDebugLoc() && edit.take())
      instruction->setDebugLoc({});
}

void dropInstructionFlags(Edit &edit) {
  for (Instruction *instruction : edit.instructions()) {
    if (isa<FPMathOperator>(instruction))
      dropFastMathFlags(edit, *instruction);
    else if (instruction->hasPoisonGeneratingFlags() && edit.take())
      instruction->dropPoisonGeneratingFlags();
    if (auto *call = dyn_cast<CallInst>(instruction); call && call->isTailCall() && edit.take())
      call->setTailCallKind(CallInst::TCK_None);
    dropAccessDetails<LoadInst>(edit, *instruction);
    dropAccessDetails<StoreInst>(edit, *instruction);
    dropAccessDetails<AtomicRMWInst>(edit, *instruction);
    dropAccessDetails<AtomicCmpXchgInst>(edit, *instruction);
    dropAtomicDetails(edit, *instruction);
  }
}

} // namespace lanefuzz
