#include "triage/reductions/mir.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {

bool restoresUnsavedMask(llvm::StringRef mir) {
  if (!mir.contains("SI_END_CF"))
    return false;
  llvm::StringSet<> fillers;
  for (llvm::StringRef line : llvm::split(mir, '\n')) {
    if (line == "---")
      fillers.clear();
    llvm::SmallVector<llvm::StringRef> names = registersIn(line);
    if (names.empty())
      continue;
    if (line.contains(" = S_MOV_B") || line.ends_with("IMPLICIT_DEF"))
      fillers.insert(names[0]);
    else if (line.contains("SI_END_CF") && fillers.contains(names[0]))
      return true;
  }
  return false;
}

} // namespace lanefuzz
