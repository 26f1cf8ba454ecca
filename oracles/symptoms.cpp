#include "oracles/symptoms.h"

#include "oracles/not_faults.h"
#include "oracles/signature.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

enum class Minor { No, Yes, IfRuntimeLibrary };

struct Rule {
  llvm::StringRef pattern;
  Verdict verdict;
  Minor minor = Minor::No;
};

using enum Verdict;

/// Tried in order on the first complaint in a log.
// clang-format off
constexpr Rule rules[] = {
    {"^\\*\\*\\* Bad machine code", Verifier},
    {"Assertion .* failed|^UNREACHABLE executed", Crash},
    {"^LLVM ERROR: out of memory", Hang},

    // llc's own complaints about its input and flags.
    {"<stdin>:[0-9]+:[0-9]+: |^[^ :]*llc[^ :]*: |error: YAML:|^error: <stdin>|^<stdin>", Invalid},
    {"pass is not registered|invalid pass instance|(start|stop)-(before|after) and .* specified", Invalid},
    {"Must use fast \\(default\\) register allocator|-regalloc not supported with amdgcn", Invalid},
    {"MachineFunctionProperties required by|Can.t find (start|stop) pass|Cannot stop compilation after", Invalid},

    {"[Ii]nline (asm|assembly)|(for|asm|invalid) constraint|couldn't allocate", Unsupported},
    {"^LLVM ERROR: (unable to (legalize|map|translate|lower)|cannot select|.*GlobalISel)", Crash, Minor::Yes},
    {"Cannot select: intrinsic %llvm\\.(amdgcn|nvvm|r600|x86|aarch64|arm|ppc|riscv|s390|wasm|spv|dx)\\.", Unsupported},
    {"library call|libcall|do not know how to soften|Undefined external symbol|Cannot select: .* = (strict_)?f(sin|cos|tan|pow|exp|log|rem|a(sin|cos|tan)|ldexp|frexp|modf)",
     Crash, Minor::IfRuntimeLibrary},

    // Internal errors, whatever their words and however they arrive.
    {"Cannot select|Do not know how to|Unsupported instruction :|Printer does not support|Broken (function|module) found", Crash},
    {"Illegal instruction detected|Cannot use hi16 subreg|Cannot emit physreg copy|register (allocation|rewriting) failed", Crash},
    {"illegal [A-Z]GPR to|illegal copy|ran out of registers|no registers from class|scaveng", Crash},
    {"unhandled SGPR spill|failed to find free scratch|SGPR spill to memory|Pseudo instruction|wwm-regalloc", Crash},
    {"^(<unknown>:0: )?error: .*(fixup|relocat|symbol .* already defined|Undefined temporary|branch size)", Crash},

    // Refusals on purpose.
    {"^(<unknown>:0: )?error: ", Unsupported},
    {"[Nn]ot (yet )?(supported|implemented|allowed|available)|[Uu]nsupported|(does not|do not|doesn.t) support|unimplemented", Unsupported},
    {"[Rr]equires? |only (supported|available|works|allowed)|[Ii]nvalid register|exceeds|too (large|many)", Unsupported},
    {"initial value of|Module has a nontrivial|Circular dependency|absolute LDS|NVPTX aliasee", Unsupported},
    {"Bad address space|Cannot cast between|Cannot store|Cannot emit|cannot be (called|used)|must (be|specify|not be)", Unsupported},
    {"unaligned atomic|[Ss]calable|__nvvm_reflect|musttail|ds_ordered_count|anonymous kernels", Unsupported},
    {"code object version|unknown special variable", Unsupported},
    {"cannot mix|cannot lower LDS|only buffer resources|does not match sizeof|cannot use llvm\\.", Unsupported},
};
// clang-format on

/// The first line that complains, and the log from there on.
std::pair<llvm::StringRef, llvm::StringRef> firstComplaint(llvm::StringRef log) {
  for (llvm::StringRef rest = log; !rest.empty(); rest = rest.split('\n').second) {
    llvm::StringRef line = rest.split('\n').first;
    if (line.starts_with("Stack dump"))
      break;
    // Printed IR may quote anything.
    llvm::StringRef unquoted = line.split('"').first;
    if (line.starts_with("LLVM ERROR") || line.starts_with("*** Bad machine code") ||
        line.starts_with("UNREACHABLE executed") || line.starts_with("error: ") ||
        unquoted.contains(": error: ") || unquoted.contains(": Assertion `") ||
        unquoted.contains(": Unknown command line argument") || unquoted.contains(": for the -"))
      return {line.rtrim(), rest};
  }
  return {};
}

