#include "triage/reductions/mir.h"
#include "triage/text.h"

namespace lanefuzz {
namespace {

using llvm::StringRef;

/// Blanks `lines[begin]` and those after it, up to the next document.
void blankDocument(Lines &lines, Lines::iterator begin) {
  std::fill(begin, std::find(begin + 1, lines.end(), "---"), "");
}

llvm::MutableArrayRef<std::string> embeddedIR(Lines &lines) {
  auto start = llvm::find(lines, "--- |");
  return llvm::MutableArrayRef(lines).slice(start - lines.begin(),
                                            std::find(start, lines.end(), "---") - start);
}

/// Takes the names of the embedded IR's values and blocks out of the machine code.
void forgetIRNames(Lines &lines) {
  static const llvm::Regex blockName("(bb\\.[0-9]+)(\\.[-A-Za-z0-9_.]+| \\(%ir-block[^),]*\\))");
  static const llvm::Regex value(" (from|into|on) (%ir\\.[^ ,)]+|`[^`]*`|@[^ ,)]+)( \\+ [0-9]+)?");
  static const llvm::Regex slotName("(%stack\\.[0-9]+)\\.[-A-Za-z0-9_.]+|name: [^ ,]+, ");
  for (std::string &line : llvm::make_range(llvm::find(lines, "---"), lines.end()))
    line = replaceAll(slotName, "\\1", replaceAll(value, "", replaceAll(blockName, "\\1", line)));
}

bool opensFunction(StringRef line) { return line.starts_with("  define ") && line.ends_with("{"); }

/// A function that kept its IR but lost its machine code would crash machine passes.
void onlyDeclare(Lines &lines, const std::string &name) {
  llvm::MutableArrayRef<std::string> ir = embeddedIR(lines);
  auto *first = llvm::find_if(
      ir, [&](StringRef line) { return opensFunction(line) && line.contains("@" + name + "("); });
  if (first == ir.end())
    return;
  std::fill(first, std::find(first, ir.end() - 1, "  }") + 1, "");
  *first = "  declare void @" + name + "()";
}

} // namespace

void dropReference(Lines &lines, Sites &sites) {
  auto isComment = [](StringRef line) { return line.starts_with("#"); };
  if (llvm::any_of(lines, isComment) && sites.take())
    llvm::erase_if(lines, isComment);
}

void dropDocuments(Lines &lines, Sites &sites) {
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (*line != "---" || !sites.take())
      continue;
    auto name =
        std::find_if(line, lines.end(), [](StringRef each) { return each.starts_with("name:"); });
    if (name != lines.end())
      onlyDeclare(lines, StringRef(*name).split(':').second.trim().str());
    blankDocument(lines, line);
  }
}

void dropEmbeddedIR(Lines &lines, Sites &sites) {
  auto start = llvm::find(lines, "--- |");
  if (start == lines.end() || !sites.take())
    return;
  blankDocument(lines, start);
  forgetIRNames(lines);
}

void emptyEmbeddedFunctions(Lines &lines, Sites &sites) {
  if (embeddedIR(lines).empty() || !sites.take())
    return;
  bool inFunction = false;
  for (std::string &line : embeddedIR(lines)) {
    if (opensFunction(line)) {
      inFunction = true;
      line += "\n    unreachable";
    } else if (line == "  }") {
      inFunction = false;
    } else if (inFunction || line.starts_with("  ;")) {
      line.clear();
    }
  }
  forgetIRNames(lines);
}

void dropEmbeddedDetails(Lines &lines, Sites &sites) {
  static const llvm::Regex signature("^(  (define|declare)( [a-z_]+(cc|_kernel|_[cghpv]s|_gfx))?)"
                                     "[^@]* (@[^(]+)\\(.*\\)");
  llvm::MutableArrayRef<std::string> ir = embeddedIR(lines);
  for (auto *line = ir.begin(); line != ir.end(); ++line) {
    if (indentOf(*line) != 2 || *line == "  }")
      continue;
    if (sites.take()) {
      auto *last = opensFunction(*line) ? std::find(line, ir.end() - 1, "  }") : line;
      std::fill(line, last + 1, "");
    }
    if (std::string plain = signature.sub("\\1 void \\5()", *line); sites.take())
      *line = plain;
  }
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

} // namespace lanefuzz
