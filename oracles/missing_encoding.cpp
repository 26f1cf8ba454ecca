#include "oracles/missing_encoding.h"

#include "core/ir.h"
#include "oracles/not_faults.h"
#include "oracles/signature.h"

#include <llvm/IR/IRBuilder.h>

namespace lanefuzz {
namespace {

constexpr llvm::StringRef relaxation = "Branch relaxation pass";

/// Keeps the operands in use and the result unknown, so that the code around the call stays.
void replaceByAccesses(llvm::CallInst &call, llvm::Value *memory) {
  llvm::IRBuilder<> ir(&call);
  for (llvm::Value *operand : call.args())
    if (!llvm::isa<llvm::Constant>(operand) && operand->getType()->isSized())
      ir.CreateStore(operand, memory, /*isVolatile=*/true);
  if (call.getType()->isSized())
    call.replaceAllUsesWith(ir.CreateLoad(call.getType(), memory, /*isVolatile=*/true));
  if (call.use_empty())
    call.eraseFromParent();
}

} // namespace

bool meetsMissingEncoding(const Judgement &judgement) {
  // An llc without symbols names no function, and one with assertions stops a step earlier.
  return judgement.verdict == Verdict::Crash && judgement.pass == relaxation &&
         matches("^SIGSEGV.*(pass$|getInstSizeInBytes|MCInstr(Desc|Info))|Invalid opcode!",
                 judgement.signature);
}

std::optional<Case> controlFor(const Case &program, const Judgement &judgement) {
  if (judgement.verdict != Verdict::Unsupported || judgement.pass != relaxation ||
      program.language != Language::IR || !usesOptionalIntrinsic(program))
    return std::nullopt;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = tryParseModule(program, context);
  if (!module)
    return std::nullopt;
  llvm::IRBuilder<> types(context);
  constexpr unsigned globalSpace = 1;
  llvm::Constant *memory =
      llvm::ConstantExpr::getIntToPtr(types.getInt64(4096), types.getPtrTy(globalSpace));
  for (llvm::Function &function : *module)
    if (isOptionalIntrinsic(function.getName()))
      for (llvm::User *user : llvm::make_early_inc_range(function.users()))
        if (auto *call = llvm::dyn_cast<llvm::CallInst>(user))
          replaceByAccesses(*call, memory);
  Case control{Language::IR, program.flags, printModule(*module)};
  control.setFlag("mtriple", module->getTargetTriple().str());
  return control;
}

void applyControl(Judgement &excused, const Judgement &control) {
  if (!meetsMissingEncoding(control))
    return;
  excused.verdict = control.verdict;
  excused.signature = control.signature;
  excused.message = control.message;
}

} // namespace lanefuzz
