#include "oracles/not_faults.h"

#include "oracles/signature.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

/// Whether a line of the program that holds `word` matches. The word spares most lines the regex.
bool anyLine(const Case &program, llvm::StringRef word, llvm::StringRef pattern) {
  return llvm::any_of(llvm::split(program.body, '\n'), [&](llvm::StringRef line) {
    return line.contains(word) && matches(pattern, line.split(" ; ").first) &&
           !line.ltrim().starts_with(";");
  });
}

bool isWave64(const Target &target) {
  const Gpu *gpu = findGpu(target.cpu);
  return !gpu || gpu->generation < 10 ||
         llvm::StringRef(target.features).contains("+wavefrontsize64");
}

/// Intrinsics that a GPU lacks reach the selector as the back end's own nodes.
bool failsOnOptionalIntrinsic(const Case &program, llvm::StringRef signature) {
  return matches("^Cannot select: .*ISD::|^cannot select: G_(INTRINSIC|AMDGPU)|Pseudo instruction",
                 signature) &&
         usesOptionalIntrinsic(program);
}

llvm::StringRef excuse(const Case &program, const Judgement &judgement) {
  Target target = *program.target();
  bool isAmdgpu = target.backend == Backend::AMDGPU;
  // MIR, and IR from the middle of the pipeline, hold these by right.
  bool startsAtTheTop = program.language == Language::IR && !program.flag("start-before") &&
                        !program.flag("start-after");
  if (!isAmdgpu && !llvm::StringRef(target.triple).starts_with("nvptx64"))
    return "32-bit PTX";
  if (isAmdgpu && startsAtTheTop &&
      anyLine(program, "@llvm.amdgcn.", "call .*@llvm\\.amdgcn\\.(if|else|loop|end\\.cf)[.(]"))
    return "a control-flow intrinsic that only the back end may insert";
  if (isAmdgpu && isWave64(target) &&
      anyLine(program, "ballot.i32", "call .*amdgcn\\.ballot\\.i32"))
    return "ballot.i32 on wave64";
  if (isAmdgpu && llvm::any_of(llvm::split(program.body, '\n'), [](llvm::StringRef line) {
        return line.contains("= alloca ") && !line.contains("addrspace(5)");
      }))
    return "an alloca outside address space 5";
  if (anyLine(program, "constrained", "call .*experimental\\.constrained\\..*bf16"))
    return "strict floating point on bfloat";
  if (anyLine(
          program, "addrspace(4)",
          "^ *store .*, ptr addrspace\\(4\\) |= (atomicrmw|cmpxchg) [a-z_ ]*ptr addrspace\\(4\\) "))
    return "a store to constant memory";
  if (anyLine(program, "addrspace(3) global", "^@.*= [a-z_ ]*addrspace\\(3\\) global") &&
      matches("[Ii]nitial", judgement.message))
    return "an initialized shared-memory global";
  if (failsOnOptionalIntrinsic(program, judgement.signature))
    return "an intrinsic that the CPU may lack";
  return "";
}

} // namespace

void excuseUnsupportedInput(const Case &program, Judgement &judgement) {
  if (!isFinding(judgement.verdict))
    return;
  llvm::StringRef reason = excuse(program, judgement);
  if (reason.empty())
    return;
  judgement.verdict = Verdict::Unsupported;
  judgement.minor = false;
  judgement.signature = reason;
  judgement.message = (reason + " (" + judgement.message + ")").str();
}

bool needsRuntimeLibrary(const Case &program) {
  return anyLine(program, "fp128",
                 "= (f(add|sub|mul|div|rem|cmp|pext|ptrunc|pto.i)|.itofp|(tail )?call .*@llvm\\.|"
                 "atomicrmw .*f(add|sub|min|max))") ||
         anyLine(
             program, "@llvm.",
             "call .*@llvm\\.(experimental\\.constrained\\.)?(a?(sin|cos|tan)h?|atan2|sincos(pi)?|"
             "powi?|exp(2|10)?|log(2|10)?|l?l(round|rint)|modf|ldexp|frexp)\\.") ||
         anyLine(program, "frem", "= frem ");
}

bool usesOptionalIntrinsic(const Case &program) {
  return llvm::any_of(llvm::split(program.body, '\n'), [](llvm::StringRef line) {
    return line.contains("call ") && line.contains("@llvm.") &&
           matches("@llvm\\.(amdgcn|nvvm)\\.", line) &&
           !matches("\\.(work(item|group)\\.id|read\\.ptx\\.sreg\\.(n?tid|n?ctaid|laneid)|"
                    "read(first)?lane|ballot|mbcnt|s\\.barrier\\(|barrier0|prmt)",
                    line);
  });
}

} // namespace lanefuzz
