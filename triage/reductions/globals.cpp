#include "triage/reductions/reductions.h"

#include <llvm/Transforms/Utils/Cloning.h>

namespace lanefuzz {

using namespace llvm;

void dropFunctions(Edit &edit) {
  for (Function *function : edit.functions()) {
    if (function->isDeclaration() || !edit.take())
      continue;
    function->deleteBody();
    function->setComdat(nullptr);
  }
  // An alias needs a definition, and one would keep a whole range of functions from going.
  for (GlobalAlias &alias : make_early_inc_range(edit.module.aliases())) {
    if (const GlobalObject *object = alias.getAliaseeObject(); object && object->isDeclaration()) {
      alias.replaceAllUsesWith(alias.getAliasee());
      alias.eraseFromParent();
    }
  }
  // The back end would drop a local function that has lost its callers, and the fault with it.
  for (Function *function : edit.functions())
    if (function->isDiscardableIfUnused() && function->use_empty())
      function->setLinkage(GlobalValue::ExternalLinkage);
}

void dropGlobals(Edit &edit) {
  std::vector<GlobalValue *> unused;
  for (GlobalValue &global : edit.module.global_values()) {
    global.removeDeadConstantUsers();
    if (!isa<Function>(global) && global.use_empty() && edit.take())
      unused.push_back(&global);
  }
  for (GlobalValue *global : unused)
    global->eraseFromParent();
  if (!edit.module.getModuleInlineAsm().empty() && edit.take())
    edit.module.setModuleInlineAsm("");
}

void bypassAliases(Edit &edit) {
  for (GlobalAlias &alias : edit.module.aliases())
    if (!alias.use_empty() && edit.take())
      alias.replaceAllUsesWith(alias.getAliasee());
}

void zeroInitializers(Edit &edit) {
  for (GlobalVariable &global : edit.module.globals())
    if (global.hasInitializer() && !isa<UndefValue>(global.getInitializer()) &&
        !global.getInitializer()->isNullValue() && edit.take())
      global.setInitializer(Constant::getNullValue(global.getValueType()));
}

void inlineCalls(Edit &edit) {
  for (Function *callee : edit.functions()) {
    std::vector<CallBase *> calls = callsTo(*callee);
    if (callee->isDeclaration() || calls.size() != 1 || !callee->hasOneUse() ||
        calls[0]->getFunction() == callee || !edit.take())
      continue;
    InlineFunctionInfo info;
    if (InlineFunction(*calls[0], info, false, nullptr, /*InsertLifetime=*/false).isSuccess())
      callee->deleteBody();
  }
}

} // namespace lanefuzz
