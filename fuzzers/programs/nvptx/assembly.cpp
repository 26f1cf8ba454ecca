// Inline PTX, with each kind of operand.
#include "fuzzers/programs/flags.h"
#include "fuzzers/programs/operations.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Support/SourceMgr.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::Attribute;

struct Snippet {
  /// As IR. A pointer is to 16 bytes of the lane's own.
  llvm::StringRef type;
  llvm::StringRef text;
  llvm::StringRef constraints;
  unsigned ptx = 0;
};

constexpr Snippet snippets[] = {
    {"i32 (i32, i32)", "add.s32 $0, $1, $2;", "=r,r,r"},
    {"i16 (i16)", "not.b16 $0, $1;", "=h,h"},
    {"i8 (i8)", "mov.b16 $0, $1;", "=c,c"},
    {"i1 (i1, i1)", "xor.pred $0, $1, $2;", "=b,b,b"},
    {"i64 (i32, i32)", "mul.wide.u32 $0, $1, $2;", "=l,r,r"},
    {"{ i32, i32 } (i64)", "mov.b64 {$0, $1}, $2;", "=r,=r,l"},
    {"float (float, float)", "max.f32 $0, $1, $2;", "=f,f,f"},
    {"double (float)", "cvt.f64.f32 $0, $1;", "=d,f"},
    {"half (half)", "neg.f16 $0, $1;", "=h,h"},
    {"<2 x half> (<2 x half>, <2 x half>)", "add.f16x2 $0, $1, $2;", "=r,r,r"},
    {"<4 x i8> (<4 x i8>)", "prmt.b32 $0, $1, 0, 0x0123;", "=r,r"},
    {"i32 (i32, i32)", "shl.b32 $0, $1, $2;", "=r,r,n"},
    {"i32 ()", "mov.u32 $0, %laneid;", "=r"},
    {"i32 (ptr)", "ld.volatile.u32 $0, [$1];", "=r,l,~{memory}"},
    {"i32 (ptr)", "ld.volatile.u32 $0, $1;", "=r,*m"},
    {"void (ptr, i64)", "st.u64 [$0], $1;", "l,l,~{memory}"},
    {"i128 (i128)", "mov.b128 $0, $1;", "=q,q", 83},
    {"i128 (i64, i64)", "mov.b128 $0, {$1, $2};", "=q,l,l", 83},
};

Value *inlinePtx(Writer &w) {
  const Snippet &snippet = snippets[w.random.below(std::size(snippets))];
  if (snippet.ptx > ptxVersion(w.program.gpu, w.program.flags))
    return nullptr;
  llvm::SMDiagnostic unused;
  auto *type =
      llvm::cast<llvm::FunctionType>(llvm::parseType(snippet.type, unused, w.program.module));
  llvm::SmallVector<Value *> arguments;
  for (Type *parameter : type->params())
    arguments.push_back(parameter->isPointerTy() ? w.flat(w.region(regionAlignment, true)->base)
                                                 : w.operand(parameter));
  if (snippet.constraints.ends_with(",n"))
    arguments.back() = w.ir.getInt32(w.random.below(32));
  bool hasEffects = snippet.type.contains("ptr") || w.random.oneIn(2);
  llvm::CallInst *call = w.ir.CreateCall(
      llvm::InlineAsm::get(type, snippet.text, snippet.constraints, hasEffects), arguments);
  if (snippet.constraints.ends_with("*m"))
    call->addParamAttr(0,
                       Attribute::get(w.program.context, Attribute::ElementType, call->getType()));
  return call;
}

constexpr Operation table[] = {
    {inlinePtx, 20, InlineAsm},
};

} // namespace

Operations nvptxAssemblyOperations() { return table; }

} // namespace lanefuzz::programs
