#include "core/ir.h"

#include "triage/reductions/reductions.h"

namespace lanefuzz {
namespace {

struct Reduction {
  void (*apply)(Edit &);
  Step step = Step::Halving;
};

/// These take most of a case away in few attempts, so they run until they get no further.
constexpr Reduction coarse[] = {
    {dropFunctions},      {dropMetadata},    {flattenFunctions}, {instructionsToArguments},
    {dropResults},        {dropArguments},   {dropGlobals},      {takeFirstSuccessors},
    {takeLastSuccessors}, {dropSwitchCases}, {mergeBlocks},
};

/// These cost an attempt or more for each thing that is left.
constexpr Reduction fine[] = {
    {plainConventions},
    {dropDebugRecords},
    {dropAttributes},
    {dropInstructionFlags},
    {bypassAliases},
    {inlineCalls},
    {foldInstructions},
    {mergeTwins},
    {plainControlFlow, Step::Single},
    {leaveEarly, Step::Single},
    {storesToVolatile, Step::Single},
    {bypassInstructions, Step::Single},
    {storesToReturns, Step::Single},
    {returnEarly, Step::Single},
    {returnArguments, Step::Single},
    {dropLastUsers, Step::Single},
    {constantsToArguments},
    {dropArguments},
    {plainTypes, Step::Single},
    {plainOperations},
    {instructionsToConstants, Step::Single},
    {zeroInitializers},
    {constantsToZero},
    {constantsToOne},
};

/// These make a case no smaller, but make like cases read alike.
constexpr Reduction cosmetic[] = {{splitArguments}, {orderArguments}, {nameGlobals}};

/// These change which inputs a case is run on, so they are the first to fail for want of inputs.
constexpr Reduction inputChanging[] = {{dropArguments}, {plainTypes, Step::Single}};

struct Size {
  size_t instructions = 0, arguments = 0, usedArguments = 0;

  explicit Size(const llvm::Module &module) {
    for (const llvm::Function &function : module) {
      instructions += function.getInstructionCount();
      arguments += function.arg_size();
      for (const llvm::Argument &argument : function.args())
        usedArguments += !argument.use_empty();
    }
  }

  /// Trading an input or a constant for a new input and more code could go on for ever.
  bool onlyAddsArgumentsTo(const Size &before) const {
    return arguments > before.arguments &&
           (instructions > before.instructions ||
            (instructions == before.instructions && usedArguments == before.usedArguments));
  }
};

std::optional<Case> applyReduction(llvm::function_ref<void(Edit &)> apply, const Case &program,
                                   Sites &sites, Caution caution, bool mayGrow = true) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = tryParseModule(program, context);
  if (!module)
    return std::nullopt;
  std::vector<unsigned> flawsBefore = countFlaws(*module, caution);
  Size sizeBefore(*module);
  Edit edit(*module, sites, caution);
  apply(edit);
  if (!sites.tookAny() || !edit.finish() ||
      (!mayGrow && Size(*module).onlyAddsArgumentsTo(sizeBefore)) ||
      !std::ranges::equal(countFlaws(*module, caution), flawsBefore, std::less_equal()))
    return std::nullopt;
  return Case{Language::IR, program.flags, printModule(*module)};
}

/// What a function computes must stay in sight when it no longer returns it.
void storeResultsWidened(Edit &edit, llvm::Function &function) {
  llvm::Type *type = function.getReturnType();
  if (!type->isIntOrIntVectorTy() || type->getScalarSizeInBits() >= 64)
    return;
  for (llvm::BasicBlock &block : function)
    if (auto *exit = llvm::dyn_cast<llvm::ReturnInst>(block.getTerminator()))
      edit.keepAlive(new llvm::ZExtInst(exit->getReturnValue(), type->getWithNewBitWidth(64), "",
                                        exit->getIterator()));
}

bool sweepAll(Search &search, llvm::ArrayRef<Reduction> reductions, Caution caution) {
  bool changed = false;
  for (const Reduction &reduction : reductions)
    changed |= search.sweep(
        [&](const Case &best, Sites &sites) {
          return applyReduction(reduction.apply, best, sites, caution, /*mayGrow=*/false);
        },
        reduction.step);
  return changed;
}

} // namespace

