// MIR is reduced as text: that works for any llc's MIR, and llc's parser rejects what goes wrong.

#include "triage/reductions/reductions.h"
#include "triage/text.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;
using Lines = std::vector<std::string>;

size_t indentOf(StringRef line) { return line.find_first_not_of(' '); }

/// Blanks `lines[begin]` and those after it while `belongs` holds.
void blank(Lines &lines, size_t begin, llvm::function_ref<bool(StringRef)> belongs) {
  lines[begin].clear();
  for (size_t i = begin + 1; i < lines.size() && belongs(lines[i]); ++i)
    lines[i].clear();
}

void forBodyLines(Lines &lines, llvm::function_ref<void(std::string &)> visit) {
  bool inBody = false;
  for (std::string &line : lines) {
    if (indentOf(line) == 0)
      inBody = line.starts_with("body:");
    else if (inBody && !line.empty())
      visit(line);
  }
}

void dropDocuments(Lines &lines, Sites &sites) {
  for (size_t i = 0; i < lines.size(); ++i)
    if (lines[i] == "---" && sites.take())
      blank(lines, i, [](StringRef line) { return line != "---"; });
}

void dropEmbeddedIR(Lines &lines, Sites &sites) {
  auto start = llvm::find(lines, "--- |");
  if (start == lines.end() || !sites.take())
    return;
  blank(lines, start - lines.begin(), [](StringRef line) { return line != "---"; });
  static const llvm::Regex blockName("(bb\\.[0-9]+)(\\.[-A-Za-z0-9_.]+| \\(%ir-block[^),]*\\))");
  static const llvm::Regex value(" (from|into|on) (%ir\\.[^ ,)]+|`[^`]*`|@[^ ,)]+)( \\+ [0-9]+)?");
  static const llvm::Regex slotName("(%stack\\.[0-9]+)\\.[-A-Za-z0-9_.]+|name: [^ ,]+, ");
  for (std::string &line : lines)
    if (!line.starts_with("#"))
      line = replaceAll(slotName, "\\1", replaceAll(value, "", replaceAll(blockName, "\\1", line)));
}

void dropKeys(Lines &lines, Sites &sites) {
  // These say what stage the code is at, and so what llc checks of it.
  llvm::SmallVector<StringRef> needed = {"name", "body", "tracksRegLiveness"};
  if (llvm::any_of(lines, [](StringRef line) { return line.contains(" G_"); }))
    needed.append({"legalized", "regBankSelected", "selected"});
  static const llvm::Regex key("^(  )?[A-Za-z]+:|^  - ");
  bool inText = false;
  for (size_t i = 0; i < lines.size(); ++i) {
    StringRef line = lines[i];
    size_t indent = indentOf(line);
    if (indent == 0)
      inText = line.ends_with("|");
    if (!inText && key.match(line) && !llvm::is_contained(needed, line.split(':').first) &&
        sites.take())
      for (size_t end = i + 1; end <= lines.size(); ++end)
        if (end == lines.size() || indentOf(lines[end]) <= indent) {
          std::fill(lines.begin() + i, lines.begin() + end, "");
          break;
        }
  }
}

const llvm::Regex &virtualRegister() {
  static const llvm::Regex pattern("%[A-Za-z0-9_]+");
  return pattern;
}

/// How often each virtual register is named.
llvm::StringMap<unsigned> countMentions(Lines &lines) {
  llvm::StringMap<unsigned> counts;
  forBodyLines(lines, [&](StringRef line) {
    for (StringRef rest : llvm::drop_begin(llvm::split(line, '%')))
      ++counts[("%" + rest.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; })).str()];
  });
  return counts;
}

bool isControl(StringRef line) {
  return !line.contains("PHI ") &&
         (line.contains("bb.") || line.contains("successors:") || line.contains("liveins:"));
}

bool isExit(StringRef line) {
  line = line.ltrim();
  return line.starts_with("S_ENDPGM") || line.starts_with("SI_RETURN") ||
         line.starts_with("S_SETPC_B64_return") || line == "Return";
}

