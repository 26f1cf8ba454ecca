#include "oracles/assembler.h"

#include "oracles/not_faults.h"
#include "oracles/signature.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

/// An assembler's first error, and where it is.
struct Complaint {
  llvm::StringRef words;
  llvm::StringRef sourceLine;
  bool inInlineAssembly = false;
  bool afterInlineAssembly = false;
};

Complaint firstComplaint(llvm::StringRef assembly, llvm::StringRef log) {
  llvm::StringRef line = firstMatch("^(.*(error *:|fatal *:|LLVM ERROR:).*)", log);
  Complaint complaint{firstMatch("(error *:|fatal *:|LLVM ERROR:) *(.*)", line, 2)};
  unsigned number = 0;
  firstMatch("(, line |<stdin>:)([0-9]+)", line, 2).getAsInteger(10, number);
  for (llvm::StringRef each : llvm::split(assembly, '\n')) {
    if (number-- == 0)
      break;
    llvm::StringRef previous =
        std::exchange(complaint.sourceLine, each.split("; encoding:").first.trim());
    if (each.contains("begin inline asm") || each.contains("#ASMSTART") ||
        each.contains("Start of file scope inline"))
      complaint.inInlineAssembly = complaint.afterInlineAssembly = true;
    else if (each.contains("#ASMEND") || each.contains("End of file scope inline"))
      complaint.inInlineAssembly = false;
    // A PTX statement with no semicolon runs on into the back end's code.
    else if (each.contains("end inline asm"))
      complaint.inInlineAssembly = !matches("^$|[;{}:]$|//", previous);
  }
  return complaint;
}

/// Whether ptxas stumbled inside one of the program's own global names.
bool stumblesOnName(const Case &program, const Complaint &complaint) {
  llvm::StringRef near = firstMatch("^Parsing error near '(.+)'", complaint.words);
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(complaint.sourceLine, words, " \t,;=()[]{}+");
  llvm::StringRef body = program.body;
  return !near.empty() && llvm::any_of(words, [&](llvm::StringRef word) {
    return word.contains(near) && word.find_first_of("-.@") != llvm::StringRef::npos &&
           (body.contains(("@" + word).str()) || body.contains(("@\"" + word).str()));
  });
}

/// Whether ptxas objects to an instruction that it has itself made of the one on the line.
bool isAboutOwnExpansion(const Complaint &complaint) {
  llvm::StringRef named = firstMatch("^Argument [0-9]+ of instruction '([a-z]+)", complaint.words);
  return matches("^[a-z].*;$", complaint.sourceLine) && !complaint.sourceLine.contains(named);
}

/// Why the complaint is the input's doing; empty if it is the back end's.
llvm::StringRef excuse(const Case &program, const Complaint &complaint) {
  // A missing brace shows only further on.
  if (complaint.inInlineAssembly ||
      (complaint.afterInlineAssembly && complaint.words.starts_with("Parsing error")))
    return "the case's own inline assembly";
  if (matches("uses too much|too much .* data|exceeds .*(limit|max)|Insufficient registers|"
              "Register allocation failed|Memory allocation failure|[Mm]aximum .* exceeded",
              complaint.words))
    return "a resource limit";
  if (matches("(requires|not supported on|requires the use of) .*(\\.target|PTX ISA|\\.version)|"
              "not supported on (this GPU|\\.target)|requires \\.target",
              complaint.words) &&
      usesOptionalIntrinsic(program))
    return "an intrinsic that the CPU or PTX version lacks";
  // The scope is the input's, and no other instruction has it.
  if (matches("with \\.sys' requires PTX ISA", complaint.words))
    return "an atomic scope that the PTX version lacks";
  if (matches("does not support \\.target|cannot be compiled for", complaint.words))
    return "a PTX version too low for the CPU";
  // For this triple llc writes no `.extern`, as the driver links what is missing.
  if (complaint.words.starts_with("Unresolved extern") &&
      llvm::StringRef(program.target()->triple).ends_with("nvcl"))
    return "a function that OpenCL's driver supplies";
  if (complaint.words.starts_with("Conflicting directives"))
    return "kernel attributes that conflict";
  if (stumblesOnName(program, complaint))
    return "a name that PTX cannot spell";
  return "";
}

/// ptxas quotes instructions, which name a cause, and the program's symbols, which do not.
std::string ptxasSignature(const Complaint &complaint) {
  llvm::StringRef quoted = firstMatch("'([^']+)'", complaint.words);
  bool isSymbol =
      matches("(symbol|function|variable|entry|[Ll]abel|Call to|parameter|of) '", complaint.words);
  std::string words = complaint.words.str();
  if (isSymbol && !quoted.empty() && !quoted.starts_with("__") && !quoted.starts_with("."))
    words.replace(quoted.data() - complaint.words.data(), quoted.size(), "X");
  std::string signature = "ptxas: " + generalize(words);
  if (complaint.words.starts_with("Parsing error")) {
    llvm::StringRef statement =
        firstMatch("^(@!?%[a-z0-9]+ +)?(\\.?[a-z]+)", complaint.sourceLine, 2);
    signature += " in " + (statement.empty() ? "a statement" : statement.str());
  }
  return signature;
}

std::string amdgpuSignature(const Complaint &complaint) {
  llvm::StringRef mnemonic = firstMatch("^([a-z.][a-z0-9_.]*)", complaint.sourceLine);
  // The kind of instruction, since one fault shows in many of them.
  llvm::StringRef kind = mnemonic.starts_with(".") ? mnemonic : mnemonic.split('_').first;
  bool namesInstruction =
      complaint.words.contains("instruction") && !complaint.words.contains("operand");
  return "llvm-mc: " + generalize(complaint.words) +
         (mnemonic.empty()
              ? ""
              : " in " + (namesInstruction ? generalize(mnemonic) : kind.str() + "_*"));
}

} // namespace

Judgement judgeAssembly(const Case &program, llvm::StringRef assembly, const Compilation &run) {
  if (run.succeeded())
    return {};
  bool isPtx = program.target()->backend == Backend::NVPTX;
  std::string tool = isPtx ? "ptxas" : "llvm-mc";
  Complaint complaint = firstComplaint(assembly, run.log);
  Judgement result;
  // A fault inside ptxas, PTX newer than it, or a target that llvm-mc understands otherwise than
  // llc did, says nothing of the back end.
  if ((isPtx && (run.ending != Ending::Failed || complaint.words.empty() ||
                 isAboutOwnExpansion(complaint))) ||
      program.target()->cpu == "generic-hsa" ||
      matches("Unsupported \\.version|[Ii]nternal (compiler )?error|C7907|target id must match",
              complaint.words)) {
    std::string reason =
        complaint.words.empty() ? "it died or ran too long" : complaint.words.str();
    result.skipped.push_back("assembler: " + tool + ": " + reason);
    return result;
  }
  if (complaint.words.empty())
    complaint.words = "the assembler died";

  result.verdict = Verdict::Assembler;
  result.log = run.log;
  result.message = tool + ": " + complaint.words.str();
  if (!complaint.sourceLine.empty())
    result.message +=
        " (" + llvm::join(llvm::split(complaint.sourceLine.take_front(160), '\t'), " ") + ")";
  result.signature = isPtx ? ptxasSignature(complaint) : amdgpuSignature(complaint);
  result.minor =
      matches("Call to '__|[Uu]nknown symbol '__", complaint.words) && needsRuntimeLibrary(program);
  if (llvm::StringRef reason = excuse(program, complaint); !reason.empty()) {
    result.verdict = Verdict::Unsupported;
    result.signature = reason;
  }
  return result;
}

} // namespace lanefuzz
