#include "triage/check_lines.h"

#include "oracles/signature.h"
#include "triage/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;
using Lines = llvm::SmallVector<StringRef>;

Lines linesOf(StringRef text) { return llvm::to_vector(llvm::split(text.trim('\n'), '\n')); }

/// One line of output as a FileCheck pattern.
std::string patternFor(StringRef line) {
  static const llvm::Regex special("\\{\\{|\\[\\["), blanks("[ \t]+");
  return replaceAll(
      special, replaceAll(blanks, " ", line.trim()),
      [](llvm::ArrayRef<StringRef> match) { return "{{" + llvm::Regex::escape(match[0]) + "}}"; });
}

/// `CHECK:` for the first line, then `CHECK-NEXT:`. Instructions stand in from labels.
std::string checksFor(llvm::ArrayRef<StringRef> code, StringRef lead) {
  std::string checks;
  for (StringRef line : code) {
    std::string pattern = patternFor(line);
    if (checks.empty() && pattern.empty())
      continue;
    bool indented = line.starts_with("\t") || line.starts_with("    ");
    // Printed MIR leaves spaces on its blank lines.
    if (pattern.empty() && !line.empty())
      pattern = "{{  $}}";
    StringRef kind = checks.empty()    ? "CHECK:       "
                     : pattern.empty() ? "CHECK-EMPTY:"
                                       : "CHECK-NEXT:  ";
    checks += (lead + kind + (indented && !pattern.empty() ? "  " : "") + pattern + "\n").str();
  }
  return checks;
}

/// The lines after the first that `isStart` takes, up to the next that `isEnd` takes.
llvm::ArrayRef<StringRef> between(llvm::ArrayRef<StringRef> lines,
                                  llvm::function_ref<bool(StringRef)> isStart,
                                  llvm::function_ref<bool(StringRef)> isEnd) {
  lines = lines.drop_until(isStart);
  lines = lines.empty() ? lines : lines.drop_front().take_until(isEnd);
  while (!lines.empty() && lines.back().trim().empty())
    lines = lines.drop_back();
  return lines;
}

class Checks {
public:
  Checks(const Case &program, StringRef output)
      : printsMIR(program.stopsEarly()), output(linesOf(output)), hasOutput(!output.empty()),
        isPtx(program.backend() == Backend::NVPTX) {
    for (auto [index, line] : llvm::enumerate(this->output)) {
      starts.try_emplace(nameStartedBy(line), index);
      Lines pieces = llvm::to_vector(llvm::split(line, '('));
      for (StringRef before : llvm::drop_end(pieces))
        for (size_t size = 1; size <= before.size() && isNamePart(before.end()[-size]); ++size)
          ++labelMatches[before.take_back(size)];
    }
  }

  /// Empty if llc's output will not have the function under this name.
  std::string forFunction(StringRef name, StringRef lead) {
    if (!matches("^[A-Za-z_][A-Za-z0-9_]*$", name))
      return "";
    std::string label = (printsMIR ? "name: " + name : name + (isPtx ? "(" : ":")).str();
    std::string checks = checksFor(codeOf(name), lead);
    if (hasOutput && checks.empty())
      return "";
    // PTX has its data after the start of the first function, and prototypes there too.
    std::string data = takeData();
    if (isPtx && !printsMIR && (!data.empty() || labelMatches.lookup(name) > 1))
      label = "// -- Begin function " + name.str() + "{{$}}";
    return (lead + "CHECK-LABEL: " + label + "\n" + data + checks).str();
  }

  /// PTX's initializers, the first time that it is called.
  std::string takeData() {
    std::string checks;
    if (std::exchange(dataTaken, true))
      return checks;
    for (StringRef line : output)
      if (isPtx && matches("^(\\.[a-z]+ )*\\.(global|const) .* = ", line))
        checks += "; CHECK:       " + patternFor(line) + "\n";
    return checks;
  }

private:
  static bool isNamePart(char c) { return llvm::isAlnum(c) || c == '_'; }

  /// The function whose code follows this line, if any does.
  StringRef nameStartedBy(StringRef line) const {
    if (printsMIR)
      return line.consume_front("name:") ? line.trim() : "";
    if (isPtx)
      return line.split("Begin function ").second;
    return line.contains(':') ? line.split(':').first : "";
  }

  llvm::ArrayRef<StringRef> codeOf(StringRef name) const {
    auto upTo = [&](llvm::function_ref<bool(StringRef)> isEnd) {
      return between(
          llvm::ArrayRef(output).drop_front(starts.contains(name) ? starts.at(name)
                                                                  : output.size()),
          [](StringRef) { return true; }, isEnd);
    };
    if (printsMIR)
      return between(
          upTo([](StringRef line) { return line == "..."; }),
          [](StringRef line) { return line.starts_with("body:"); },
          [](StringRef) { return false; });
    if (!isPtx)
      return upTo([](StringRef line) { return matches("^(\\.Lfunc_end|[ \t]*\\.section)", line); });
    llvm::ArrayRef<StringRef> function =
        upTo([](StringRef line) { return line.contains("-- End function"); });
    return function.drop_until([](StringRef line) { return line == "{"; });
  }

  bool printsMIR;
  Lines output;
  /// By function name: its first line, and how often FileCheck would find `name(`.
  llvm::StringMap<size_t> starts, labelMatches;
  bool hasOutput, isPtx, dataTaken = false;
};

} // namespace

std::string withCheckLines(const Case &program, StringRef output) {
  Checks checks(program, output);
  std::string text;
  StringRef name;
  for (StringRef line : linesOf(program.body)) {
    text += line.str() + "\n";
    if (program.language == Language::MIR) {
      if (line.starts_with("name:"))
        name = line.split(':').second.trim();
      else if (line.starts_with("body:"))
        text += checks.forFunction(name, "  ; ");
    } else if (line.starts_with("define ") && line.ends_with("{") &&
               // llc may drop a local function, so only its output can vouch for one.
               (!output.empty() || !matches(" (internal|private|linkonce|available_)", line))) {
      text += checks.forFunction(line.split('@').second.split('(').first, "; ");
    }
  }
  return checks.takeData() + text;
}

} // namespace lanefuzz
