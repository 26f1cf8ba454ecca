// Code after register allocation: an instruction can go only if what it wrote stays defined.

#include "triage/reductions/mir.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

/// The operand's register without its `$`. Empty if it has none, or one that is always defined.
StringRef registerOf(StringRef operand) {
  StringRef name =
      operand.split('$').second.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
  bool isReserved = llvm::is_contained({"exec", "mode", "flat", "noreg"}, name.split('_').first);
  return isReserved ? "" : name;
}

struct Operands {
  llvm::SmallVector<StringRef> written, read;

  explicit Operands(StringRef line) {
    size_t equals = line.find(" = ");
    for (StringRef operand :
         llvm::split(line.take_front(equals == StringRef::npos ? 0 : equals), ','))
      add(written, operand);
    for (StringRef operand : llvm::split(line.substr(equals == StringRef::npos ? 0 : equals), ','))
      add(operand.contains("implicit-def ") ? written : read, operand);
  }

  static void add(llvm::SmallVector<StringRef> &names, StringRef operand) {
    if (StringRef name = registerOf(operand); !name.empty() && !operand.contains("undef "))
      names.push_back(name);
  }
};

/// The 32-bit registers that the rest of a block reads, as one walks it backward.
class Liveness {
public:
  bool isRead(StringRef name) const {
    return llvm::any_of(partsOf(name), [&](StringRef part) { return live.contains(part); });
  }

  void stepOver(StringRef line) {
    if (line.ltrim().starts_with("bb."))
      return live.clear();
    Operands operands(line);
    for (StringRef name : operands.written)
      if (!isHalf(name))
        for (StringRef part : partsOf(name))
          live.erase(part);
    for (StringRef name : operands.read)
      live.insert_range(partsOf(name));
  }

private:
  static bool isHalf(StringRef name) { return name.contains("_lo") || name.contains("_hi"); }

  static llvm::SmallVector<StringRef> partsOf(StringRef name) {
    return llvm::to_vector(llvm::split(isHalf(name) ? name.split('_').first : name, '_'));
  }

  llvm::StringSet<> live;
};

void walkBackward(Lines &lines, llvm::function_ref<void(std::string &, const Liveness &)> visit) {
  std::vector<std::string *> body;
  forBodyLines(lines, [&](std::string &line) { body.push_back(&line); });
  Liveness liveness;
  for (std::string *line : llvm::reverse(body)) {
    visit(*line, liveness);
    for (StringRef part : llvm::split(*line, '\n'))
      liveness.stepOver(part);
  }
}

} // namespace

void fillKeepingDefined(Lines &lines, const llvm::DenseSet<const std::string *> &chosen) {
  walkBackward(lines, [&](std::string &line, const Liveness &after) {
    if (!chosen.contains(&line))
      return;
    std::string rest = filled(line, Filler::Undefined);
    for (StringRef name : Operands(line).written)
      if (after.isRead(name))
        rest += "\n" + line.substr(0, indentOf(line)) + "$" + name.str() + " = IMPLICIT_DEF";
    line = StringRef(rest).ltrim('\n').str();
  });
}

void dropUnreadFillers(Lines &lines, Sites &sites) {
  walkBackward(lines, [&](std::string &line, const Liveness &after) {
    if (StringRef name = registerOf(line);
        line.ends_with(" = IMPLICIT_DEF") && !name.empty() && !after.isRead(name) && sites.take())
      line.clear();
  });
}

void fillersToLiveIns(Lines &lines, Sites &sites) {
  for (Function function : functionsOf(lines)) {
    std::string *list = nullptr;
    unsigned block = 0;
    forBodyLines(function, [&](std::string &line) {
      StringRef text = StringRef(line).ltrim();
      block += text.starts_with("bb.");
      if (block != 1)
        return;
      if (text.starts_with("liveins:")) {
        list = &line;
      } else if (text.starts_with("$") && !text.starts_with("$scc") &&
                 text.consume_back(" = IMPLICIT_DEF") && list && sites.take()) {
        if (!llvm::is_contained(llvm::split(StringRef(*list).split(": ").second, ", "), text))
          *list += ", " + text.str();
        line.clear();
      }
    });
  }
}

void unbundle(Lines &lines, Sites &sites) {
  bool isTaken = false;
  forBodyLines(lines, [&](std::string &line) {
    if (line.ends_with("{"))
      isTaken = sites.take();
    if (!isTaken)
      return;
    isTaken = StringRef(line).trim() != "}";
    if (!isTaken || StringRef(line).contains("BUNDLE ")) {
      line.clear();
      return;
    }
    line = "    " + StringRef(line).trim(" {").str();
    for (size_t at = 0; (at = line.find("internal ")) != std::string::npos;)
      line.erase(at, StringRef("internal ").size());
  });
}

} // namespace lanefuzz