/// A result that is still read is left defined, so that each line is a choice of its own.
void dropInstructions(Lines &lines, Sites &sites) {
  static const llvm::Regex definition("^ *(%[A-Za-z0-9_]+):[^ (]+(\\([^=]*\\))? = ");
  std::vector<std::pair<std::string *, std::string>> undefined;
  forBodyLines(lines, [&](std::string &line) {
    llvm::SmallVector<StringRef> parts;
    if (!line.ends_with("IMPLICIT_DEF") && (isControl(line) || isExit(line) || !sites.take()))
      return;
    if (definition.match(line, &parts)) {
      undefined.emplace_back(&line, parts[1]);
      if (!line.ends_with("IMPLICIT_DEF"))
        line = (parts[0] + (parts[2].empty() ? "" : "G_") + "IMPLICIT_DEF").str();
    } else if (!line.ends_with("IMPLICIT_DEF")) {
      line.clear();
    }
  });
  llvm::StringMap<unsigned> mentions = countMentions(lines);
  for (auto &[line, name] : undefined)
    if (mentions[name] == 1)
      line->clear();
}

void dropControlLines(Lines &lines, Sites &sites) {
  forBodyLines(lines, [&](std::string &line) {
    bool isLabel = StringRef(line).ltrim().starts_with("bb.");
    if (((isControl(line) && !isLabel) || line.ends_with("IMPLICIT_DEF")) && sites.take())
      line.clear();
  });
}

/// Gives each block the number that `pick` gives, where its label or an operand names it.
void renumberBlocks(Lines &lines, llvm::function_ref<std::string(StringRef)> pick) {
  static const llvm::Regex block("bb\\.([0-9]+)");
  forBodyLines(lines, [&](std::string &line) {
    line = replaceAll(block, line,
                      [&](llvm::ArrayRef<StringRef> match) { return "bb." + pick(match[1]); });
  });
}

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
std::string phiAsCopy(StringRef phi, const llvm::StringMap<std::string> &earlierBlocks) {
  StringRef source;
  for (auto [block, value] : incomingValues(phi))
    if (earlierBlocks.contains(block))
      source = value;
  return (phi.split(" = ").first + (source.empty() ? " = IMPLICIT_DEF" : " = COPY ") + source)
      .str();
}

/// The verifier does not mind two values from one block, but no pass would make such a phi.
std::string withOneValuePerBlock(StringRef phi) {
  std::string text = phi.split("PHI ").first.str() + "PHI";
  for (auto [block, value] : incomingValues(phi))
    text += ((text.ends_with("PHI") ? " " : ", ") + value + ", %bb." + block).str();
  return text;
}

/// A block joins the one above it, which loses its branches; taking all leaves straight code.
void mergeBlocks(Lines &lines, Sites &sites) {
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
          *branch = StringRef(*branch).contains(" = ")
                        ? StringRef(*branch).split(" = ").first.str() + " = IMPLICIT_DEF"
                        : "";
      } else {
        first = number;
      }
      mergedInto[number] = first;
      branches.clear();
    } else if (text.contains("PHI ")) {
      if (isMerged)
        line = phiAsCopy(line, mergedInto);
    } else if (isMerged && (text.starts_with("successors:") || text.starts_with("liveins:"))) {
      line.clear();
    } else if (text.contains("%bb.") || isExit(text)) {
      branches.push_back(&line);
    }
  });
  renumberBlocks(lines, [&](StringRef number) {
    return mergedInto.contains(number) ? mergedInto[number] : number.str();
  });
  forBodyLines(lines, [](std::string &line) {
    if (StringRef(line).contains("PHI "))
      line = withOneValuePerBlock(line);
  });
}

/// llc works them out from the branches.
void dropSuccessorLists(Lines &lines, Sites &sites) {
  forBodyLines(lines, [&](std::string &line) {
    if (StringRef(line).ltrim().starts_with("successors:") && sites.take())
      line.clear();
  });
}

void bypassCopies(Lines &lines, Sites &sites) {
  static const llvm::Regex copy("^ *(%[A-Za-z0-9_]+)(:[^ ]+)? = COPY (killed )?(%[A-Za-z0-9_.]+)$");
  forBodyLines(lines, [&](std::string &line) {
    llvm::SmallVector<StringRef> parts;
    if (!copy.match(line, &parts) || !sites.take())
      return;
    std::string result = parts[1].str(), source = parts[4].str();
    line.clear();
    forBodyLines(lines, [&](std::string &user) {
      user = replaceAll(virtualRegister(), user, [&](llvm::ArrayRef<StringRef> match) {
        return match[0] == result ? source : match[0].str();
      });
    });
  });
}

void dropReference(Lines &lines, Sites &sites) {
  auto isComment = [](StringRef line) { return line.starts_with("#"); };
  if (llvm::any_of(lines, isComment) && sites.take())
    llvm::erase_if(lines, isComment);
}

