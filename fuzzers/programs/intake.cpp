#include "fuzzers/programs/intake.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace lanefuzz::programs {
namespace {

using llvm::Attribute;
using llvm::Function;

/// About as many as fit in a case's size limit.
constexpr unsigned maxInstructions = 400;

} // namespace

void extractOneFunction(llvm::Module &module, Random &random) {
  llvm::SmallVector<Function *> candidates;
  for (Function &function : module)
    if (!function.isDeclaration() && function.getInstructionCount() <= maxInstructions)
      candidates.push_back(&function);
  if (candidates.empty())
    return;
  Function *chosen = random.pick(candidates);
  chosen->setLinkage(Function::ExternalLinkage);

  llvm::SetVector<llvm::Constant *> needed;
  needed.insert(chosen);
  auto needOperands = [&](llvm::User &user) {
    for (llvm::Value *operand : user.operand_values())
      if (auto *constant = llvm::dyn_cast_if_present<llvm::Constant>(operand))
        needed.insert(constant);
  };
  unsigned kept = 0;
  // NOLINTNEXTLINE(modernize-loop-convert): the set grows.
  for (size_t index = 0; index < needed.size(); ++index) {
    auto *function = llvm::dyn_cast<Function>(needed[index]);
    if (function && kept + function->getInstructionCount() > maxInstructions) {
      function->deleteBody();
      function->setComdat(nullptr);
    }
    needOperands(*needed[index]);
    if (function) {
      kept += function->getInstructionCount();
      llvm::for_each(llvm::instructions(*function), needOperands);
    }
  }

  llvm::SmallVector<llvm::GlobalValue *> spare;
  for (llvm::GlobalValue &global : module.global_values())
    if (!needed.contains(&global))
      spare.push_back(&global);
  for (llvm::GlobalValue *global : spare) {
    global->replaceAllUsesWith(llvm::PoisonValue::get(global->getType()));
    global->eraseFromParent();
  }
  for (llvm::NamedMDNode &node : llvm::make_early_inc_range(module.named_metadata()))
    if (&node != module.getModuleFlagsMetadata())
      node.eraseFromParent();
}

void loosen(llvm::Module &module) {
  llvm::StripDebugInfo(module);
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    llvm::EliminateUnreachableBlocks(function);
    llvm::AttributeMask effects;
    for (auto kind : {Attribute::Memory, Attribute::Speculatable, Attribute::NoSync,
                      Attribute::WillReturn, Attribute::NoRecurse})
      effects.addAttribute(kind);
    for (Attribute attribute : function.getAttributes().getFnAttrs())
      if (attribute.isStringAttribute() && (attribute.getKindAsString().starts_with("amdgpu-no-") ||
                                            attribute.getKindAsString() == "amdgpu-agpr-alloc"))
        effects.addAttribute(attribute);
    function.removeFnAttrs(effects);
    for (llvm::User *user : function.users())
      if (auto *call = llvm::dyn_cast<llvm::CallBase>(user))
        call->removeFnAttrs(effects);
  }
}

bool isTiedToCpu(const llvm::Module &module) {
  // Before PTX 7.1, an address in an initializer must be aligned.
  auto holdsAddress = [](const llvm::GlobalVariable &global) {
    return global.hasInitializer() && global.getInitializer()->needsRelocation();
  };
  if (module.getTargetTriple().isNVPTX() && llvm::any_of(module.globals(), holdsAddress))
    return true;
  return llvm::any_of(module, [&](const Function &function) {
    llvm::Intrinsic::ID id = function.getIntrinsicID();
    if (id == llvm::Intrinsic::amdgcn_workitem_id_x ||
        id == llvm::Intrinsic::nvvm_read_ptx_sreg_tid_x)
      return false;
    return function.isTargetIntrinsic() || function.hasFnAttribute("target-cpu") ||
           function.hasFnAttribute("target-features") ||
           llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction &each) {
             auto *call = llvm::dyn_cast<llvm::CallBase>(&each);
             auto *stack = llvm::dyn_cast<llvm::AllocaInst>(&each);
             // NVPTX's atomics and dynamic allocas depend on the SM and the PTX version.
             return (call && call->isInlineAsm()) ||
                    ((each.isAtomic() || (stack && !stack->isStaticAlloca())) &&
                     module.getTargetTriple().isNVPTX());
           });
  });
}

} // namespace lanefuzz::programs
