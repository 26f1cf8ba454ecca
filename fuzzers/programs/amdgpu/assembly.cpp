// Inline assembly: its operands, and what it takes from the rest of a function.
#include "fuzzers/programs/amdgpu/support.h"

#include <llvm/IR/InlineAsm.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;

void callAssembly(Writer &w, llvm::StringRef text, llvm::StringRef constraints) {
  w.ir.CreateCall(llvm::InlineAsm::get(llvm::FunctionType::get(w.ir.getVoidTy(), false), text,
                                       constraints, /*hasSideEffects=*/true));
}

/// Takes away most registers of one kind while several values are live.
Value *spill(Writer &w) {
  // With a limit of the program's own, a short list is enough.
  constexpr unsigned vectorLimit = 64;
  if (w.function.hasFnAttribute("amdgpu-waves-per-eu"))
    return nullptr;
  w.function.addFnAttr("amdgpu-num-vgpr", std::to_string(vectorLimit));
  bool scalar = w.random.oneIn(2);
  llvm::SmallVector<Value *> live(w.random.between(2, 5));
  std::ranges::generate(live, [&] {
    Type *type = several(w.ir.getInt32Ty(), w.random.pick({1, 2, 3, 4, 4, 8}));
    return scalar ? w.uniform(type) : w.input(type);
  });
  std::string list = "~{memory}";
  auto clobber = [&](const char *kind, unsigned from, unsigned to) {
    for (unsigned number = from; number < to; ++number)
      list += std::string(",~{") + kind + std::to_string(number) + "}";
  };
  if (scalar) { // The others are for the stack and the return address.
    clobber("s", 4, 30);
    clobber("s", 36, w.random.pick({64, 88}));
  }
  if (!scalar || w.random.oneIn(3))
    clobber("v", 0, vectorLimit - w.random.pick({4, 8, 20}));
  callAssembly(w, "", list);
  for (Value *value : live)
    w.output(value);
  return nullptr;
}

/// More code than a short branch can jump over.
Value *longBlock(Writer &w) {
  if (w.depth > 0)
    callAssembly(w, ".space 131072", "");
  return nullptr;
}

/// Each kind of immediate that an operand of assembly can ask for.
Value *assemblyImmediate(Writer &w) {
  auto number = [&](unsigned bits, int64_t value) -> Constant * {
    return llvm::ConstantInt::getSigned(w.ir.getIntNTy(bits), value);
  };
  int64_t small = int64_t(w.random.below(81)) - 16;
  Type *real = w.random.pick<Type *>({w.ir.getHalfTy(), w.ir.getFloatTy(), w.ir.getDoubleTy()});
  auto [constraint, value] = w.random.pick<std::pair<const char *, Constant *>>({
      {"I", number(w.random.pick({16, 32, 64}), small)},
      {"J", number(32, int16_t(w.random.next()))},
      {"A", number(w.random.pick({16, 32, 64}), small)},
      {"A", llvm::ConstantFP::get(real, w.random.pick({0.5, -1.0, 4.0}))},
      {"B", number(64, int32_t(w.random.next()))},
      {"C", number(64, uint32_t(w.random.next()))},
      {"^DA", number(64, small)},
      {"^DB", number(64, int64_t(w.random.next()))},
      {"n", number(32, int32_t(w.random.next()))},
  });
  auto *signature = llvm::FunctionType::get(w.ir.getVoidTy(), {value->getType()}, false);
  w.ir.CreateCall(llvm::InlineAsm::get(signature, w.random.pick({"", "; $0"}), constraint, true),
                  {value});
  return nullptr;
}

/// Holds a value in registers that are named by number.
Value *namedRegisters(Writer &w) {
  unsigned count = w.random.pick({1, 1, 2, 3, 4, 8});
  Type *type = several(w.random.oneIn(2) ? w.ir.getInt32Ty() : w.ir.getFloatTy(), count);
  bool scalar = w.random.oneIn(3);
  unsigned first = 4 * w.random.between(2, 4);
  std::string name =
      (scalar ? "s" : "v") +
      (count == 1 ? std::to_string(first)
                  : "[" + std::to_string(first) + ":" + std::to_string(first + count - 1) + "]");
  return w.ir.CreateCall(llvm::InlineAsm::get(llvm::FunctionType::get(type, {type}, false), "",
                                              "={" + name + "},0", w.random.oneIn(2)),
                         {scalar ? w.uniform(type) : w.variable(type)});
}

Value *realInstruction(Writer &w) {
  Type *word = w.ir.getInt32Ty();
  bool scalar = w.random.oneIn(2);
  auto source = [&] { return scalar ? w.uniform(word) : w.operand(word); };
  return w.ir.CreateCall(
      llvm::InlineAsm::get(llvm::FunctionType::get(word, {word, word}, false),
                           scalar ? "s_xor_b32 $0, $1, $2" : "v_xor_b32 $0, $1, $2",
                           scalar ? "=&s,s,s,~{scc}" : "=&v,v,v", w.random.oneIn(2)),
      {source(), source()});
}

constexpr Operation table[] = {
    {spill, 40, Spills},
    {longBlock, 2, HardwareIntrinsics},
    {assemblyImmediate, 10, InlineAsm},
    {namedRegisters, 10, InlineAsm},
    {realInstruction, 4, InlineAsm},
};

} // namespace

Operations amdgpuAssemblyOperations() { return table; }

} // namespace lanefuzz::programs
