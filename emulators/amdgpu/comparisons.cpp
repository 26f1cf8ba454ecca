#include "emulators/amdgpu/name_table.h"
#include "emulators/amdgpu/operation.h"

namespace lanefuzz::amdgpu {
namespace {

using namespace arithmetic;

uint64_t holds(Lane &l) {
  if (l.type.isFloat())
    return (compare(l.format(), l.a, l.b, l.mode) & l.variant) != 0;
  bool less = l.isSigned() ? static_cast<int64_t>(l.a) < static_cast<int64_t>(l.b) : l.a < l.b;
  return ((less ? Less : l.a == l.b ? Equal : Greater) & l.variant) != 0;
}

uint64_t isInClass(Lane &l) { return (classify(l.format(), l.a) & l.b) != 0; }

struct Condition {
  const char *names;
  unsigned relations;
};

} // namespace

const Operation *findComparison(llvm::StringRef name, unsigned &relations) {
  static const NameTable<Condition> conditions = {
      {"f", 0},
      {"lt", Less},
      {"eq", Equal},
      {"le", Less | Equal},
      {"gt", Greater},
      {"lg ne", Less | Greater},
      {"ge", Greater | Equal},
      {"o", Less | Equal | Greater},
      {"u", Unordered},
      {"nge", Unordered | Less},
      {"nlg", Unordered | Equal},
      {"ngt", Unordered | Less | Equal},
      {"nle", Unordered | Greater},
      {"neq", Unordered | Less | Greater},
      {"nlt", Unordered | Greater | Equal},
      {"t tru", Unordered | Less | Equal | Greater},
  };
  static constexpr Operation plain{"", holds, 0, "flag S"};
  static constexpr Operation signedImmediate{"", holds, 0, "flag S i16"};
  static constexpr Operation unsignedImmediate{"", holds, 0, "flag S u16"};
  static constexpr Operation classTest{"", isInClass, 0, "flag S u16"};

  bool immediate = name.consume_front("s_cmpk_");
  if (!immediate && !name.consume_front("s_cmp_") && !name.consume_front("v_cmp_") &&
      !name.consume_front("v_cmpx_"))
    return nullptr;
  auto [conditionName, type] = name.split('_');
  if (conditionName == "class")
    return &classTest;
  const Condition *condition = conditions.find(conditionName);
  if (!condition)
    return nullptr;
  relations = condition->relations;
  return !immediate ? &plain : type == "i32" ? &signedImmediate : &unsignedImmediate;
}

} // namespace lanefuzz::amdgpu
