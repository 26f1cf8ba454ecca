#include "emulators/amdgpu/name_table.h"
#include "emulators/amdgpu/operation.h"

namespace lanefuzz::amdgpu {
namespace {

using namespace arithmetic;
using Bits = uint64_t;

Bits signedValue(const Lane &l, Bits value) { return extend(value, l.bits(), true); }

Bits extreme(const Lane &l, bool wantsLeast, bool isSigned) {
  if (l.type.isFloat())
    return (wantsLeast ? minimum : maximum)(l.format(), l.a, l.b, NaNRule::Ignore, l.mode);
  bool less = isSigned ? static_cast<int64_t>(signedValue(l, l.a)) <
                             static_cast<int64_t>(signedValue(l, l.b))
                       : l.a < l.b;
  return less == wantsLeast ? l.a : l.b;
}

Bits addHalves(Lane &l) {
  return add(l.format(), l.a, l.b, l.mode) | add(l.format(), l.a >> 16, l.b >> 16, l.mode) << 16;
}

} // namespace

const Operation *findAtomicOperation(llvm::StringRef stem) {
  // clang-format off
  static const NameTable<Operation> table = {
    {"swap wrxchg storexchg", [](Lane &l) { return l.b; }},
    {"cmpswap cmpstore", [](Lane &l) { return l.a == l.c ? l.b : l.a; }},
    {"cmpst", [](Lane &l) { return l.a == l.b ? l.c : l.a; }},
    {"add", [](Lane &l) { return l.type.isFloat() ? add(l.format(), l.a, l.b, l.mode) : l.a + l.b; }},
    {"pk_add", addHalves},
    {"sub", [](Lane &l) { return l.a - l.b; }},
    {"rsub", [](Lane &l) { return l.b - l.a; }},
    {"csub sub_clamp", [](Lane &l) { return l.a >= l.b ? l.a - l.b : 0; }},
    {"cond_sub", [](Lane &l) { return l.a >= l.b ? l.a - l.b : l.a; }},
    {"inc", [](Lane &l) { return l.a >= l.b ? 0 : l.a + 1; }},
    {"dec", [](Lane &l) { return l.a == 0 || l.a > l.b ? l.b : l.a - 1; }},
    {"{,u,f}min min_num", [](Lane &l) { return extreme(l, true, l.isSigned()); }},
    {"{,u,f}max max_num", [](Lane &l) { return extreme(l, false, l.isSigned()); }},
    {"smin", [](Lane &l) { return extreme(l, true, true); }},
    {"smax", [](Lane &l) { return extreme(l, false, true); }},
    {"and", [](Lane &l) { return l.a & l.b; }},
    {"or", [](Lane &l) { return l.a | l.b; }},
    {"xor", [](Lane &l) { return l.a ^ l.b; }},
    {"mskor", [](Lane &l) { return (l.a & ~l.b) | l.c; }},
  };
  // clang-format on
  return table.find(stem);
}

} // namespace lanefuzz::amdgpu