Case tidyIR(const Case &program) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = parseModule(program, context);
  nameValues(*module);
  Case tidy{Language::IR, program.flags, printModule(*module)};
  tidy.eraseFlag("march");
  tidy.eraseFlag("mtriple");
  tidy.flags.insert(tidy.flags.begin(), "-mtriple=" + program.target()->triple);
  // Front ends name the CPU on each function; a test names it once.
  for (llvm::Function &function : *module)
    if (!tidy.flag("mcpu") && function.hasFnAttribute("target-cpu"))
      tidy.setFlag("mcpu", function.getFnAttribute("target-cpu").getValueAsString());
  return tidy;
}

std::optional<Case> changeEverywhere(llvm::function_ref<void(Edit &)> apply, const Case &program,
                                     Caution caution) {
  Sites all(0, SIZE_MAX);
  return applyReduction(apply, program, all, caution);
}

std::optional<Case> dropMarked(const Case &program, Caution caution,
                               llvm::function_ref<bool(const llvm::Instruction &)> marksInstruction,
                               llvm::function_ref<bool(const llvm::Type &)> marksType,
                               llvm::function_ref<bool(const llvm::GlobalVariable &)> marksGlobal) {
  auto dropUses = [&](Edit &edit) {
    for (llvm::Instruction *instruction : edit.instructions())
      if (!instruction->isTerminator() && marksInstruction(*instruction) && edit.take()) {
        // A fault in what feeds it must stay in sight.
        for (llvm::Value *operand : instruction->operands())
          edit.keepAlive(operand);
        edit.replace(*instruction);
      }
    for (llvm::GlobalVariable &global : edit.module.globals())
      if (global.hasInitializer() && !llvm::isa<llvm::UndefValue>(global.getInitializer()) &&
          marksGlobal(global) && edit.take())
        global.setInitializer(llvm::Constant::getNullValue(global.getValueType()));
    for (llvm::Function *function : edit.functions()) {
      for (llvm::Argument &argument : function->args())
        if (!argument.use_empty() && marksType(*argument.getType()) && edit.take())
          argument.replaceAllUsesWith(edit.input(*function, argument.getType()));
      if (marksType(*function->getReturnType()) && edit.take()) {
        storeResultsWidened(edit, *function);
        dropResult(edit, *function);
      }
    }
  };
  std::optional<Case> rest = changeEverywhere(dropUses, program, caution);
  if (!rest)
    return std::nullopt;
  return changeEverywhere(dropArguments, *rest, Caution::None).value_or(*rest);
}

void halveLargeIR(Search &search, Caution caution) {
  constexpr size_t mostBytes = 100'000;
  for (auto *apply : {dropFunctions, instructionsToArguments})
    while (search.best().body.size() > mostBytes &&
           sweepAll(search, {{apply, Step::OneHalf}}, caution)) {
    }
}

void reduceIR(Search &search, Caution caution) {
  // Wrong code shows in one output, and all that feeds only the others goes with them.
  if (caution == Caution::PlainSignatures)
    sweepAll(search, {{dropFunctions}, {dropEffects}}, caution);
  for (bool changed = true; changed;) {
    while (sweepAll(search, coarse, caution)) {
    }
    changed = search.sweep(dropFlags, Step::Halving);
    changed |= sweepAll(search, fine, caution);
  }
  sweepAll(search, cosmetic, caution);
}

void resumeReducingIR(Search &search, Caution caution) {
  if (sweepAll(search, inputChanging, caution))
    reduceIR(search, caution);
  else
    sweepAll(search, cosmetic, caution);
}

} // namespace lanefuzz
