#include "triage/reductions/mir.h"
#include "triage/text.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace lanefuzz {
namespace {

using llvm::StringRef;

/// A phi's values, by the number of the block that they come from. Of two, the later stays.
llvm::MapVector<StringRef, StringRef> incomingValues(StringRef phi) {
  llvm::MapVector<StringRef, StringRef> values;
  for (StringRef operands = phi.split("PHI ").second; !operands.empty();) {
    auto [value, rest] = operands.split(", %bb.");
    values[rest.take_while(llvm::isDigit)] = value;
    operands = rest.split(", ").second;
  }
  return values;
}

/// A copy of the phi's last value that comes from one of these blocks.
std::string phiAsCopy(StringRef phi, const llvm::StringMap<std::string> &earlierBlocks,
                      Filler filler) {
  StringRef source;
  for (auto [block, value] : incomingValues(phi))
    if (earlierBlocks.contains(block))
      source = value;
  return source.empty() ? filled(phi, filler)
                        : (phi.split(" = ").first + " = COPY " + source).str();
}

/// The blocks that branch or fall into each block, by number.
llvm::StringMap<std::set<std::string>> predecessors(Function lines) {
  llvm::StringMap<std::set<std::string>> before;
  std::string block;
  bool fallsThrough = false;
  forBodyLines(lines, [&](StringRef line) {
    line = line.ltrim();
    if (line.consume_front("bb.")) {
      std::string next = line.take_while(llvm::isDigit).str();
      if (fallsThrough)
        before[next].insert(block);
      block = next;
    } else if (!line.contains("PHI ")) {
      for (StringRef target : llvm::drop_begin(llvm::split(line, "%bb.")))
        before[target.take_while(llvm::isDigit)].insert(block);
    }
    fallsThrough = !isExit(line) && !line.starts_with("S_BRANCH ") && !line.starts_with("G_BR ");
  });
  return before;
}

/// Gives each phi one value for each predecessor. A new edge is a loop's, and changes nothing.
void mendPhis(Function lines) {
  llvm::StringMap<std::set<std::string>> before = predecessors(lines);
  std::string block;
  forBodyLines(lines, [&](std::string &line) {
    StringRef text = StringRef(line).ltrim();
    if (text.consume_front("bb."))
      block = text.take_while(llvm::isDigit);
    if (!text.contains("PHI "))
      return;
    llvm::MapVector<StringRef, StringRef> values = incomingValues(text);
    llvm::SmallVector<std::string> operands;
    for (const std::string &from : before[block])
      operands.push_back(
          (values.contains(from) ? values[from] : text.split(' ').first.split(':').first).str() +
          ", %bb." + from);
    line = StringRef(line).split("PHI ").first.str() + "PHI " + llvm::join(operands, ", ");
  });
}

void joinBlocksOf(Function lines, Sites &sites, Filler filler) {
  llvm::StringMap<std::string> mergedInto;
  std::string first;
  std::vector<std::string *> branches;
  bool isMerged = false;
  forBodyLines(lines, [&](std::string &line) {
    StringRef text = StringRef(line).ltrim();
    if (text.consume_front("bb.")) {
      std::string number = text.take_while(llvm::isDigit).str();
      isMerged = !first.empty() && sites.take();
      if (isMerged) {
        line.clear();
        for (std::string *branch : branches)
          *branch = filled(*branch, filler);
      } else {
        first = number;
      }
      mergedInto[number] = first;
      branches.clear();
    } else if (text.contains("PHI ")) {
      if (isMerged)
        line = phiAsCopy(line, mergedInto, filler);
    } else if (isMerged && (text.starts_with("successors:") || text.starts_with("liveins:"))) {
      line.clear();
    } else if (text.contains("%bb.") || isExit(text)) {
      branches.push_back(&line);
    }
  });
  if (!sites.tookAny())
    return;
  renumberBlocks(lines, [&](StringRef number) {
    return mergedInto.contains(number) ? mergedInto[number] : number.str();
  });
  mendPhis(lines);
}

} // namespace

void renumberBlocks(llvm::MutableArrayRef<std::string> lines,
                    llvm::function_ref<std::string(StringRef)> pick) {
  static const llvm::Regex block("bb\\.([0-9]+)");
  forBodyLines(lines, [&](std::string &line) {
    if (StringRef(line).contains("bb."))
      line = replaceAll(block, line,
                        [&](llvm::ArrayRef<StringRef> match) { return "bb." + pick(match[1]); });
  });
}

void joinBlocks(Lines &lines, Sites &sites, Filler filler) {
  for (Function function : functionsOf(lines))
    joinBlocksOf(function, sites, filler);
}

void hoistPhis(Lines &lines) {
  std::string *top = nullptr;
  forBodyLines(lines, [&](std::string &line) {
    StringRef text = StringRef(line).ltrim();
    if (text.starts_with("bb.") || text.starts_with("successors:") ||
        text.starts_with("liveins:")) {
      top = &line + 1;
    } else if (top && text.contains("PHI ")) {
      std::rotate(top, &line, &line + 1);
      ++top;
    }
  });
}

} // namespace lanefuzz
