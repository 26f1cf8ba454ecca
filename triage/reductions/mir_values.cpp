// Reductions that make an instruction read another virtual register, so that its source can go.

#include "triage/reductions/mir.h"
#include "triage/text.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

/// Both sides without their `%`.
using Renaming = llvm::StringMap<std::string>;

void rename(Function lines, const Renaming &names) {
  if (!names.empty())
    forBodyLines(lines, [&](std::string &line) {
      line = renameRegisters(
          line, [&](StringRef name) { return names.contains(name) ? names.at(name) : name.str(); });
    });
}

struct Definition {
  std::string *line = nullptr;
  /// The register's class, and all that follows the `=`.
  std::string kind, instruction;
};

/// The registers that one instruction defines, whole and as its only result.
llvm::StringMap<Definition> soleDefinitions(Function lines) {
  llvm::StringMap<Definition> definitions;
  llvm::StringSet<> others;
  forBodyLines(lines, [&](std::string &line) {
    auto [results, instruction] = StringRef(line).split(" = ");
    llvm::SmallVector<StringRef> names = registersIn(instruction.empty() ? "" : results);
    Definition definition{&line, results.split(':').second.str(), instruction.str()};
    if (names.size() != 1 || results.contains('.') || definition.kind.empty() ||
        !definitions.try_emplace(names[0], definition).second)
      others.insert_range(names);
  });
  for (StringRef name : others.keys())
    definitions.erase(name);
  return definitions;
}

/// Visits them in the order of the code.
void forDefinitions(Function lines, const llvm::StringMap<Definition> &definitions,
                    llvm::function_ref<void(StringRef, const Definition &)> visit) {
  forBodyLines(lines, [&](std::string &line) {
    llvm::SmallVector<StringRef> names = registersIn(line);
    auto found = names.empty() ? definitions.end() : definitions.find(names[0]);
    if (found != definitions.end() && found->second.line == &line)
      visit(found->first(), found->second);
  });
}

/// The operand that a REG_SEQUENCE puts in this part; empty if it has none.
StringRef pieceOf(StringRef instruction, StringRef part) {
  for (StringRef rest = instruction.split("REG_SEQUENCE ").second; !rest.empty();) {
    auto [piece, tail] = rest.split(", %subreg.");
    if (tail.split(',').first == part)
      return piece.starts_with("killed ") ? piece.split(' ').second : piece;
    rest = tail.split(", ").second;
  }
  return "";
}

} // namespace

void bypassCopies(Lines &lines, Sites &sites) {
  static const llvm::Regex copy(
      "^ *%([A-Za-z0-9_]+)(:[^ ]+)? = COPY (killed )?%([A-Za-z0-9_.]+)(, implicit \\$exec)?$");
  for (Function function : functionsOf(lines)) {
    Renaming sources;
    forBodyLines(function, [&](std::string &line) {
      llvm::SmallVector<StringRef> parts;
      if (!StringRef(line).contains(" = COPY ") || !copy.match(line, &parts) || !sites.take())
        return;
      auto [source, part] = parts[4].split('.');
      std::string origin = sources.contains(source) ? sources[source] : source.str();
      sources[parts[1]] = part.empty() ? origin : origin + "." + part.str();
      line.clear();
    });
    rename(function, sources);
  }
}

void bypassSequences(Lines &lines, Sites &sites) {
  static const llvm::Regex use("%([A-Za-z0-9_]+)\\.([a-z0-9_]+)");
  for (Function function : functionsOf(lines)) {
    llvm::StringMap<Definition> definitions = soleDefinitions(function);
    forBodyLines(function, [&](std::string &line) {
      if (StringRef(line).contains(".sub"))
        line = replaceAll(use, line, [&](llvm::ArrayRef<StringRef> match) {
          auto source = definitions.find(match[1]);
          StringRef piece =
              source == definitions.end() ? "" : pieceOf(*source->second.line, match[2]);
          return (piece.starts_with("%") && sites.take() ? piece : match[0]).str();
        });
    });
  }
}

void bypassMachineInstructions(Lines &lines, Sites &sites) {
  constexpr unsigned deepest = 3;
  for (Function function : functionsOf(lines)) {
    llvm::StringMap<Definition> definitions = soleDefinitions(function);
    Renaming sources;
    forDefinitions(function, definitions, [&](StringRef name, const Definition &definition) {
      // A phi's operands are not defined on every path to its users.
      auto operandsOf = [&](StringRef user) {
        StringRef instruction = definitions.at(user).instruction;
        llvm::SmallVector<StringRef> names =
            registersIn(instruction.contains("PHI ") ? "" : instruction);
        llvm::erase_if(names, [&](StringRef each) { return !definitions.contains(each); });
        return names;
      };
      auto isAlike = [&](StringRef other) {
        return other != name && definitions.at(other).kind == definition.kind;
      };
      llvm::SmallVector<StringRef> level = operandsOf(name);
      for (unsigned depth = 1; depth < deepest && llvm::none_of(level, isAlike); ++depth)
        for (StringRef user : std::exchange(level, {}))
          llvm::append_range(level, operandsOf(user));
      if (auto *source = llvm::find_if(level, isAlike); source != level.end() && sites.take()) {
        std::string origin = sources.contains(*source) ? sources[*source] : source->str();
        sources[name] = origin;
        definition.line->clear();
      }
    });
    rename(function, sources);
  }
}

void mergeFillers(Lines &lines, Sites &sites, Filler filler) {
  for (Function function : functionsOf(lines)) {
    llvm::StringMap<Definition> definitions = soleDefinitions(function);
    Renaming sources;
    llvm::StringMap<std::string> firsts;
    const std::string *last = function.begin();
    forDefinitions(function, definitions, [&](StringRef name, const Definition &definition) {
      // Only the same block's is sure to have been defined.
      const std::string *before = std::exchange(last, definition.line);
      if (std::any_of(before, last, [](StringRef line) { return line.ltrim().starts_with("bb."); }))
        firsts.clear();
      if (*definition.line != filled(*definition.line, filler))
        return;
      auto [first, isNew] = firsts.try_emplace(definition.kind, name);
      if (!isNew && sites.take()) {
        sources[name] = first->second;
        definition.line->clear();
      }
    });
    rename(function, sources);
  }
}

} // namespace lanefuzz
