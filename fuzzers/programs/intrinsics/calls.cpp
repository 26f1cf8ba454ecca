#include "fuzzers/programs/flags.h"
#include "fuzzers/programs/intrinsics/families.h"
#include "fuzzers/programs/nvptx/support.h"
#include "fuzzers/programs/operations.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/Support/GlobPattern.h>
#include <llvm/Support/SourceMgr.h>

namespace lanefuzz::programs {
namespace {

namespace Intrinsic = llvm::Intrinsic;
using llvm::Attribute;
using llvm::StringRef;

llvm::GlobPattern glob(StringRef text) {
  constexpr size_t maxAlternatives = 256;
  return llvm::cantFail(llvm::GlobPattern::create(text, maxAlternatives));
}

unsigned overloadCount(Intrinsic::ID id) {
  using Entry = Intrinsic::IITDescriptor;
  llvm::SmallVector<Entry> signature;
  Intrinsic::getIntrinsicInfoTableEntries(id, signature);
  return llvm::count_if(signature, [](const Entry &entry) {
    return entry.Kind == Entry::Argument && entry.getArgumentKind() != Entry::AK_MatchType;
  });
}

llvm::Function *declare(Writer &w, Intrinsic::ID id, const IntrinsicFamily &family) {
  llvm::SmallVector<StringRef> choices, spellings;
  family.overloads.split(choices, '|');
  w.random.pick(choices).split(spellings, ';');
  llvm::SmallVector<Type *> types(overloadCount(id));
  for (auto [index, type] : llvm::enumerate(types)) {
    llvm::SMDiagnostic unused;
    std::string spelling = spellings[std::min(index, spellings.size() - 1)].str();
    type = llvm::parseType(spelling, unused, w.program.module);
    // Another LLVM may overload what this table does not expect.
    if (!type)
      return nullptr;
  }
  return Intrinsic::getOrInsertDeclaration(&w.program.module, id, types);
}

/// Null if the function can have no such pointer.
Value *pointerArgument(Writer &w, Type *type) {
  unsigned space = type->getPointerAddressSpace();
  if (!w.program.amdgpu())
    return nvptxPointer(w, space);
  // Descriptors mostly are uniform.
  if (Value *shared = w.random.oneIn(4) ? nullptr : w.uniform(type);
      llvm::isa_and_present<llvm::Argument>(shared))
    return shared;
  return w.role == Role::Entry ? w.parameter(type, "handle") : nullptr;
}

Value *argument(Writer &w, llvm::Argument &parameter, StringRef rule) {
  Type *type = parameter.getType();
  if (rule == "texture" || rule == "surface")
    return imageHandle(w, rule);
  if (rule == "uniform")
    return w.uniform(type);
  if (rule.contains(','))
    return llvm::ConstantInt::get(llvm::cast<llvm::IntegerType>(type),
                                  w.random.pick(llvm::to_vector(llvm::split(rule, ','))), 10);
  uint64_t number = 0;
  bool hasNumber = !rule.ltrim("<=").getAsInteger(10, number);
  if (hasNumber && rule.starts_with("<"))
    return w.below(type, number);
  if (hasNumber && type->isIntegerTy())
    return llvm::ConstantInt::get(type,
                                  rule.starts_with("=") ? number : w.random.between(0, number));
  if (parameter.hasAttribute(Attribute::ImmArg)) {
    if (std::optional<llvm::ConstantRange> range = parameter.getRange())
      return llvm::ConstantInt::get(
          type, range->getLower() +
                    w.random.below((range->getUpper() - range->getLower()).getZExtValue()));
    return type->isIntegerTy(1) ? w.program.constant(type) : Constant::getNullValue(type);
  }
  if (type->isPointerTy())
    return pointerArgument(w, type);
  // What AMDGPU folds into a source modifier.
  if (isFloat(type) && w.program.amdgpu() && w.random.oneIn(5))
    return w.random.oneIn(2) ? w.ir.CreateFNeg(w.variable(type))
                             : w.ir.CreateUnaryIntrinsic(Intrinsic::fabs, w.variable(type));
  return isData(type) ? w.operand(type) : nullptr;
}

Value *callAnyOf(Writer &w, llvm::ArrayRef<IntrinsicFamily> families) {
  for (unsigned attempt = 0; attempt < 6 && !families.empty(); ++attempt) {
    const IntrinsicFamily &family = families[w.random.below(families.size())];
    if (!isAvailable(family, w.program.gpu, w.program.flags))
      continue;
    llvm::ArrayRef<Intrinsic::ID> members = membersOf(family, w.program.gpu.backend);
    return members.empty() ? nullptr : callIntrinsic(w, family, w.random.pick(members));
  }
  return nullptr;
}

IntrinsicFamilies familiesFor(Writer &w) {
  return w.program.amdgpu() ? amdgpuFamilies() : nvptxFamilies();
}

Value *runnable(Writer &w) {
  Value *result = w.add(callAnyOf(w, familiesFor(w).runnable));
  return result && w.random.oneIn(25) ? repeatLast(w) : result;
}

Value *compileOnly(Writer &w) { return callAnyOf(w, familiesFor(w).compileOnly); }

Value *pixelShaderOnly(Writer &w) {
  bool inPixelShader = w.function.getCallingConv() == llvm::CallingConv::AMDGPU_PS;
  return inPixelShader ? callAnyOf(w, familiesFor(w).pixelShaderOnly) : nullptr;
}

constexpr Operation table[] = {{runnable, 45, Feature::TargetIntrinsics},
                               {compileOnly, 90, Feature::HardwareIntrinsics},
                               {pixelShaderOnly, 40, Feature::Shaders}};

} // namespace

bool isAvailable(const IntrinsicFamily &family, const Gpu &gpu, const Case &flags) {
  return (!family.ptx || family.ptx <= ptxVersion(gpu, flags)) &&
         (!family.waveSize || family.waveSize == waveSize(gpu, flags)) &&
         glob(family.gpus).match(gpu.name);
}

Value *callIntrinsic(Writer &w, const IntrinsicFamily &family, Intrinsic::ID id) {
  llvm::Function *callee = declare(w, id, family);
  if (!callee || (callee->isConvergent() && !(w.converged && w.depth == 0)))
    return nullptr;
  auto isBfloat = [](Type *type) { return type->getScalarType()->isBFloatTy(); };
  if (w.has(Feature::GlobalIsel) && llvm::any_of(callee->getFunctionType()->subtypes(), isBfloat))
    return nullptr;
  // Graphics has no dispatch, and so none of its ids and pointers.
  if (w.has(Feature::Shaders) && callee->arg_empty() && !callee->getReturnType()->isIntegerTy(1))
    return nullptr;

  llvm::SmallVector<Value *> arguments;
  llvm::SmallVector<StringRef> rules;
  family.arguments.split(rules, ' ');
  if (rules.front() == "..." && rules.size() <= callee->arg_size())
    rules.insert(rules.begin(), callee->arg_size() - rules.size(), "_");
  rules.resize(callee->arg_size());
  for (auto [parameter, rule] : llvm::zip(callee->args(), rules))
    if (!arguments.emplace_back(argument(w, parameter, rule)))
      return nullptr;
  Value *result = w.ir.CreateCall(callee, arguments);
  Type *type = result->getType();
  if (type->isPointerTy())
    return w.ir.CreatePtrToInt(result, w.ir.getInt64Ty());
  if (!type->isStructTy())
    return result;
  result->setName(names::partial);
  w.add(w.ir.CreateExtractValue(result, 0));
  return w.ir.CreateExtractValue(result, memberCount(type) - 1);
}

llvm::ArrayRef<Intrinsic::ID> membersOf(const IntrinsicFamily &family, Backend backend) {
  StringRef prefix = backend == Backend::AMDGPU ? "llvm.amdgcn." : "llvm.nvvm.";
  static llvm::StringMap<std::vector<Intrinsic::ID>> known;
  auto [entry, isNew] = known.try_emplace((prefix + family.names).str());
  std::vector<Intrinsic::ID> &members = entry->second;
  if (!isNew)
    return members;
  // Ids are sorted by name within a target, and the generic ones come before all targets'.
  auto all = llvm::seq<Intrinsic::ID>(1, Intrinsic::num_intrinsics);
  auto first = llvm::partition_point(all, [&](Intrinsic::ID id) {
    return !Intrinsic::isTargetIntrinsic(id) || Intrinsic::getBaseName(id) < prefix;
  });
  llvm::GlobPattern pattern = glob(family.names);
  for (Intrinsic::ID id : llvm::make_range(first, all.end())) {
    StringRef name = Intrinsic::getBaseName(id);
    if (!name.consume_front(prefix))
      break;
    if (pattern.match(name))
      members.push_back(id);
  }
  return members;
}

Operations intrinsicOperations() { return table; }

} // namespace lanefuzz::programs