llvm::StringRef lineBefore(llvm::StringRef log, llvm::StringRef line) {
  llvm::StringRef before = log.take_front(line.data() - log.data()).rtrim('\n');
  return before.drop_front(before.rfind('\n') + 1);
}

/// `V_ADD` for `%3:vgpr_32 = V_ADD_F16_e64 ...`: one fault shows in all widths and encodings.
std::string opcodeFamily(llvm::StringRef instruction) {
  llvm::StringRef opcode = firstMatch("[[:<:]]([A-Z][A-Za-z0-9_]{2,})( |$)", instruction);
  // Hundreds of these share one lowering.
  if (llvm::StringRef family = firstMatch("^T?(BUFFER|IMAGE)_", opcode); !family.empty())
    return family.str();
  llvm::SmallVector<llvm::StringRef> words;
  for (llvm::StringRef word : llvm::split(opcode, '_')) {
    if (!words.empty() && word.find_first_of("0123456789") != llvm::StringRef::npos)
      break;
    words.push_back(word);
  }
  return llvm::join(words, "_");
}

void describeVerifierFault(Judgement &result, llvm::StringRef log, llvm::StringRef report) {
  llvm::StringRef before = log.take_front(report.data() - log.data());
  // Live intervals may stand between the banner and the listing.
  size_t listing = before.rfind("********** INTERVALS");
  if (listing == llvm::StringRef::npos)
    listing = before.rfind("# Machine code for function");
  llvm::StringRef banner =
      listing == llvm::StringRef::npos ? "" : lineBefore(log, log.drop_front(listing));
  if (!banner.starts_with("# "))
    banner = "";
  banner.consume_front("# ");
  banner.consume_front("After ");
  result.pass = banner;
  result.message = llvm::StringRef(result.message).trim("* ").str();
  std::string opcode = opcodeFamily(firstMatch("^- instruction: (.*)", report.split("\n\n").first));
  result.signature = result.message + (opcode.empty() ? "" : " at " + opcode) +
                     (banner.empty() ? "" : " after " + result.pass);
}

/// What the IR verifier printed first.
llvm::StringRef irComplaint(llvm::StringRef log) {
  for (llvm::StringRef line : llvm::split(log, '\n'))
    if (!line.empty() && llvm::isAlpha(line.front()) && !matches("^(warning|remark|note):", line))
      return line;
  return "";
}

/// The parser verifies a module that has debug information, and aborts as the verifier pass does.
bool parserFoundBrokenModule(const Case &program, llvm::StringRef log, llvm::StringRef line) {
  return line.contains("Broken module found") &&
         llvm::StringRef(program.body).contains("Debug Info Version") &&
         !matches("PassManager|Running pass", log);
}

/// A function's name and its source file's must not pick the rule.
std::string withoutFunctionName(llvm::StringRef line) {
  llvm::StringRef place = firstMatch("error: (.*: in function [^:]*: )", line);
  if (place.empty())
    place = firstMatch("(in function:? .*)", line);
  std::string text = line.str();
  if (!place.empty())
    text.erase(place.data() - line.data(), place.size());
  return text;
}

/// The part of a fatal error or failed assertion that names its cause.
std::string crashSignature(llvm::StringRef log, llvm::StringRef line) {
  if (llvm::StringRef assertion = firstMatch("Assertion `(.*)' failed", line); !assertion.empty()) {
    llvm::StringRef file = firstMatch("([^/ ]+):[0-9]+: ", line);
    llvm::StringRef words = firstMatch("\"(.*)\"", assertion);
    return ("Assertion in " + file + ": " + (words.empty() ? assertion : words)).str();
  }
  if (line.starts_with("UNREACHABLE")) {
    llvm::StringRef file = firstMatch("([^/ ]+):[0-9]+!", line);
    return ("UNREACHABLE in " + file + ": " + generalize(lineBefore(log, line))).str();
  }
  llvm::StringRef text = line.contains("error: ") ? line.split("error: ").second : line;
  text.consume_front("LLVM ERROR: ");
  text.consume_front("<unknown>:0:0: ");
  if (llvm::StringRef node = firstMatch("^Cannot select: [^=]*= ([A-Za-z_:0-9]+)", text);
      !node.empty())
    return "Cannot select: " + node.str();
  if (llvm::StringRef opcode = firstMatch("[ :]((G|DBG)_[A-Z_0-9]+)", text); !opcode.empty())
    return (text.split(':').first + ": " + opcode).str();
  if (llvm::StringRef what = firstMatch("^(Broken (function|module)) found", text); !what.empty())
    return what.str() + ": " + generalize(irComplaint(log));
  return generalize(text);
}

