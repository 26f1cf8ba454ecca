#include "triage/reductions/mir.h"
#include "triage/text.h"

#include <llvm/ADT/StringExtras.h>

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

/// Visits the entries listed under the key, and drops the key once it has none.
void forEntries(Function function, StringRef key, llvm::function_ref<void(std::string &)> visit) {
  std::string *head = llvm::find(function, key);
  if (head == function.end())
    return;
  auto entries = Function(head + 1, function.end()).take_until([](StringRef line) {
    return indentOf(line) == 0;
  });
  // One that spans lines is left to `dropSubkeys`.
  for (std::string &entry : entries)
    if (entry.starts_with("  - {") && entry.ends_with("}"))
      visit(entry);
  if (llvm::all_of(entries, [](StringRef line) { return line.empty(); }))
    head->clear();
}

StringRef numberAfter(StringRef lead, StringRef entry) {
  return entry.split(lead).second.take_while(llvm::isDigit);
}

/// Drops keys that stand in by `indent`, with all that is under them.
void dropKeysAt(size_t indent, Lines &lines, Sites &sites) {
  // These say what stage the code is at, and so what llc checks of it.
  llvm::SmallVector<StringRef> needed = {"name", "body", "tracksRegLiveness"};
  if (llvm::any_of(lines, [](StringRef line) { return line.contains(" G_"); }))
    needed.append({"legalized", "regBankSelected", "selected"});
  static const llvm::Regex key("^ *[A-Za-z]+:|^  - ");
  bool inText = false;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (indentOf(*line) == 0)
      inText = line->ends_with("|");
    if (inText || indentOf(*line) != indent || !key.match(*line) ||
        llvm::is_contained(needed, StringRef(*line).split(':').first) || !sites.take())
      continue;
    auto isOutside = [&](StringRef each) { return indentOf(each) <= indent; };
    std::fill(line, std::find_if(line + 1, lines.end(), isOutside), "");
  }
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
  llvm::StringSet<> withCode;
  for (StringRef each : lines)
    if (each.consume_front("name:"))
      withCode.insert(each.trim());
  llvm::MutableArrayRef<std::string> ir = embeddedIR(lines);
  for (auto *line = ir.begin(); line != ir.end(); ++line) {
    if (indentOf(*line) != 2 || *line == "  }")
      continue;
    if (!withCode.contains(StringRef(*line).split('@').second.split('(').first) && sites.take()) {
      auto *last = opensFunction(*line) ? std::find(line, ir.end() - 1, "  }") : line;
      std::fill(line, last + 1, "");
    }
    if (std::string plain = signature.sub("\\1 void \\5()", *line); plain != *line && sites.take())
      *line = plain;
  }
}

void dropEmbeddedAttributes(Lines &lines, Sites &sites) {
  static const llvm::Regex attribute(R"( ("[^"]*"(="[^"]*")?|[a-z_]+(\([^)]*\))?))");
  static const llvm::Regex group(" #[0-9]+");
  Function ir = embeddedIR(lines);
  for (std::string &line : ir) {
    if (!line.starts_with("  attributes #"))
      continue;
    auto [head, list] = StringRef(line).split('{');
    std::string kept = replaceAll(attribute, list, [&](llvm::ArrayRef<StringRef> match) {
      return sites.take() ? "" : match[0].str();
    });
    line = kept == " }" ? "" : head.str() + "{" + kept;
  }
  for (std::string &line : ir)
    if (line.starts_with("  define ") || line.starts_with("  declare "))
      line = replaceAll(group, line, [&](llvm::ArrayRef<StringRef> match) {
        std::string lead = ("  attributes" + match[0] + " ").str();
        bool isDefined = llvm::any_of(ir, [&](StringRef each) { return each.starts_with(lead); });
        return !isDefined && sites.take() ? "" : match[0].str();
      });
}

void dropKeys(Lines &lines, Sites &sites) { dropKeysAt(0, lines, sites); }

void dropSubkeys(Lines &lines, Sites &sites) { dropKeysAt(2, lines, sites); }

void dropPlainRegisterEntries(Lines &lines, Sites &sites) {
  for (Function function : functionsOf(lines))
    if (llvm::is_contained(function, "registers:") && sites.take())
      forEntries(function, "registers:", [](std::string &entry) {
        if (StringRef(entry).count(',') == 1 ||
            entry.ends_with("preferred-register: '', flags: [  ] }"))
          entry.clear();
      });
}

void dropUnusedStackSlots(Lines &lines, Sites &sites) {
  for (Function function : functionsOf(lines)) {
    for (auto [key, lead] : {std::pair("stack:", "%stack."), {"fixedStack:", "%fixed-stack."}}) {
      llvm::StringSet<> used;
      for (StringRef line : function)
        for (StringRef rest : llvm::drop_begin(llvm::split(line, lead)))
          used.insert(rest.take_while(llvm::isDigit));
      forEntries(function, key, [&](std::string &entry) {
        if (!used.contains(numberAfter("id: ", entry)) && sites.take())
          entry.clear();
      });
    }
  }
}

void forgetDroppedRegisters(Lines &lines) {
  for (Function function : functionsOf(lines)) {
    llvm::StringSet<> used;
    forBodyLines(function, [&](StringRef line) { used.insert_range(registersIn(line)); });
    auto isGone = [&](StringRef number) { return !number.empty() && !used.contains(number); };
    forEntries(function, "registers:", [&](std::string &entry) {
      StringRef hint = numberAfter("preferred-register: '%", entry);
      if (isGone(numberAfter("id: ", entry)))
        entry.clear();
      else if (std::string text = ", preferred-register: '%" + hint.str() + "'";
               isGone(hint) && StringRef(entry).contains(text))
        entry.erase(entry.find(text), text.size());
    });
    forEntries(function, "liveins:", [&](std::string &entry) {
      if (isGone(numberAfter("virtual-reg: '%", entry)))
        entry.clear();
    });
  }
}

} // namespace lanefuzz
