#include "emulators/amdgpu/name_table.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>

namespace lanefuzz::amdgpu {
namespace {

void expand(llvm::SmallString<48> name, llvm::StringRef pattern,
            llvm::function_ref<void(llvm::StringRef)> visit) {
  auto [plain, braced] = pattern.split('{');
  name += plain;
  if (braced.empty())
    return visit(name);
  auto [choices, rest] = braced.split('}');
  for (llvm::StringRef choice : llvm::split(choices, ','))
    expand({name, choice}, rest, visit);
}

} // namespace

void expandNames(llvm::StringRef patterns, llvm::function_ref<void(llvm::StringRef)> visit) {
  for (llvm::StringRef pattern : llvm::split(patterns, ' '))
    expand({}, pattern, visit);
}

} // namespace lanefuzz::amdgpu
