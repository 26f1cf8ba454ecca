#include "core/ir.h"

#include "core/error.h"

#include <llvm-c/Target.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/TargetParser/Triple.h>

namespace lanefuzz {
namespace {

llvm::Triple tripleOf(const Target &target) {
  return llvm::Triple(llvm::Triple::normalize(target.triple));
}

/// Where a line's comment starts; a `;` inside quotes starts none.
size_t commentStart(llvm::StringRef line) {
  bool inQuotes = false;
  for (auto [index, c] : llvm::enumerate(line)) {
    inQuotes ^= c == '"';
    if (c == ';' && !inQuotes)
      return index;
  }
  return line.size();
}

/// `declare i32 @llvm.abs.i32(i32, i1)`: the parser restores an intrinsic's attributes by itself.
std::string bareDeclaration(const llvm::Function &intrinsic) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "declare ";
  intrinsic.getReturnType()->print(out, /*IsForDebug=*/false, /*NoDetails=*/true);
  out << " @" << intrinsic.getName() << "(";
  llvm::interleaveComma(intrinsic.getFunctionType()->params(), out,
                        [&](llvm::Type *type) { type->print(out, false, true); });
  if (intrinsic.isVarArg())
    out << (intrinsic.arg_empty() ? "..." : ", ...");
  return text + ")";
}

} // namespace

void initializeTargets() {
  [[maybe_unused]] static const bool once = [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    LLVMInitializeAMDGPUAsmParser();
    LLVMInitializeAMDGPUDisassembler();
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    return true;
  }();
}

std::unique_ptr<llvm::Module> createModule(const Target &target, llvm::LLVMContext &context) {
  auto module = std::make_unique<llvm::Module>("", context);
  module->setTargetTriple(tripleOf(target));
  module->setDataLayout(module->getTargetTriple().computeDataLayout());
  return module;
}

std::unique_ptr<llvm::Module> parseModule(const Case &program, llvm::LLVMContext &context) {
  std::optional<Target> target = program.target();
  if (!target)
    throw Error("the case names no AMDGPU or NVPTX triple");
  llvm::Triple triple = tripleOf(*target);
  llvm::ParserCallbacks callbacks([&](llvm::StringRef, llvm::StringRef) {
    return triple.computeDataLayout(program.enables("nvptx-short-ptr") ? "shortptr" : "");
  });
  llvm::SMDiagnostic diagnostic;
  std::unique_ptr<llvm::Module> module =
      llvm::parseIR({program.body, "<stdin>"}, diagnostic, context, callbacks);
  if (!module)
    throw Error("line " + llvm::Twine(diagnostic.getLineNo()) + ": " + diagnostic.getMessage());
  module->setTargetTriple(triple);
  std::string complaint;
  llvm::raw_string_ostream stream(complaint);
  if (llvm::verifyModule(*module, &stream))
    throw Error("broken IR: " + llvm::StringRef(complaint).split('\n').first);
  return module;
}

std::unique_ptr<llvm::Module> tryParseModule(const Case &program, llvm::LLVMContext &context) {
  try {
    return parseModule(program, context);
  } catch (const Error &) {
    return nullptr;
  }
}

Target targetOf(const llvm::Function &function, const Target &ofCase) {
  return ofCase.withAttributes(function.getFnAttribute("target-cpu").getValueAsString(),
                               function.getFnAttribute("target-features").getValueAsString());
}

std::string printModule(const llvm::Module &module) {
  std::string full;
  llvm::raw_string_ostream(full) << module;

  std::string text;
  for (llvm::StringRef whole : llvm::split(full, '\n')) {
    llvm::StringRef line = whole.take_front(commentStart(whole)).rtrim();
    if (line.starts_with("source_filename") || line.starts_with("target "))
      continue;
    if (line.empty() && (!whole.empty() || text.empty() || text.ends_with("\n\n")))
      continue;
    // Groups come last, so one that nothing has named by now belonged to an intrinsic.
    if (line.starts_with("attributes #")) {
      std::string group = " " + line.split(' ').second.split(' ').first.str();
      if (llvm::none_of(llvm::StringRef("\n ,"),
                        [&](char after) { return llvm::StringRef(text).contains(group + after); }))
        continue;
    }
    const llvm::Function *declared = nullptr;
    if (line.starts_with("declare "))
      declared = module.getFunction(line.split('@').second.split('(').first);
    text += declared && declared->getIntrinsicID() ? bareDeclaration(*declared) : line.str();
    text += '\n';
  }
  return llvm::StringRef(text).rtrim().str() + "\n";
}

} // namespace lanefuzz
