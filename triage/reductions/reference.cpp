// MIR is run against the IR in its `# IR: ` lines. Code can go once that IR asks nothing of it.

#include "core/ir.h"
#include "oracles/execute.h"
#include "triage/reductions/reductions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace lanefuzz {

using namespace llvm;

std::optional<Case> changeReference(void (*apply)(Edit &), const Case &mir, Sites &sites) {
  Case reference{Language::IR, mir.flags}, changed{Language::MIR, mir.flags};
  std::string code;
  for (StringRef line : split(StringRef(mir.body).rtrim('\n'), '\n')) {
    std::string &part = line.consume_front(referenceLead) ? reference.body : code;
    part += (line + "\n").str();
  }
  LLVMContext context;
  std::unique_ptr<Module> module = tryParseModule(reference, context);
  if (!module)
    return std::nullopt;
  Edit edit(*module, sites, Caution::None);
  apply(edit);
  if (!sites.tookAny() || !edit.finish())
    return std::nullopt;
  std::string text = printModule(*module);
  for (StringRef line : split(text, '\n'))
    if (!line.empty())
      changed.body += (referenceLead + line + "\n").str();
  changed.body += code;
  return changed;
}

void allowAnyOutputs(Edit &edit) {
  for (Instruction *instruction : edit.instructions()) {
    if (!isa<StoreInst, ReturnInst>(instruction) || instruction->getNumOperands() == 0)
      continue;
    Use &output = instruction->getOperandUse(0);
    if (isa<UndefValue>(output) || !edit.take())
      continue;
    // The IR's loads decide which memory there is, and the code still does them.
    edit.spare(output);
    output.set(PoisonValue::get(output->getType()));
  }
}

void ruleOutBlocks(Edit &edit) {
  std::vector<BasicBlock *> chosen;
  for (Function *function : edit.functions())
    for (BasicBlock &block : *function)
      if (!block.isEntryBlock() && !isa<UnreachableInst>(block.getTerminator()) && edit.take())
        chosen.push_back(&block);
  for (BasicBlock *block : chosen)
    changeToUnreachable(&*block->getFirstNonPHIIt());
  for (Function *function : edit.functions())
    if (!function->isDeclaration())
      EliminateUnreachableBlocks(*function);
}

} // namespace lanefuzz