std::string describeInvalidInput(llvm::StringRef log, llvm::StringRef line) {
  if (line.contains("cannot be verified") || line.contains("Broken module found"))
    return "broken IR: " + irComplaint(log).str();
  llvm::StringRef number = firstMatch("<stdin>:([0-9]+):", line);
  llvm::StringRef words = firstMatch(".*(error:|<stdin>:[0-9:]+|llc[^ :]*:) (.*)", line, 2);
  return (number.empty() ? "" : "line " + number.str() + ": ") +
         (words.empty() ? line : words).str();
}

Judgement judgeComplaint(const Case &program, llvm::StringRef log, llvm::StringRef line,
                         llvm::StringRef rest) {
  std::string words = withoutFunctionName(line.take_front(1000));
  const Rule *rule =
      llvm::find_if(rules, [&](const Rule &each) { return matches(each.pattern, words); });
  Judgement result{rule == std::end(rules) ? Crash : rule->verdict, "", line.str(),
                   runningPass(log)};
  if (rule != std::end(rules) && rule->minor != Minor::No)
    result.minor = rule->minor == Minor::Yes || needsRuntimeLibrary(program);
  if (parserFoundBrokenModule(program, log, line))
    result.verdict = Invalid;

  if (result.verdict == Verifier) {
    describeVerifierFault(result, log, rest);
    // Only the check of MIR as it is read has no banner.
    if (program.language == Language::MIR && result.pass.empty())
      result.verdict = Invalid;
  } else if (result.verdict == Invalid) {
    result.message = describeInvalidInput(log, line);
    result.signature = generalize(result.message);
  } else {
    result.signature = crashSignature(log, line);
    if (line.starts_with("LLVM ERROR: Broken "))
      result.message += " (" + irComplaint(log).str() + ")";
  }
  return result;
}

Judgement judgeSilentDeath(const Compilation &compilation) {
  llvm::StringRef log = compilation.log;
  Judgement result{Crash, "", "", runningPass(log)};
  std::string place = result.pass.empty() ? "" : " in " + result.pass;
  if (compilation.ending == Ending::OutOfTime || compilation.ending == Ending::OutOfMemory) {
    // A loop that allocates passes either limit first, so both are one signature.
    result.verdict = Hang;
    result.signature = "no result" + place;
    result.message = compilation.ending == Ending::OutOfTime ? "the time limit was passed" + place
                                                             : "the memory cap was passed" + place;
    return result;
  }
  if (compilation.ending == Ending::Failed) {
    result.verdict = Invalid;
    result.message = log.trim().empty() ? "llc failed silently" : log.trim().split('\n').first;
    result.signature = generalize(result.message);
    return result;
  }
  std::string function = faultingFunction(log);
  llvm::StringRef signal = log.rsplit("Signal: ").second.trim();
  result.message = (signal.empty() ? "abort" : signal.str()) + place +
                   (function.empty() ? "" : " at " + function);
  result.signature = result.message;
  if (matches("MIRParser|MIParser|LLParser|BitcodeReader|llvm::parse(IR|Assembly)", log)) {
    result.verdict = Invalid;
    result.message = "LLVM's parser crashed on it";
  }
  return result;
}

} // namespace

Judgement judgeCompilation(const Case &program, const Compilation &compilation) {
  llvm::StringRef log = compilation.log;
  if (compilation.succeeded() && log.empty())
    return {};

  Judgement result;
  auto [line, rest] = firstComplaint(log);
  if (size_t at = log.find("' is not a recognized "); at != llvm::StringRef::npos) {
    // llc goes on with another CPU, so nothing after this counts.
    result.verdict = Unsupported;
    result.message = log.substr(log.rfind('\'', at)).split(" for this target").first;
    result.signature = result.message;
  } else if (!line.empty()) {
    result = judgeComplaint(program, log, line, rest);
  } else if (!compilation.succeeded()) {
    result = judgeSilentDeath(compilation);
  }
  result.log = log;
  return result;
}

} // namespace lanefuzz
