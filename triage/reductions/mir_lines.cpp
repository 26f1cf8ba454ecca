#include "triage/reductions/mir.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {

using llvm::StringRef;

std::vector<Function> functionsOf(Lines &lines) {
  std::vector<Function> functions;
  for (Function rest = lines; !rest.empty(); rest = rest.drop_front(functions.back().size()))
    functions.emplace_back(rest.begin(), std::find(rest.begin() + 1, rest.end(), "---"));
  return functions;
}

void forBodyLines(llvm::MutableArrayRef<std::string> lines,
                  llvm::function_ref<void(std::string &)> visit) {
  bool inBody = false;
  for (std::string &line : lines) {
    if (indentOf(line) == 0)
      inBody = line.starts_with("body:");
    else if (inBody && !line.empty())
      visit(line);
  }
}

llvm::SmallVector<StringRef> registersIn(StringRef text) {
  llvm::SmallVector<StringRef> names;
  for (StringRef rest : llvm::drop_begin(llvm::split(text, '%')))
    names.push_back(rest.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; }));
  return names;
}

std::string renameRegisters(StringRef text, llvm::function_ref<std::string(StringRef)> pick) {
  std::string result;
  const char *done = text.begin();
  for (StringRef name : registersIn(text)) {
    result.append(done, name.begin()).append(pick(name));
    done = name.end();
  }
  return result.append(done, text.end());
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

std::string filled(StringRef line, Filler filler) {
  constexpr std::pair<StringRef, StringRef> zeros[] = {
      {"vgpr_32", "V_MOV_B32_e32 0, implicit $exec"},
      {"agpr_32", "V_ACCVGPR_WRITE_B32_e64 0, implicit $exec"},
      {"av_32", "AV_MOV_B32_IMM_PSEUDO 0, implicit $exec"},
      {"vreg_64", "V_MOV_B64_PSEUDO 0, implicit $exec"},
      {"av_64", "AV_MOV_B64_IMM_PSEUDO 0, implicit $exec"},
      {"sreg_32", "S_MOV_B32 0"},
      {"sgpr_32", "S_MOV_B32 0"},
      {"sreg_64", "S_MOV_B64 0"},
      {"sgpr_64", "S_MOV_B64 0"}};
  auto [results, instruction] = line.split(" = ");
  llvm::SmallVector<std::string> lines;
  for (StringRef result : llvm::split(instruction.empty() ? "" : results.ltrim(), ", ")) {
    StringRef kind = result.split(':').second;
    const auto *zero = llvm::find_if(zeros, [&](auto &row) { return kind.starts_with(row.first); });
    if (kind.empty() || result.starts_with("dead ") ||
        (filler == Filler::Zero && zero == std::end(zeros)))
      continue;
    StringRef fill = filler == Filler::Zero ? zero->second
                     : kind.contains('(')   ? "G_IMPLICIT_DEF"
                                            : "IMPLICIT_DEF";
    lines.push_back((line.take_front(indentOf(line)) + result + " = " + fill).str());
  }
  return llvm::join(lines, "\n");
}

} // namespace lanefuzz
