#include "fuzzers/programs/amdgpu/support.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::Function;
using llvm::MDNode;
using llvm::Metadata;

struct Option {
  const char *name;
  std::initializer_list<const char *> values;
  unsigned oneIn;
};

/// None changes what a program means.
const Option options[] = {
    {"amdgpu-sched-strategy",
     {"max-ilp", "max-memory-clause", "iterative-ilp", "iterative-minreg", "iterative-maxocc"},
     4},
    {"amdgpu-post-ra-direction", {"topdown", "bottomup", "bidirectional"}, 12},
    {"amdgpu-memory-bound", {"true"}, 12},
    {"amdgpu-wave-limiter", {"true"}, 12},
    {"amdgpu-max-memory-cluster-dwords", {"2", "32"}, 12},
    {"amdgpu-promote-alloca-to-vector-max-regs", {"4", "64"}, 12},
    {"amdgpu-expert-scheduling-mode", {"true"}, 30},
    {"stackrealign", {""}, 12},
};

/// Whether the module needs a hidden input only where it calls that input's intrinsic.
bool hasOnlyPlainNeeds(const llvm::Module &module) {
  return llvm::all_of(module, [](const Function &function) {
    // The emulator does not know which registers such an argument then takes.
    bool inRegisters = function.getCallingConv() != llvm::CallingConv::AMDGPU_KERNEL &&
                       function.getAttributes().hasAttrSomewhere(llvm::Attribute::InReg);
    return !inRegisters && (!function.isDeclaration() || function.isIntrinsic()) &&
           llvm::none_of(llvm::instructions(function), [](const llvm::Instruction &each) {
             auto *call = llvm::dyn_cast<llvm::CallBase>(&each);
             return call && call->isIndirectCall();
           });
  });
}

void addUnusedInputs(const llvm::Module &module, llvm::AttrBuilder &common) {
  for (std::string input : {"workitem-id-x", "workitem-id-y", "workitem-id-z", "workgroup-id-x",
                            "workgroup-id-y", "workgroup-id-z", "dispatch-id", "dispatch-ptr"}) {
    std::string attribute = "amdgpu-no-" + input;
    std::ranges::replace(input, '-', '.');
    if (!module.getFunction("llvm.amdgcn." + input))
      common.addAttribute(attribute);
  }
  for (const char *attribute : {"amdgpu-no-heap-ptr", "amdgpu-no-default-queue",
                                "amdgpu-no-completion-action", "amdgpu-no-multigrid-sync-arg"})
    common.addAttribute(attribute);
}

Metadata *number(Program &program, unsigned value) {
  return llvm::ConstantAsMetadata::get(llvm::ConstantInt::get(program.integer(32), value));
}

void describeOpenClKernel(Program &program, Function &kernel) {
  llvm::LLVMContext &context = program.context;
  Random &random = program.random;
  auto perArgument = [&](const char *kind, auto describe) {
    llvm::SmallVector<Metadata *> words;
    for (llvm::Argument &argument : kernel.args())
      words.push_back(llvm::MDString::get(context, describe(argument.getType()->isPointerTy())));
    kernel.setMetadata(kind, MDNode::get(context, words));
  };
  auto typeName = [&](bool isPointer) { return isPointer ? "char*" : "value_t"; };
  perArgument("kernel_arg_type", typeName);
  perArgument("kernel_arg_base_type", typeName);
  perArgument("kernel_arg_access_qual", [](bool) { return "none"; });
  perArgument("kernel_arg_type_qual", [&](bool isPointer) {
    return isPointer ? random.pick({"", "const", "restrict volatile"}) : "";
  });
  if (random.oneIn(2))
    kernel.setMetadata("vec_type_hint",
                       MDNode::get(context, {llvm::ConstantAsMetadata::get(llvm::PoisonValue::get(
                                                 program.shaped(program.scalarType()))),
                                             number(program, random.below(2))}));
  if (kernel.hasFnAttribute("amdgpu-flat-work-group-size"))
    return;
  unsigned lanes = random.pick({1, 32, 64});
  MDNode *size =
      MDNode::get(context, {number(program, lanes), number(program, 1), number(program, 1)});
  kernel.setMetadata("work_group_size_hint", size);
  kernel.setMetadata("reqd_work_group_size", size);
  kernel.addFnAttr("amdgpu-flat-work-group-size",
                   std::to_string(lanes) + "," + std::to_string(lanes));
}

void describePipeline(Program &program) {
  Random &random = program.random;
  if (random.oneIn(2)) {
    // MessagePack for {"amdpal.version": [3, 0]}.
    constexpr char version3[] = "\x81\xae"
                                "amdpal.version\x92\x03\x00";
    program.module.getOrInsertNamedMetadata("amdgpu.pal.metadata.msgpack")
        ->addOperand(
            MDNode::get(program.context,
                        llvm::MDString::get(program.context, {version3, sizeof version3 - 1})));
  }
  for (Function &function : program.module) {
    if (function.getCallingConv() == llvm::CallingConv::AMDGPU_PS && random.oneIn(2)) {
      function.addFnAttr("InitialPSInputAddr", random.pick({"0", "2", "65535"}));
      function.addFnAttr("amdgpu-color-export", random.pick({"0", "1"}));
      function.addFnAttr("amdgpu-depth-export", random.pick({"0", "1"}));
    }
    if (!function.isDeclaration() && random.oneIn(4))
      function.addFnAttr("amdgpu-git-ptr-high", "4660");
  }
}

} // namespace

void addAmdgpuAttributes(Program &program, llvm::AttrBuilder &common) {
  Random &random = program.random;
  for (const Option &option : options)
    if (random.oneIn(option.oneIn))
      common.addAttribute(option.name, random.pick(option.values));
  if (program.has(FastMath) && random.oneIn(2))
    common.addAttribute("amdgpu-ieee", "false");
  if (program.has(Shaders))
    return;
  if (random.oneIn(3))
    common.addAttribute("amdgpu-flat-work-group-size", random.pick({"1,64", "1,256"}));
  // High occupancy leaves few registers, so values spill.
  if (program.has(Pressure) && !program.has(InlineAsm) && !program.has(Spills))
    common.addAttribute("amdgpu-waves-per-eu", program.gpu.generation >= 10 ? "16" : "8");
  if (random.oneIn(3) && !program.has(Runtime) && hasOnlyPlainNeeds(program.module))
    addUnusedInputs(program.module, common);
}

void addAmdgpuMetadata(Program &program) {
  if (program.has(Shaders))
    describePipeline(program);
  if (!program.has(Runtime))
    return;
  program.module.addModuleFlag(llvm::Module::Error, "amdhsa_code_object_version",
                               program.random.pick({400U, 500U, 600U}));
  program.module.getOrInsertNamedMetadata("opencl.ocl.version")
      ->addOperand(MDNode::get(program.context, {number(program, 2), number(program, 0)}));
  for (Function &function : program.module)
    if (function.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL)
      describeOpenClKernel(program, function);
}

} // namespace lanefuzz::programs
