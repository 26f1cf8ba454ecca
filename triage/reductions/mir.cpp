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
  constexpr StringRef needed[] = {
      "name", "body", "tracksRegLiveness", "legalized", "regBankSelected", "selected"};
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

void dropBodyLines(Lines &lines, Sites &sites) {
  static const llvm::Regex exit("^ *(S_ENDPGM|SI_RETURN|S_SETPC_B64_return|Return$|bb\\.0[.: ])");
  forBodyLines(lines, [&](std::string &line) {
    if (!exit.match(line) && sites.take())
      line.clear();
  });
}

void definitionsToImplicit(Lines &lines, Sites &sites) {
  static const llvm::Regex definition("^( *%[A-Za-z0-9_]+:[^ (]+(\\([^=]*\\))?) = (.*)");
  forBodyLines(lines, [&](std::string &line) {
    llvm::SmallVector<StringRef> parts;
    if (definition.match(line, &parts) && !parts[3].contains("IMPLICIT_DEF") &&
        !parts[3].starts_with("COPY $") && sites.take())
      line = (parts[1] + (parts[2].empty() ? " = " : " = G_") + "IMPLICIT_DEF").str();
  });
}

void bypassCopies(Lines &lines, Sites &sites) {
  static const llvm::Regex copy("^ *(%[A-Za-z0-9_]+)(:[^ ]+)? = COPY (killed )?(%[A-Za-z0-9_.]+)$");
  static const llvm::Regex name("%[A-Za-z0-9_]+");
  forBodyLines(lines, [&](std::string &line) {
    llvm::SmallVector<StringRef> parts;
    if (!copy.match(line, &parts) || !sites.take())
      return;
    std::string result = parts[1].str(), source = parts[4].str();
    line.clear();
    forBodyLines(lines, [&](std::string &user) {
      user = replaceAll(name, user, [&](llvm::ArrayRef<StringRef> match) {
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

void renumberRegisters(Lines &lines, Sites &sites) {
  if (llvm::is_contained(lines, "registers:") || llvm::is_contained(lines, "liveins:") ||
      !sites.take())
    return;
  static const llvm::Regex number("%[0-9]+");
  llvm::StringMap<size_t> numbers;
  forBodyLines(lines, [&](std::string &line) {
    line = replaceAll(number, line, [&](llvm::ArrayRef<StringRef> match) {
      return "%" + std::to_string(numbers.try_emplace(match[0], numbers.size()).first->second);
    });
  });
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
    Case candidate{best.language, best.flags};
    for (StringRef line : lines) {
      bool startsBlock = line.starts_with("  bb.") && !candidate.body.ends_with("|\n");
      if (!line.trim().empty())
        candidate.body += (startsBlock ? "\n" : "") + padding.sub("\\1 ", line) + "\n";
    }
    return std::optional(candidate);
  };
  return search.sweep(change, Step::Halving);
}

} // namespace

void reduceMIR(Search &search) {
  for (bool changed = true; changed;) {
    changed = search.sweep(dropFlags, Step::Halving);
    for (auto reduction :
         {dropReference, dropDocuments, dropEmbeddedIR, dropKeys, dropReturnedValues, dropBodyLines,
          dropDecorations, bypassCopies, definitionsToImplicit})
      changed |= sweep(search, reduction);
  }
  sweep(search, renumberRegisters);
}

void tidyMIR(Search &search) {
  for (auto reduction : {dropReference, dropEmbeddedIR, dropKeys, renumberRegisters})
    sweep(search, reduction);
}

void reduceLines(Search &search) {
  while (sweep(search, dropAnyLines) || search.sweep(dropFlags, Step::Halving)) {
  }
}

} // namespace lanefuzz
