// Inline assembly that changes no value, but ties it to a class of registers.
#include "fuzzers/programs/operations.h"

#include <llvm/IR/InlineAsm.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;

/// Empty if no register holds the type.
std::string constraint(Writer &w, Type *type) {
  unsigned bits = type->getPrimitiveSizeInBits();
  if (!w.program.amdgpu()) {
    if (type->isFloatTy() || type->isDoubleTy())
      return type->isFloatTy() ? "f" : "d";
    return !type->isIntegerTy() ? "" : bits == 16 ? "h" : bits == 32 ? "r" : bits == 64 ? "l" : "";
  }
  bool hasAgprs = llvm::is_contained({"gfx908", "gfx90a", "gfx942", "gfx950"}, w.program.gpu.name);
  if (!llvm::is_contained({32U, 64U, 96U, 128U, 256U}, bits) ||
      !llvm::is_contained({32U, 64U, bits <= 64 ? 16U : 32U}, type->getScalarSizeInBits()))
    return "";
  return hasAgprs && w.random.oneIn(2) ? "a" : "v";
}

Value *holdInRegister(Writer &w) {
  Value *value = w.random.oneIn(4) ? w.program.constant(w.program.anyType()) : w.anyValue();
  Type *type = value->getType();
  std::string kind = constraint(w, type);
  if (kind.empty())
    return nullptr;
  // Only a constant is sure to be the same in all lanes.
  if (w.program.amdgpu() && llvm::isa<Constant>(value) && w.random.oneIn(2))
    kind = "s";
  auto *signature = llvm::FunctionType::get(type, {type}, false);
  return w.ir.CreateCall(llvm::InlineAsm::get(signature, "", "=" + kind + ",0", w.random.oneIn(2)),
                         {value});
}

/// Live values must leave the registers, and a function must save those that are its caller's.
Value *clobber(Writer &w) {
  if (!w.program.amdgpu())
    return nullptr;
  std::string list = "~{memory}";
  for (unsigned number = w.random.below(42), count = w.random.between(1, 12); count; --count)
    list += ",~{v" + std::to_string(number++) + "}";
  for (unsigned number = w.random.between(36, 60), count = w.random.below(12); count; --count)
    list += ",~{s" + std::to_string(number++) + "}";
  if (w.random.oneIn(2))
    list += ",~{vcc}";
  w.ir.CreateCall(
      llvm::InlineAsm::get(llvm::FunctionType::get(w.ir.getVoidTy(), false), "", list, true));
  return nullptr;
}

constexpr Operation table[] = {{holdInRegister, 30, InlineAsm}, {clobber, 10, InlineAsm}};

} // namespace

Operations assemblyOperations() { return table; }

} // namespace lanefuzz::programs
