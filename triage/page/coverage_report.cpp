#include "triage/page/coverage_report.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace lanefuzz {
namespace {

std::string groupOf(llvm::StringRef function) {
  if (!function.contains("::"))
    return "(free functions)";
  llvm::StringRef scope = function.rsplit("::").first;
  for (llvm::StringRef suffix : {"Legacy", "Pass", "Legacy", "Wrapper", "Impl"})
    if (scope != suffix)
      scope.consume_back(suffix);
  return scope.str();
}

uint64_t missed(const BlockCount &count) { return count.total - count.reached; }

std::pair<int64_t, llvm::StringRef> rank(const BlockCount &count, llvm::StringRef name) {
  return {-static_cast<int64_t>(missed(count)), name};
}

void printRow(const BlockCount &count, unsigned indent, llvm::StringRef name,
              llvm::raw_ostream &out) {
  llvm::StringRef state = count.reached == 0 ? "never" : missed(count) ? "part" : "all";
  out << llvm::formatv("{0,-5} {1,7} {2,7}", state, count.reached, count.total);
  llvm::printEscapedString(name, out.indent(indent));
  out << "\n";
}

} // namespace

std::vector<CoverageGroup> groupCoverage(const FunctionCoverage &coverage) {
  std::vector<CoverageGroup> groups;
  for (const auto &[backend, functions] : coverage.backends) {
    std::map<std::string, CoverageGroup> byName;
    for (const auto &[function, count] : functions) {
      if (function.empty())
        continue;
      std::string name = groupOf(function);
      CoverageGroup &group = byName.try_emplace(name, CoverageGroup{backend, name}).first->second;
      group.blocks += count;
      group.functions.emplace_back(function, count);
    }
    for (auto &[name, group] : byName) {
      std::ranges::sort(group.functions, {},
                        [](const auto &function) { return rank(function.second, function.first); });
      groups.push_back(std::move(group));
    }
  }
  std::ranges::sort(groups, {},
                    [](const CoverageGroup &group) { return rank(group.blocks, group.name); });
  return groups;
}

void printCoverage(const FunctionCoverage &coverage, llvm::raw_ostream &out) {
  std::vector<CoverageGroup> groups = groupCoverage(coverage);
  for (const auto &[backend, functions] : coverage.backends) {
    BlockCount listed, unlisted;
    size_t count = 0, never = 0;
    for (const auto &[name, blocks] : functions) {
      (name.empty() ? unlisted : listed) += blocks;
      count += !name.empty();
      never += !name.empty() && blocks.reached == 0;
    }
    out << llvm::formatv("{0}, LLVM {1}: reached {2:N} of {3:N} listed blocks, and never entered "
                         "{4:N} of {5:N} functions.\nNot listed: {6:N} blocks of R600, the new "
                         "pass manager, templates and start-up code.\n\n"
                         "      reached  blocks  pass or class, then its functions\n",
                         backend, coverage.llvm, listed.reached, listed.total, never, count,
                         unlisted.total);
    for (const CoverageGroup &group : groups) {
      if (group.backend != backend)
        continue;
      printRow(group.blocks, 2, group.name, out);
      for (const auto &[name, blocks] : group.functions)
        printRow(blocks, 4, name, out);
    }
    out << "\n";
  }
}

} // namespace lanefuzz
