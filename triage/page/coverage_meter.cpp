#include "triage/page/coverage_meter.h"

#include "compiler/coverage.h"
#include "compiler/tools.h"
#include "store/history.h"
#include "triage/text.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Demangle/Demangle.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

bool containsAny(StringRef text, std::initializer_list<StringRef> words) {
  return llvm::any_of(words, [&](StringRef word) { return text.contains(word); });
}

/// Takes over one of the demangler's buffers.
std::string withoutNamespaces(char *buffer) {
  static const llvm::Regex namespaces("\\(anonymous namespace\\)::|llvm::");
  std::unique_ptr<char, decltype(&std::free)> owned(buffer, std::free);
  return buffer ? replaceAll(namespaces, "", buffer) : "";
}

/// `Foo` for a member of `llvm::Foo`; otherwise empty. Far cheaper than demangling.
StringRef llvmClassOf(StringRef mangled) {
  size_t length = 0;
  if (!(mangled.consume_front("_ZN4llvm") || mangled.consume_front("_ZNK4llvm")) ||
      mangled.consumeInteger(10, length) || mangled.substr(length).starts_with("E"))
    return "";
  return mangled.take_front(length);
}

bool isIn(Backend backend, const FunctionSymbol &symbol) {
  auto [begin, end] = coverage::addressesOf(backend);
  return symbol.address >= begin && symbol.address < end;
}

/// Classes with code outside the back ends. What a back end has of them is inline functions that
/// the linker happened to take from it.
llvm::StringSet<> sharedClasses() {
  llvm::StringSet<> classes;
  for (const FunctionSymbol &symbol : functionSymbols())
    if (StringRef name = llvmClassOf(symbol.name);
        !name.empty() && !isIn(Backend::AMDGPU, symbol) && !isIn(Backend::NVPTX, symbol) &&
        !name.starts_with("SI") && !containsAny(name, {"AMDGPU", "GCN", "NVPTX"}))
      classes.insert(name);
  return classes;
}

} // namespace

std::string listedName(StringRef mangled) {
  // llc runs neither the R600 back end for these triples nor the new pass manager.
  if (containsAny(mangled, {"R600", "AnalysisManager", "PassBuilder"}) ||
      mangled.starts_with("_ZNSt") || mangled.starts_with("_ZSt"))
    return "";
  std::string terminated = mangled.str();
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(terminated.c_str()) || !demangler.isFunction())
    return "";
  std::string scope = withoutNamespaces(demangler.getFunctionDeclContextName(nullptr, nullptr));
  if (scope == "llvm" || scope == "(anonymous namespace)")
    scope.clear();
  std::string full = withoutNamespaces(demangler.getFunctionName(nullptr, nullptr));
  // A lambda's name starts with that of the function around it.
  std::string name = full.substr(0, full.find_first_of("(<["));
  bool isTemplate = StringRef(scope.empty() ? full : scope).split('(').first.contains('<');
  static const llvm::Regex boilerplate(
      "^(std|cl|__gnu_cxx)::|~|^initialize.*Pass(Once)?$|^LLVMInitialize|::getPassName$");
  return isTemplate || boilerplate.match(name) ? "" : name;
}

CoverageMeter::CoverageMeter(const std::set<Backend> &backends) {
  llvm::StringSet<> shared = sharedClasses();
  for (Backend backend : backends) {
    std::vector<Function> &functions = listed[backend];
    uint64_t previous = 0;
    for (const FunctionSymbol &symbol : functionSymbols()) {
      // Aliases share an address.
      if (!isIn(backend, symbol) || std::exchange(previous, symbol.address) == symbol.address ||
          shared.contains(llvmClassOf(symbol.name)))
        continue;
      if (std::string name = listedName(symbol.name); !name.empty())
        functions.push_back({&symbol, std::move(name)});
    }
  }
}

FunctionCoverage CoverageMeter::measure() const {
  FunctionCoverage measured{llvmVersion(""), timeNow()};
  for (const auto &[backend, functions] : listed) {
    FunctionCoverage::Functions &counts = measured.backends[name(backend).str()];
    BlockCount sum;
    for (const auto &[symbol, name] : functions) {
      auto [reached, total] =
          coverage::blocksBetween(symbol->address, symbol->address + symbol->size);
      if (total == 0)
        continue;
      counts[name] += {reached, total};
      sum += {reached, total};
    }
    // Read last, so that it is no less than the sum while workers are running.
    coverage::Count all = coverage::blocks(backend);
    counts[""] = {all.reached - sum.reached, all.total - sum.total};
  }
  return measured;
}

} // namespace lanefuzz
