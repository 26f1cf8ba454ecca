#include "oracles/ptxas.h"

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

std::vector<std::string> command(const std::string &ptxas, llvm::StringRef arch, bool quick,
                                 llvm::ArrayRef<std::string> files) {
  std::string name = quick ? "compute_" + arch.substr(3).str() : arch.str();
  std::vector<std::string> arguments = {ptxas, "-c", "-w", "-arch=" + name, "-o", "/dev/null"};
  llvm::append_range(arguments, files);
  return arguments;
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
    std::vector<std::string> files;
    for (size_t index : members)
      files.push_back(folder / fileName(index));
    Compilation run = runTool(command(ptxas, arch, quick, files), "", 10 + members.size());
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

PtxasRun::PtxasRun(std::string ptxas, llvm::StringRef likelyArch, bool quick)
    : ptxas(std::move(ptxas)), quick(quick) {
  start(likelyArch, std::nullopt);
}

void PtxasRun::start(llvm::StringRef newArch, std::optional<llvm::StringRef> input) {
  arch = newArch;
  // Without huge pages, page faults are a third of a short run.
  tool.emplace(command(ptxas, arch, quick, {"/dev/stdin"}), input,
               "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216");
}

void PtxasRun::begin(std::string text) {
  ptx = std::move(text);
  llvm::StringRef own = directiveValue(ptx, "\n.target ");
  if (own != arch || !tool->give(ptx))
    start(own, ptx);
}

std::optional<Compilation> PtxasRun::finish() {
  double cpuSeconds = 30 + ptx.size() * 1e-4;
  Compilation run = tool->wait(cpuSeconds);
  if (run.succeeded())
    return run;
  // Asking ptxas what it accepts takes as long as assembling, so that waits for a failure.
  std::string accepted = ptxasArch(ptxas, ptx);
  if (accepted.empty())
    return std::nullopt;
  if (accepted == arch)
    return run;
  start(accepted, ptx);
  return tool->wait(cpuSeconds);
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
