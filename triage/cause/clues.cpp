#include "triage/cause/clues.h"

#include "core/ir.h"
#include "oracles/signature.h"
#include "triage/cause.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <set>

namespace lanefuzz {
namespace {

using Clues = std::set<std::string>;

constexpr unsigned mostInstructions = 40, mostLinesOfAssembly = 200;
/// In both back ends.
constexpr unsigned privateAddressSpace = 5;

/// Instructions that a back end makes of several operations, each in a piece of code of its own.
/// Where one is in a reduced case's code, the fault is mostly in making it.
constexpr std::pair<llvm::StringRef, llvm::StringRef> idioms[] = {
    {"byte permute", "^(v_perm_b32|prmt\\.)"},
    {"truth table", "^(v_bitop3|lop3\\.)"},
    {"bit field insert", "^(v_bfi_|bfi\\.)"},
    {"wide multiply", "^(v_mad_(co_|nc_)?[iu]64|(mad|mul)\\.wide)"},
    {"24-bit multiply", "^v_(mul|mad)_(hi_)?[iu]32_[iu]24"},
    {"dot product", "^(v_dot|dp[24]a\\.)"},
    {"absolute difference", "^(v_sad_|sad\\.)"},
    {"median", "^v_med3_"},
    {"mixed precision", "^v_(fma|mad)_mix"},
    {"fraction", "^v_fract_"}};

/// Whether memory holds its elements closer together than it would hold them alone.
bool hasPackedElements(const llvm::Type *type) {
  if (type->isVectorTy() && type->isIntOrIntVectorTy()) {
    unsigned width = type->getScalarSizeInBits();
    return width < 8 || !llvm::isPowerOf2_32(width);
  }
  return llvm::any_of(type->subtypes(), hasPackedElements);
}

/// Whether a part of it is of that kind, and takes more room in an array than its bits fill.
bool hasPadded(llvm::Type *type, llvm::Type::TypeID kind, const llvm::DataLayout &layout) {
  return llvm::any_of(type->subtypes(), [&](llvm::Type *part) {
    return (part->getTypeID() == kind &&
            layout.getTypeStoreSize(part) != layout.getTypeAllocSize(part)) ||
           hasPadded(part, kind, layout);
  });
}

/// Which code prints the initializers; the most fragile, if there are several.
void noteInitializers(const llvm::Module &module, Clues &clues) {
  constexpr const char *kinds[] = {"",
                                   "scalar",
                                   "aggregate",
                                   "padded integer",
                                   "padded vector",
                                   "16-bit float",
                                   "packed elements"};
  unsigned kind = 0;
  for (const llvm::GlobalVariable &global : module.globals()) {
    if (!global.hasInitializer() || global.getInitializer()->isNullValue() ||
        llvm::isa<llvm::UndefValue>(global.getInitializer()))
      continue;
    llvm::Type *type = global.getValueType();
    const bool applies[] = {true,
                            true,
                            type->getNumContainedTypes() > 0,
                            hasPadded(type, llvm::Type::IntegerTyID, module.getDataLayout()),
                            hasPadded(type, llvm::Type::FixedVectorTyID, module.getDataLayout()),
                            type->is16bitFPTy(),
                            hasPackedElements(type)};
    for (unsigned each = kind; each < std::size(applies); ++each)
      if (applies[each])
        kind = each;
  }
  if (kind)
    clues.insert(std::string("initializer: ") + kinds[kind]);
}

void noteCycle(const llvm::Cycle &cycle, Clues &clues) {
  clues.insert(cycle.isReducible() ? "loop: natural" : "loop: irreducible");
  for (const llvm::Cycle *inner : cycle.children())
    noteCycle(*inner, clues);
}

void noteFunction(llvm::Function &function, Clues &clues) {
  llvm::CycleInfo cycles;
  cycles.compute(function);
  for (const llvm::Cycle *cycle : cycles.toplevel_cycles())
    noteCycle(*cycle, clues);
  if (function.hasFnAttribute("denormal-fp-math") ||
      function.hasFnAttribute("denormal-fp-math-f32"))
    clues.insert("mode: denormals");
  if (function.getSubprogram())
    clues.insert("debug: information");
  if (function.hasFnAttribute("frame-pointer"))
    clues.insert("frame: pointer");
  if (function.getCallingConv() == llvm::CallingConv::AMDGPU_CS_Chain ||
      function.getCallingConv() == llvm::CallingConv::AMDGPU_CS_ChainPreserve)
    clues.insert("convention: chain");
}

/// Memory that the back ends expect only plain loads and stores on.
void noteUnusualAccess(const llvm::Instruction &instruction, Clues &clues) {
  if (!instruction.isAtomic() &&
      !llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst>(instruction))
    return;
  for (const llvm::Value *operand : instruction.operand_values()) {
    if (!operand->getType()->isPtrOrPtrVectorTy())
      continue;
    const llvm::Value *object = llvm::getUnderlyingObject(operand);
    const auto *argument = llvm::dyn_cast<llvm::Argument>(object);
    if (argument && argument->hasByValAttr())
      clues.insert("access: byval");
    else if (instruction.isAtomic() &&
             (llvm::isa<llvm::AllocaInst>(object) ||
              object->getType()->getPointerAddressSpace() == privateAddressSpace))
      clues.insert("access: private");
  }
}

void noteInstruction(const llvm::Instruction &instruction, Clues &clues) {
  if (const auto *branch = llvm::dyn_cast<llvm::BranchInst>(&instruction);
      branch && branch->isConditional() && branch->getSuccessor(0) == branch->getSuccessor(1))
    clues.insert("edges: twin");
  noteUnusualAccess(instruction, clues);
  if (const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
      call && (call->getIntrinsicID() == llvm::Intrinsic::fptosi_sat ||
               call->getIntrinsicID() == llvm::Intrinsic::fptoui_sat))
    clues.insert("conversion: saturating");
  if (const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      slot && !slot->isStaticAlloca())
    clues.insert("stack: dynamic");
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction) &&
      hasPackedElements(llvm::getLoadStoreType(&instruction)))
    clues.insert(std::string("packed: ") + instruction.getOpcodeName());
  if (const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(instruction.getType());
      vector && vector->getNumElements() == 1)
    clues.insert("vector: one element");
}