void dropDecorations(Lines &lines, Sites &sites) {
  static const llvm::Regex decorations[] = {
      llvm::Regex("(killed|renamable|nofpexcept|nsw|nuw|exact|disjoint) "),
      llvm::Regex(" :: \\(.*\\)$"), llvm::Regex(",? debug-location [^ ,]+"),
      llvm::Regex("\\(0x[0-9a-f]{8}\\)"), llvm::Regex("^ *;.*")};
  forBodyLines(lines, [&](std::string &line) {
    for (const llvm::Regex &decoration : decorations)
      if (decoration.match(line) && sites.take())
        line = replaceAll(decoration, "", line);
  });
}

void dropReturnedValues(Lines &lines, Sites &sites) {
  static const llvm::Regex returned("^( *SI_RETURN) implicit.*");
  forBodyLines(lines, [&](std::string &line) {
    if (returned.match(line) && sites.take())
      line = returned.sub("\\1", line);
  });
}

/// Numbers blocks and registers in order. A name that somebody chose, with no digit, stays.
void renumber(Lines &lines, Sites &sites) {
  if (llvm::is_contained(lines, "registers:") || llvm::is_contained(lines, "liveins:") ||
      llvm::count(lines, "---") > 1 || !sites.take())
    return;
  llvm::StringMap<size_t> registers, blocks;
  auto numberIn = [](llvm::StringMap<size_t> &numbers, StringRef name) {
    return std::to_string(numbers.try_emplace(name, numbers.size()).first->second);
  };
  forBodyLines(lines, [&](std::string &line) {
    if (StringRef label = StringRef(line).ltrim(); label.consume_front("bb."))
      numberIn(blocks, label.take_while(llvm::isDigit));
    line = replaceAll(virtualRegister(), line, [&](llvm::ArrayRef<StringRef> match) {
      return llvm::isDigit(match[0].back()) ? "%" + numberIn(registers, match[0]) : match[0].str();
    });
  });
  renumberBlocks(lines, [&](StringRef number) { return numberIn(blocks, number); });
}

void dropAnyLines(Lines &lines, Sites &sites) {
  for (std::string &line : lines)
    if (!line.empty() && sites.take())
      line.clear();
}

bool sweep(Search &search, void (*reduction)(Lines &, Sites &)) {
  static const llvm::Regex padding("^([A-Za-z]+:) +");
  auto change = [&](const Case &best, Sites &sites) {
    Lines lines;
    for (StringRef line : llvm::split(best.body, '\n'))
      lines.push_back(line.starts_with("#") && !line.starts_with("# IR: ") ? ""
                                                                           : line.rtrim().str());
    reduction(lines, sites);
    if (!sites.tookAny())
      return std::optional<Case>();
    Case candidate{best.language, best.flags};
    for (StringRef line : lines) {
      bool startsBlock = line.starts_with("  bb.") && !candidate.body.ends_with("|\n");
      if (!line.trim().empty())
        candidate.body += (startsBlock ? "\n" : "") +
                          (line[0] == ' ' ? line.str() : padding.sub("\\1 ", line)) + "\n";
    }
    return std::optional(candidate);
  };
  return search.sweep(change, Step::Halving);
}

} // namespace

void reduceMIR(Search &search) {
  // One pass makes a better test than the rest of the pipeline, and is far quicker to try.
  if (std::optional<StringRef> first = search.best().flag("start-before")) {
    Case alone = search.best();
    alone.eraseFlag("start-before");
    alone.setFlag("run-pass", first->split(',').first);
    search.attempt(alone);
  }
  for (bool changed = true; changed;) {
    changed = search.sweep(dropFlags, Step::Halving);
    for (auto reduction :
         {dropReference, dropDocuments, dropEmbeddedIR, dropKeys, dropReturnedValues,
          dropSuccessorLists, dropInstructions, mergeBlocks, dropDecorations, bypassCopies})
      changed |= sweep(search, reduction);
    changed = changed || sweep(search, dropControlLines);
  }
  sweep(search, renumber);
}

void tidyMIR(Search &search) {
  for (auto reduction : {dropReference, dropEmbeddedIR, dropKeys, renumber})
    sweep(search, reduction);
}

void reduceLines(Search &search) {
  while (sweep(search, dropAnyLines) || search.sweep(dropFlags, Step::Halving)) {
  }
}

} // namespace lanefuzz
