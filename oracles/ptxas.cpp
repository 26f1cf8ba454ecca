#include "oracles/ptxas.h"

#include "compiler/tools.h"
#include "core/files.h"
#include "oracles/signature.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <map>

namespace lanefuzz {
namespace {

llvm::StringRef directiveValue(llvm::StringRef ptx, llvm::StringRef directive) {
  return ptx.split(directive)
      .second.take_until([](char c) { return c == '\n' || c == ','; })
      .trim();
}

/// 90 for "sm_90a".
unsigned smNumber(llvm::StringRef arch) {
  unsigned number = 0;
  arch.consume_front("sm_");
  arch.consumeInteger(10, number);
  return number;
}

const std::vector<std::string> &acceptedArchs(const std::string &ptxas) {
  static llvm::StringMap<std::vector<std::string>> byProgram;
  auto [entry, isNew] = byProgram.try_emplace(ptxas);
  if (isNew) {
    std::string help = runTool({ptxas, "--help"}).output;
    for (llvm::StringRef word : llvm::split(help, '\''))
      if (word.starts_with("sm_") && word.size() < 9)
        entry->second.push_back(word.str());
  }
  return entry->second;
}

std::vector<std::string> command(const std::string &ptxas, llvm::StringRef arch, bool quick) {
  std::string name = quick ? "compute_" + arch.drop_front(3).str() : arch.str();
  return {ptxas, "-c", "-w", "-arch=" + name, "-o", "/dev/null"};
}

bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; }

/// The name that a line at the top level declares, or nothing.
llvm::StringRef declaredName(llvm::StringRef line) {
  if (!line.starts_with(".") ||
      matches("^\\.(version|target|address_size|param|max|min|req)", line))
    return "";
  // A function's name follows its return parameter.
  if (line.contains("retval"))
    line = line.split(')').second;
  line = line.take_until([](char c) { return llvm::StringRef("([=;").contains(c); }).rtrim();
  return line.drop_front(line.find_last_of(" \t") + 1);
}

/// Files that one ptxas reads share their names, so each gets a suffix of its own.
std::string withDistinctNames(llvm::StringRef ptx, size_t suffix) {
  llvm::StringSet<> names;
  for (llvm::StringRef line : llvm::split(ptx, '\n'))
    names.insert(declaredName(line));
  std::string renamed;
  while (!ptx.empty()) {
    llvm::StringRef between = ptx.take_until(isNameCharacter);
    llvm::StringRef word = ptx.drop_front(between.size()).take_while(isNameCharacter);
    ptx = ptx.drop_front(between.size() + word.size());
    renamed += between;
    renamed += word;
    if (!word.empty() && !between.ends_with(".") && !between.ends_with("%") && names.contains(word))
      renamed += "$" + std::to_string(suffix);
  }
  return renamed;
}

/// Runs ptxas on programs of one architecture, which are files in a folder.
struct Batch {
  const std::string &ptxas;
  llvm::StringRef arch;
  bool quick;
  const ScratchFolder &folder;

  void findRejected(llvm::ArrayRef<size_t> members, std::vector<PtxasRejection> &rejected) const {
    if (members.empty())
      return;
    std::vector<std::string> arguments = command(ptxas, arch, quick);
    for (size_t index : members)
      arguments.push_back(folder / fileName(index));
    Compilation run = runTool(arguments, "", 10 + members.size());
    if (run.succeeded())
      return;
    if (members.size() == 1)
      return rejected.push_back({members[0], std::move(run)});

    std::vector<size_t> unnamed;
    for (size_t index : members) {
      size_t at = run.log.find("/" + fileName(index));
      if (at == std::string::npos)
        unnamed.push_back(index);
      else
        rejected.push_back(
            {index, {Ending::Failed, "", run.log.substr(at, run.log.find('\n', at) - at)}});
    }
    if (unnamed.size() == members.size()) {
      findRejected(members.take_front(members.size() / 2), rejected);
      findRejected(members.drop_front(members.size() / 2), rejected);
    } else if (!quick) {
      // An error in parsing kept the others from the later stages.
      findRejected(unnamed, rejected);
    }
  }

  static std::string fileName(size_t index) { return std::to_string(index) + ".ptx"; }
};

} // namespace

std::string ptxasArch(const std::string &ptxas, llvm::StringRef ptx) {
  llvm::StringRef own = directiveValue(ptx, "\n.target ");
  const std::vector<std::string> &accepted = acceptedArchs(ptxas);
  if (llvm::is_contained(accepted, own))
    return own.str();
  // Code for sm_90a and its kin runs on that GPU alone.
  if (own.empty() || !llvm::isDigit(own.back()))
    return "";
  std::string oldest;
  for (const std::string &arch : accepted)
    if (llvm::isDigit(arch.back()) && smNumber(arch) >= smNumber(own) &&
        (oldest.empty() || smNumber(arch) < smNumber(oldest)))
      oldest = arch;
  return oldest;
}

llvm::StringRef ptxVersion(llvm::StringRef ptx) { return directiveValue(ptx, "\n.version "); }

std::optional<Compilation> runPtxas(const std::string &ptxas, llvm::StringRef ptx, bool quick) {
  auto runFor = [&](llvm::StringRef arch) {
    std::vector<std::string> arguments = command(ptxas, arch, quick);
    arguments.emplace_back("/dev/stdin");
    return runTool(arguments, ptx, 30 + ptx.size() * 1e-4);
  };
  // Asking ptxas what it accepts takes as long as assembling, so that waits for a failure.
  llvm::StringRef own = directiveValue(ptx, "\n.target ");
  Compilation run = runFor(own);
  if (run.succeeded())
    return run;
  std::string arch = ptxasArch(ptxas, ptx);
  if (arch.empty())
    return std::nullopt;
  return arch == own ? run : runFor(arch);
}

std::vector<PtxasRejection> rejectedByPtxas(const std::string &ptxas,
                                            llvm::ArrayRef<std::string> programs, bool quick) {
  ScratchFolder folder;
  std::map<std::string, std::vector<size_t>> byArch;
  for (auto [index, ptx] : llvm::enumerate(programs)) {
    std::string arch = ptxasArch(ptxas, ptx);
    if (arch.empty())
      continue;
    writeFile(folder / Batch::fileName(index), withDistinctNames(ptx, index));
    byArch[arch].push_back(index);
  }
  std::vector<PtxasRejection> rejected;
  for (auto &[arch, members] : byArch)
    Batch{ptxas, arch, quick, folder}.findRejected(members, rejected);
  llvm::sort(rejected,
             [](const PtxasRejection &a, const PtxasRejection &b) { return a.index < b.index; });
  return rejected;
}

} // namespace lanefuzz
