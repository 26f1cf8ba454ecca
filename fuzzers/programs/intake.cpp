#include "fuzzers/programs/intake.h"

#include "core/error.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace lanefuzz::programs {
namespace {

using llvm::Attribute;
using llvm::Function;

/// About as many as fit in a large case.
constexpr unsigned maxInstructions = 2000;
/// Callees come along while the total stays below this.
constexpr unsigned usualInstructions = 400;
constexpr uint64_t maxInitializerBytes = 2048;

/// Reads the function's body if that has not happened yet.
unsigned sizeOf(Function &function) {
  if (llvm::Error error = function.materialize())
    throw Error(function.getParent()->getModuleIdentifier() +
                ": broken bitcode: " + llvm::toString(std::move(error)));
  return function.getInstructionCount();
}

/// Copies globals to a new module as the code that is copied there names them.
class Extraction final : public llvm::ValueMaterializer {
public:
  explicit Extraction(llvm::Module &from)
      : from(from), to(std::make_unique<llvm::Module>("", from.getContext())) {
    to->setTargetTriple(from.getTargetTriple());
    to->setDataLayout(from.getDataLayout());
  }

  std::unique_ptr<llvm::Module> run(Function &chosen) {
    auto *entry = llvm::cast<Function>(map(chosen));
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (size_t index = 0; index < declared.size(); ++index) {
      if (auto *function = llvm::dyn_cast<Function>(declared[index]))
        define(*function);
      else
        define(*llvm::cast<llvm::GlobalVariable>(declared[index]));
    }
    entry->setLinkage(Function::ExternalLinkage);
    for (llvm::GlobalValue &global : to->global_values())
      if (!global.hasLocalLinkage() && !global.getName().starts_with("llvm."))
        global.setName(spellable(global.getName()));
    copyNamedMetadata();
    return std::move(to);
  }

  llvm::Value *materialize(llvm::Value *value) override {
    if (auto *alias = llvm::dyn_cast<llvm::GlobalAlias>(value))
      return map(*alias->getAliasee());
    if (auto *function = llvm::dyn_cast<Function>(value)) {
      Function *copy = Function::Create(function->getFunctionType(), Function::ExternalLinkage,
                                        function->getAddressSpace(), function->getName(), to.get());
      copy->setCallingConv(function->getCallingConv());
      copy->setAttributes(function->getAttributes());
      declared.push_back(function);
      return copy;
    }
    auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(value);
    if (!variable)
      return nullptr;
    auto *copy = new llvm::GlobalVariable(
        *to, variable->getValueType(), variable->isConstant(), Function::ExternalLinkage, nullptr,
        variable->getName(), nullptr, Function::NotThreadLocal, variable->getAddressSpace());
    copy->copyAttributesFrom(variable);
    declared.push_back(variable);
    return copy;
  }

private:
  /// The back end renames what PTX cannot spell only if it is local, as this may have been.
  static std::string spellable(llvm::StringRef name) {
    std::string result = name.empty() ? "unnamed" : name.str();
    std::ranges::replace_if(result, [](char c) { return !llvm::isAlnum(c) && c != '$'; }, '_');
    return result;
  }

  llvm::Constant *map(const llvm::Constant &constant) {
    return llvm::MapValue(&constant, copies, llvm::RF_None, nullptr, this);
  }

  void define(Function &function) {
    unsigned size = sizeOf(function);
    if (size == 0 || (instructions > 0 && instructions + size > usualInstructions))
      return;
    instructions += size;
    llvm::stripDebugInfo(function);
    auto *copy = llvm::cast<Function>(map(function));
    for (auto [old, fresh] : llvm::zip(function.args(), copy->args())) {
      fresh.setName(old.getName());
      copies[&old] = &fresh;
    }
    llvm::SmallVector<llvm::ReturnInst *> returns;
    llvm::CloneFunctionInto(copy, &function, copies, llvm::CloneFunctionChangeType::ClonedModule,
                            returns, "", nullptr, nullptr, this);
    copy->setLinkage(function.getLinkage());
  }

  void define(const llvm::GlobalVariable &variable) {
    if (!variable.hasInitializer())
      return;
    const llvm::Constant &value = *variable.getInitializer();
    if (!llvm::isa<llvm::UndefValue>(value) && !value.isNullValue() &&
        from.getDataLayout().getTypeAllocSize(value.getType()) > maxInitializerBytes)
      return;
    auto *copy = llvm::cast<llvm::GlobalVariable>(map(variable));
    copy->setInitializer(map(value));
    copy->setLinkage(variable.getLinkage());
  }

  /// The module's flags, and the annotations of what was copied.
  void copyNamedMetadata() {
    for (llvm::StringRef name : {"llvm.module.flags", "nvvm.annotations"}) {
      llvm::NamedMDNode *list = from.getNamedMetadata(name);
      for (unsigned index = 0; list && index < list->getNumOperands(); ++index) {
        llvm::MDNode *node = list->getOperand(index);
        auto isLeftBehind = [&](const llvm::MDOperand &operand) {
          auto *global = llvm::mdconst::dyn_extract_or_null<llvm::GlobalValue>(operand);
          return global && !copies.count(global);
        };
        if (llvm::none_of(node->operands(), isLeftBehind))
          to->getOrInsertNamedMetadata(name)->addOperand(llvm::MapMetadata(node, copies));
      }
    }
  }

  llvm::Module &from;
  std::unique_ptr<llvm::Module> to;
  llvm::ValueToValueMapTy copies;
  std::vector<llvm::GlobalObject *> declared;
  unsigned instructions = 0;
};

} // namespace

std::unique_ptr<llvm::Module> extractOneFunction(llvm::Module &module, Random &random) {
  llvm::SmallVector<Function *> candidates;
  for (Function &function : module)
    if (!function.isDeclaration())
      candidates.push_back(&function);
  for (unsigned attempt = 0; attempt < 8 && !candidates.empty(); ++attempt) {
    Function *chosen = random.pick(candidates);
    if (unsigned size = sizeOf(*chosen); size > 0 && size <= maxInstructions)
      return Extraction(module).run(*chosen);
  }
  return nullptr;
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
    auto weaken = [&](auto &holder) {
      holder.removeFnAttrs(effects);
      for (unsigned index = 0; index < holder.arg_size(); ++index)
        holder.removeParamAttr(index, Attribute::Returned);
    };
    weaken(function);
    for (llvm::User *user : function.users())
      if (auto *call = llvm::dyn_cast<llvm::CallBase>(user))
        weaken(*call);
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
