#include "oracles/not_faults.h"

#include "oracles/execute.h"
#include "oracles/missing_encoding.h"
#include "oracles/signature.h"
#include "oracles/stage.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace lanefuzz {
namespace {

constexpr llvm::StringRef universalIntrinsics =
    "\\.(work(item|group)\\.id|read\\.ptx\\.sreg\\.(n?tid|n?ctaid|laneid)|"
    "read(first)?lane|ballot|mbcnt|s\\.barrier(\\(|$)|barrier0|prmt)";

/// Whether a line of the program that holds `word` matches `pattern` and not `unless`. Comments do
/// not count. The word spares most lines the regex.
bool anyLine(const Case &program, llvm::StringRef word, llvm::StringRef pattern,
             llvm::StringRef unless = "") {
  return llvm::any_of(llvm::split(program.body, '\n'), [&](llvm::StringRef line) {
    if (!line.contains(word) || line.ltrim().starts_with(";") || line.ltrim().starts_with("#"))
      return false;
    llvm::StringRef code = line.split(" ; ").first;
    return matches(pattern, code) && (unless.empty() || !matches(unless, code));
  });
}

/// With the attributes of the first function that has any, as front ends give all the same.
Target compiledTarget(const Case &program) {
  return program.target()->withAttributes(program.attribute("target-cpu"),
                                          program.attribute("target-features"));
}

/// Intrinsics that a GPU lacks can reach the selector as the back end's own nodes.
bool failsOnOptionalIntrinsic(const Case &program, const Judgement &judgement) {
  return (matches("^Cannot select: .*ISD::|^cannot select: G_(INTRINSIC|AMDGPU)|Pseudo instruction",
                  judgement.signature) ||
          meetsMissingEncoding(judgement)) &&
         usesOptionalIntrinsic(program);
}

bool failsOnMissingFlatAccess(const Target &target, llvm::StringRef signature) {
  // With no CPU named, only HSA picks one that has flat instructions.
  bool lacksFlat =
      target.cpu.empty()
          ? !llvm::StringRef(target.triple).contains("amdhsa")
          : matches("^(gfx60.|tahiti|pitcairn|verde|oland|hainan|generic)$", target.cpu);
  return lacksFlat && matches("^Cannot select: (load|store|Atomic)", signature);
}

llvm::StringRef excuse(const Case &program, const Judgement &judgement) {
  Target target = compiledTarget(program);
  bool isAmdgpu = target.backend == Backend::AMDGPU;
  // MIR, and IR from the middle of the pipeline, hold these by right.
  bool startsAtTheTop = program.language == Language::IR && !program.flag("start-before") &&
                        !program.flag("start-after");
  if (!isAmdgpu && !llvm::StringRef(target.triple).starts_with("nvptx64"))
    return "32-bit PTX";
  if (isAmdgpu && startsAtTheTop &&
      anyLine(program, "@llvm.amdgcn.", "call .*@llvm\\.amdgcn\\.(if|else|loop|end\\.cf)[.(]"))
    return "a control-flow intrinsic that only the back end may insert";
  if (isAmdgpu && target.waveSize() == 64 &&
      anyLine(program, "ballot.i32", "call .*amdgcn\\.ballot\\.i32"))
    return "ballot.i32 on wave64";
  if (isAmdgpu && anyLine(program, "alloca", "= alloca ", "addrspace\\((5|\"A\")\\)"))
    return "an alloca outside address space 5";
  if (isAmdgpu && failsOnMissingFlatAccess(target, judgement.signature) &&
      anyLine(program, "ptr ", "(load|store|atomicrmw|cmpxchg) .*ptr [%@]"))
    return "a flat pointer on a CPU that has none";
  if (anyLine(program, "constrained", "call .*experimental\\.constrained\\..*bf16"))
    return "strict floating point on bfloat";
  if (anyLine(
          program, "addrspace(4)",
          "^ *store .*, ptr addrspace\\(4\\) |= (atomicrmw|cmpxchg) [a-z_ ]*ptr addrspace\\(4\\) "))
    return "a store to constant memory";
  if (anyLine(program, "addrspace(3) global", "^@.*= [a-z_ ]*addrspace\\(3\\) global") &&
      matches("[Ii]nitial", judgement.message))
    return "an initialized shared-memory global";
  if (matches("^Do not know how|^Cannot select", judgement.signature) &&
      anyLine(
          program, "lane",
          "call .*@llvm\\.amdgcn\\.(read(first)?lane|writelane|permlanex?(16|64))\\.[a-z0-9]+\\(",
          "\\.((v[0-9]?[02468])?(bf|[if])16|(v([2-9]|[1-9][0-9]))?([if](32|64)|p[0-9]+))\\("))
    return "a lane intrinsic on a type that it is not implemented for";
  // The back end refuses one that reaches it, but a loop made of it earlier compares the pointers.
  if (isAmdgpu && judgement.verdict == Verdict::Crash &&
      anyLine(program, "@llvm.memmove", "call .*@llvm\\.memmove\\.(p[0-9]+\\.)?p[79]\\."))
    return "memmove through a buffer pointer";
  bool lacksRegisters =
      matches("ran out of registers|enough VGPRs|no registers from class", judgement.signature);
  if (lacksRegisters && program.language == Language::MIR &&
      llvm::StringRef(program.body).contains(referenceLead))
    return "mutated machine code, which may need more registers than there are";
  if (lacksRegisters &&
      anyLine(program, "\"amdgpu-", "\"amdgpu-(waves-per-eu|num-[sv]gpr|agpr-alloc)\""))
    return "the case's own limit on registers";
  if (judgement.verdict == Verdict::WrongCode &&
      anyLine(program, "wqm", "call .*@llvm\\.amdgcn\\.(soft)?wqm\\."))
    return "whole-quad mode outside a pixel shader";
  if (failsOnOptionalIntrinsic(program, judgement))
    return "an intrinsic that the CPU may lack";
  return "";
}

/// The function that the fault is in, or empty.
llvm::StringRef culpritOf(const Judgement &judgement) {
  return firstMatch("(on function '@|^@|^- function: +)([-A-Za-z0-9_.$]+)",
                    judgement.verdict == Verdict::WrongCode ? judgement.message : judgement.log, 2);
}

/// The program without the functions that have no part in the fault, if its function is known.
Case involvedPart(const Case &program, const Judgement &judgement) {
  llvm::StringRef culprit = culpritOf(judgement);
  llvm::StringMap<llvm::StringRef> functions;
  Case part{program.language, program.flags};
  for (llvm::StringRef rest = program.body; !rest.empty();) {
    size_t end = rest.find(rest.starts_with("define ") ? "\n}" : "\n");
    llvm::StringRef piece = rest.take_front(end);
    if (rest.starts_with("define "))
      functions[piece.split('@').second.split('(').first] = piece;
    else
      part.body += piece.str() + "\n";
    rest = rest.drop_front(piece.size()).substr(1);
  }
  if (!functions.contains(culprit))
    return program;
  // What it calls may have been inlined.
  for (std::vector<llvm::StringRef> wanted = {culprit}; !wanted.empty();) {
    llvm::StringRef text = functions.lookup(wanted.back());
    functions.erase(wanted.back());
    wanted.pop_back();
    part.body += text.str() + "\n";
    for (llvm::StringRef mention : llvm::drop_begin(llvm::split(text, '@')))
      if (functions.contains(mention.split('(').first))
        wanted.push_back(mention.split('(').first);
  }
  return part;
}

} // namespace

void excuseUnsupportedInput(const Case &program, Judgement &judgement) {
  if (!isFinding(judgement.verdict))
    return;
  std::string reason = wrongStage(program);
  if (reason.empty() && lacksMachineCode(program, culpritOf(judgement)))
    reason = "a function that has IR but no machine code";
  if (reason.empty() && !excuse(program, judgement).empty())
    reason = excuse(involvedPart(program, judgement), judgement);
  if (reason.empty())
    return;
  judgement.verdict = Verdict::Unsupported;
  judgement.minor = false;
  judgement.signature = reason;
  judgement.message = reason + " (" + judgement.message + ")";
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
  return anyLine(program, "@llvm.", "call .*@llvm\\.(amdgcn|nvvm)\\.", universalIntrinsics);
}

bool isOptionalIntrinsic(llvm::StringRef name) {
  return matches("^llvm\\.(amdgcn|nvvm)\\.", name) && !matches(universalIntrinsics, name);
}

} // namespace lanefuzz