/// The kind of register that the verifier's first complaint is about.
void noteRegister(llvm::StringRef log, Clues &clues) {
  llvm::StringRef report = log.split("*** Bad machine code").second.split("\n\n").first;
  llvm::StringRef operand = firstMatch("^- operand [0-9]+: [^$%]*\\$([a-z]+)", report);
  if (!operand.empty())
    clues.insert(matches("gpr", operand) ? "register: physical" : "register: " + operand.str());
  else if (matches("^- (regunit|p\\. register):", report))
    clues.insert("register: physical");
  else if (matches("^- (v\\. register:|operand [0-9]+: [^$%]*%[0-9])", report))
    clues.insert("register: virtual");
}

void noteProgram(const Judged &judged, Clues &clues) {
  const Case &reduced = judged.program;
  if (reduced.language != Language::IR)
    return;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = tryParseModule(reduced, context);
  if (!module)
    return;
  bool isSmall = module->getInstructionCount() <= mostInstructions;
  if (!isSmall && !mayFollowDamage(judged.judgement))
    return;
  noteInitializers(*module, clues);
  for (llvm::Function &function : *module) {
    if (!function.isDeclaration())
      noteFunction(function, clues);
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      noteInstruction(instruction, clues);
  }
  // A signal from a damaged heap goes with any change, so its case stays large around what damages
  // it.
  if (!isSmall)
    std::erase_if(clues, [](llvm::StringRef clue) {
      return clue != "initializer: packed elements" && clue != "access: byval";
    });
}

} // namespace

Words cluesIn(const Judged &reduced) {
  Clues clues;
  noteProgram(reduced, clues);
  noteRegister(reduced.judgement.log, clues);
  return {clues.begin(), clues.end()};
}

Words cluesInAssembly(llvm::StringRef assembly) {
  // This tells code with no idiom from code that was not read.
  Clues clues = {"code: short"};
  unsigned count = 0;
  for (llvm::StringRef line : llvm::split(assembly, '\n')) {
    if (!line.consume_front("\t") || line.empty() || !llvm::isLower(line.front()))
      continue;
    if (++count > mostLinesOfAssembly)
      return {};
    for (auto [name, pattern] : idioms)
      if (matches(pattern, line))
        clues.insert("idiom: " + name.str());
  }
  return {clues.begin(), clues.end()};
}

} // namespace lanefuzz
