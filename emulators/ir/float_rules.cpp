#include "emulators/ir/float_rules.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

namespace lanefuzz::ir {
namespace {

/// What the options that are both llc flags and function attributes allow.
llvm::FastMathFlags optionFlags(llvm::function_ref<bool(llvm::StringRef)> isSet) {
  llvm::FastMathFlags flags;
  if (isSet("unsafe-fp-math")) {
    flags.setFast();
    flags.setNoNaNs(false);
    flags.setNoInfs(false);
  }
  if (isSet("no-nans-fp-math"))
    flags.setNoNaNs();
  if (isSet("no-infs-fp-math"))
    flags.setNoInfs();
  if (isSet("no-signed-zeros-fp-math"))
    flags.setNoSignedZeros();
  if (isSet("approx-func-fp-math"))
    flags.setApproxFunc();
  return flags;
}

} // namespace

std::string withoutModifiers(llvm::StringRef name, FloatRules &rules) {
  if (!name.starts_with("llvm.nvvm."))
    return name.str();
  // In the order of llvm::RoundingMode.
  constexpr llvm::StringLiteral roundings[] = {"rz", "rn", "rp", "rm"};
  constexpr llvm::StringLiteral types[] = {"f", "d", "f16", "f16x2", "bf16", "bf16x2"};
  llvm::SmallVector<llvm::StringRef> kept;
  for (llvm::StringRef word : llvm::split(name, '.')) {
    if (const auto *found = llvm::find(roundings, word); found != std::end(roundings))
      rules.rounding = static_cast<llvm::RoundingMode>(found - roundings);
    else if (word == "ftz")
      rules.mayFlush = true;
    else if (word == "approx" || word == "full")
      rules.approximate = true;
    else if (!llvm::is_contained(types, word))
      kept.push_back(word);
  }
  return llvm::join(kept, ".");
}

FloatPolicy::FloatPolicy(const llvm::Module &module, const Case &program)
    : everywhere(optionFlags(
          [&](llvm::StringRef name) { return program.enables(("enable-" + name).str()); })),
      roughDivision(program.flag("nvptx-prec-divf32").value_or("2") < "2"),
      roughRoot(program.flag("nvptx-prec-sqrtf32") && !program.enables("nvptx-prec-sqrtf32")) {
  if (program.flag("fp-contract") == "fast" || program.enables("nvptx-fma-level"))
    everywhere.setAllowContract();
  for (llvm::StringRef name : {"denormal-fp-math", "denormal-fp-math-f32"}) {
    auto note = [&](llvm::StringRef text) {
      llvm::DenormalMode mode = llvm::parseDenormalFPAttribute(text);
      if (mode == llvm::DenormalMode::getIEEE())
        return;
      flushesFloat = true;
      flushesOthers |= name == "denormal-fp-math";
      flushLosesSign |= text.contains("positive-zero") || text.contains("dynamic");
    };
    note(program.flag(name).value_or(""));
    for (const llvm::Function &function : module)
      note(function.getFnAttribute(name).getValueAsString());
  }
}

llvm::FastMathFlags FloatPolicy::flagsOf(const llvm::Instruction &instruction) const {
  llvm::FastMathFlags flags = everywhere;
  if (llvm::isa<llvm::FPMathOperator>(instruction))
    flags |= instruction.getFastMathFlags();
  flags |= optionFlags([&](llvm::StringRef name) {
    return instruction.getFunction()->getFnAttribute(name).getValueAsString() == "true";
  });
  return flags;
}

FloatRules FloatPolicy::rulesFor(const llvm::Instruction &instruction) const {
  FloatRules rules;
  bool floating = false;
  auto noteType = [&](const llvm::Type *type) {
    type = type->getScalarType();
    if (!type->isFloatingPointTy())
      return;
    floating = true;
    // Both back ends compute 16-bit types under float's mode at times.
    rules.mayFlush |= type->isDoubleTy() ? flushesOthers : flushesFloat;
  };
  noteType(instruction.getType());
  for (const llvm::Value *operand : instruction.operands())
    noteType(operand->getType());
  if (!floating && !llvm::isa<llvm::FPMathOperator>(instruction))
    return rules;

  llvm::FastMathFlags flags = flagsOf(instruction);
  unsigned opcode = instruction.getOpcode();
  auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  llvm::Intrinsic::ID id = intrinsic ? intrinsic->getIntrinsicID() : llvm::Intrinsic::not_intrinsic;
  // A strict operation's flags are not modelled one by one: any of them may change its result.
  if (llvm::isa<llvm::ConstrainedFPIntrinsic>(instruction) && flags.any()) {
    rules.noNaNs = rules.noInfinities = rules.noSignedZeros = true;
    rules.reassociates = rules.approximate = true;
    return rules;
  }
  bool divides =
      opcode == llvm::Instruction::FDiv || id == llvm::Intrinsic::experimental_constrained_fdiv;
  bool root = id == llvm::Intrinsic::sqrt || id == llvm::Intrinsic::experimental_constrained_sqrt ||
              (intrinsic && intrinsic->getCalledFunction()->getName() == "llvm.nvvm.sqrt.f");
  bool sums = opcode == llvm::Instruction::FAdd || opcode == llvm::Instruction::FSub;
  bool multiplies = opcode == llvm::Instruction::FMul;
  bool narrows = opcode == llvm::Instruction::FPTrunc;

  // Rewrites of a pair of operations often ask only the outer one for permission.
  bool userReassociates = false, userDistributes = false;
  for (const llvm::User *user : instruction.users()) {
    auto *outer = llvm::dyn_cast<llvm::Instruction>(user);
    if (!outer || !llvm::isa<llvm::FPMathOperator>(outer))
      continue;
    llvm::FastMathFlags outerFlags = flagsOf(*outer);
    userReassociates |= outerFlags.allowReassoc();
    userDistributes |= outerFlags.allowContract() && outer->getOpcode() == llvm::Instruction::FMul;
  }

  if (id == llvm::Intrinsic::fptrunc_round) {
    llvm::Metadata *mode =
        llvm::cast<llvm::MetadataAsValue>(intrinsic->getOperand(1))->getMetadata();
    rules.rounding = *llvm::convertStrToRoundingMode(llvm::cast<llvm::MDString>(mode)->getString());
  }
  rules.flushLosesSign = flushLosesSign;
  rules.noNaNs = flags.noNaNs();
  rules.noInfinities = flags.noInfs();
  rules.reassociates =
      (flags.allowReassoc() || userReassociates) &&
      (sums || multiplies || divides || root || id == llvm::Intrinsic::fma ||
       id == llvm::Intrinsic::fmuladd || id == llvm::Intrinsic::vector_reduce_fadd ||
       id == llvm::Intrinsic::vector_reduce_fmul);
  rules.noSignedZeros = flags.noSignedZeros() || rules.reassociates || (sums && userDistributes);
  rules.unrounded = (flags.allowContract() && (multiplies || narrows)) ||
                    (sums && userDistributes) || (narrows && flags.approxFunc());
  bool rough = flags.approxFunc() || instruction.hasMetadata(llvm::LLVMContext::MD_fpmath);
  if (divides || root || opcode == llvm::Instruction::FRem)
    // A division and a root may contract into one approximate instruction.
    rules.approximate = rough || flags.allowReciprocal() || flags.allowContract() ||
                        rules.reassociates || (root ? roughRoot : roughDivision);
  return rules;
}

} // namespace lanefuzz::ir
