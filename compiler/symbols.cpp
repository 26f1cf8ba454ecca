#include "compiler/symbols.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/MemoryBuffer.h>

namespace lanefuzz {
namespace {

std::vector<FunctionSymbol> readSymbols() {
  // The names point into it for good.
  static auto file = llvm::MemoryBuffer::getFile("/proc/self/exe", false, false);
  std::vector<FunctionSymbol> functions;
  if (!file)
    return functions;
  auto elf = llvm::cantFail(llvm::object::ELF64LEFile::create((*file)->getBuffer()));
  for (const auto &section : llvm::cantFail(elf.sections())) {
    if (section.sh_type != llvm::ELF::SHT_SYMTAB)
      continue;
    llvm::StringRef names = llvm::cantFail(elf.getStringTableForSymtab(section));
    for (const auto &symbol : llvm::cantFail(elf.symbols(&section)))
      if (symbol.getType() == llvm::ELF::STT_FUNC && symbol.st_size != 0)
        functions.push_back({symbol.st_value, symbol.st_size, names.data() + symbol.st_name});
  }
  llvm::sort(functions, [](const FunctionSymbol &a, const FunctionSymbol &b) {
    return std::tie(a.address, a.name) < std::tie(b.address, b.name);
  });
  return functions;
}

} // namespace

llvm::ArrayRef<FunctionSymbol> functionSymbols() {
  static const std::vector<FunctionSymbol> functions = readSymbols();
  return functions;
}

std::string functionAt(uint64_t address) {
  llvm::ArrayRef<FunctionSymbol> functions = functionSymbols();
  const FunctionSymbol *after = llvm::partition_point(
      functions, [&](const FunctionSymbol &each) { return each.address <= address; });
  // Where LLVM was told that code is unreachable, it may run into the padding after a function.
  constexpr uint64_t padding = 16;
  if (after == functions.begin() || address >= after[-1].address + after[-1].size + padding)
    return "";
  return llvm::demangle(after[-1].name);
}

} // namespace lanefuzz
