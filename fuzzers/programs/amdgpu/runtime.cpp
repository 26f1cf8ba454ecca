// What needs a runtime library or a real launch, and so is only compiled.
#include "fuzzers/programs/amdgpu/support.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;
namespace Intrinsic = llvm::Intrinsic;

Value *text(Writer &w, llvm::StringRef characters) {
  return w.ir.CreateGlobalString(characters, "text", ReadOnly, &w.program.module);
}

/// OpenCL's printf, which the back end turns into stores to a buffer.
Value *print(Writer &w) {
  std::string format;
  llvm::SmallVector<Value *> arguments{nullptr};
  auto field = [&](const char *specifier, Value *value) {
    format += specifier;
    arguments.push_back(value);
  };
  for (unsigned count = w.random.below(4); count; --count)
    switch (w.random.below(7)) {
    case 0:
      field("%s\t", text(w, w.random.pick({"", "ab", "lane:\n", "a longer string"})));
      break;
    case 1:
      field("%f ", w.ir.CreateFPExt(w.operand(w.ir.getFloatTy()), w.ir.getDoubleTy()));
      break;
    case 2:
      field("%lx:", w.operand(w.ir.getInt64Ty()));
      break;
    case 3:
      field("%v3hlf", w.operand(several(w.ir.getFloatTy(), 3)));
      break;
    case 4:
      field("%v2hhu", w.operand(several(w.ir.getInt8Ty(), 2)));
      break;
    default:
      field(w.random.pick({"%d", "%u%%", "%c"}), w.operand(w.ir.getInt32Ty()));
    }
  arguments[0] = text(w, format + "\n");
  auto *type = llvm::FunctionType::get(w.ir.getInt32Ty(), {w.program.pointer(ReadOnly)}, true);
  return w.ir.CreateCall(w.program.module.getOrInsertFunction("printf", type), arguments);
}

/// Grid and group sizes, from the dispatch packet or the hidden arguments.
Value *readLaunch(Writer &w) {
  bool hidden = !w.random.oneIn(3);
  Value *base = w.ir.CreateCall(amdgcn(w, hidden ? "implicitarg.ptr" : "dispatch.ptr"), {}, "at");
  for (unsigned count = w.random.between(1, 3); count; --count) {
    unsigned axis = w.random.below(3);
    bool wide = w.random.oneIn(2);
    unsigned at =
        wide ? (hidden ? 0 : 12) + 4 * axis : (hidden ? w.random.pick({12, 18}) : 4) + 2 * axis;
    w.add(w.ir.CreateLoad(w.ir.getIntNTy(wide ? 32 : 16), w.offset(base, at)));
  }
  return nullptr;
}

Value *readMachineState(Writer &w) {
  Type *wide = w.ir.getInt64Ty();
  switch (w.random.below(5)) {
  case 0:
    return w.ir.CreateIntrinsic(
        w.random.pick({Intrinsic::readcyclecounter, Intrinsic::readsteadycounter}), {});
  case 1:
    return w.ir.CreatePtrToInt(w.ir.CreateIntrinsic(Intrinsic::returnaddress, {w.ir.getInt32(0)}),
                               wide);
  case 2:
    w.ir.CreateIntrinsic(Intrinsic::debugtrap, {});
    return nullptr;
  default:
    const char *name = w.random.pick({"exec", "exec_lo", "exec_hi", "m0"});
    llvm::Metadata *node =
        llvm::MDNode::get(w.program.context, llvm::MDString::get(w.program.context, name));
    return w.ir.CreateIntrinsic(Intrinsic::read_register,
                                {name == llvm::StringRef("exec") ? wide : w.ir.getInt32Ty()},
                                {llvm::MetadataAsValue::get(w.program.context, node)});
  }
}

constexpr Operation table[] = {
    {print, 30, Runtime}, {readLaunch, 30, Runtime}, {readMachineState, 30, Runtime}};

} // namespace

Operations runtimeOperations() { return table; }

} // namespace lanefuzz::programs
