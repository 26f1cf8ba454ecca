#include "fuzzers/programs/finishing.h"

#include "core/ir.h"
#include "fuzzers/programs/amdgpu/support.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Debugify.h>

namespace lanefuzz::programs {
namespace {

using llvm::Attribute;

/// Keeps only what decides how a function is called or compiled.
llvm::AttributeList essential(llvm::AttributeList list, llvm::LLVMContext &context) {
  llvm::AttributeMask inferred;
  for (unsigned kind = Attribute::None + 1; kind < Attribute::EndAttrKinds; ++kind)
    if (!llvm::is_contained({Attribute::ZExt, Attribute::SExt, Attribute::InReg, Attribute::ByVal,
                             Attribute::ByRef, Attribute::StructRet, Attribute::ElementType,
                             Attribute::Alignment, Attribute::NoAlias, Attribute::OptimizeForSize,
                             Attribute::MinSize, Attribute::OptimizeNone, Attribute::NoInline,
                             Attribute::StrictFP},
                            kind))
      inferred.addAttribute(Attribute::AttrKind(kind));
  for (unsigned index : list.indexes())
    list = list.removeAttributesAtIndex(context, index, inferred);
  return list;
}

} // namespace

void addAttributes(Program &program) {
  Random &random = program.random;
  llvm::AttrBuilder common(program.context);
  if (program.has(Feature::Floats) && random.oneIn(2))
    common.addAttribute(program.amdgpu() && random.oneIn(3) ? "denormal-fp-math"
                                                            : "denormal-fp-math-f32",
                        "preserve-sign,preserve-sign");
  if (random.oneIn(3))
    common.addAttribute(Attribute::OptimizeForSize);
  if (random.oneIn(6))
    common.addAttribute(Attribute::OptimizeForSize).addAttribute(Attribute::MinSize);
  if (random.oneIn(4))
    common.addAttribute("frame-pointer", "all");
  if (random.oneIn(8) && !common.contains(Attribute::OptimizeForSize))
    common.addAttribute(Attribute::OptimizeNone).addAttribute(Attribute::NoInline);
  for (const char *promise : {"no-nans-fp-math", "no-signed-zeros-fp-math"})
    if (program.has(Feature::FastMath) && random.oneIn(3))
      common.addAttribute(promise, "true");
  if (program.amdgpu())
    addAmdgpuAttributes(program, common);
  for (llvm::Function &function : program.module)
    if (!function.isDeclaration())
      function.addFnAttrs(common);
}

void runPasses(llvm::Module &module, const char *pipeline) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopUnrolling(options, false);
  llvm::cantFail(llvm::unwrap(LLVMRunPasses(llvm::wrap(&module), pipeline, nullptr, options)));
  LLVMDisposePassBuilderOptions(options);
}

void optimize(llvm::Module &module) {
  runPasses(module, "default<O2>");
  for (llvm::Function &function : module) {
    if (!function.isIntrinsic())
      function.setAttributes(essential(function.getAttributes(), module.getContext()));
    for (llvm::Instruction &each : llvm::make_early_inc_range(llvm::instructions(function))) {
      // The names no longer tell guards from the rest.
      each.setName("");
      if (auto *compare = llvm::dyn_cast<llvm::ICmpInst>(&each))
        compare->setSameSign(false);
      if (auto *call = llvm::dyn_cast<llvm::CallBase>(&each))
        call->setAttributes(essential(call->getAttributes(), module.getContext()));
      if (each.isLifetimeStartOrEnd())
        each.eraseFromParent();
    }
  }
}

void addDebugInfo(llvm::Module &module) {
  module.setModuleIdentifier("case.ll");
  llvm::applyDebugifyMetadata(module, module.functions(), "", nullptr);
  module.eraseNamedMetadata(module.getNamedMetadata("llvm.debugify"));
}

std::string printProgram(llvm::Module &module) {
  for (llvm::Function &function : llvm::make_early_inc_range(module)) {
    if (function.isDeclaration()) {
      if (function.use_empty())
        function.eraseFromParent();
      continue;
    }
    for (llvm::Argument &argument : function.args())
      if (!argument.hasName())
        argument.setName("a");
    for (llvm::BasicBlock &block : function) {
      if (!block.hasName())
        block.setName("block");
      for (llvm::Instruction &instruction : block)
        if (!instruction.hasName() && !instruction.getType()->isVoidTy())
          instruction.setName("v");
    }
  }
  return printModule(module);
}

} // namespace lanefuzz::programs
