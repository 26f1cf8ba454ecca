#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringMap.h>

#include <initializer_list>
#include <vector>

namespace lanefuzz::amdgpu {

/// Visits each name that `patterns` spells. Spaces separate patterns, and braces hold alternatives
/// as in a shell: "{s,v}_not_b32 v_mov_b{16,32}" spells four names.
void expandNames(llvm::StringRef patterns, llvm::function_ref<void(llvm::StringRef)> visit);

/// Rows, each found by any name that its `names` spells.
template <class Row> class NameTable {
public:
  NameTable(std::initializer_list<Row> list) : rows(list) {
    for (const Row &row : rows)
      expandNames(row.names, [&](llvm::StringRef name) { byName[name] = &row; });
  }
  NameTable(const NameTable &) = delete;

  const Row *find(llvm::StringRef name) const { return byName.lookup(name); }

private:
  std::vector<Row> rows;
  llvm::StringMap<const Row *> byName;
};

} // namespace lanefuzz::amdgpu
