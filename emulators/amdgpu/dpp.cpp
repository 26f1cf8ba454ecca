#include "emulators/amdgpu/dpp.h"

namespace lanefuzz::amdgpu {
namespace {

constexpr int invalid = -1;

int inRow(int lane, int position) {
  return position >= 0 && position < 16 ? (lane & ~15) + position : invalid;
}

int broadcast(int lane, int last) {
  if (lane <= last)
    return invalid;
  return last == 15 ? (lane & ~15) - 1 : last;
}

struct Control {
  const char *name;
  int (*source)(int lane, int amount);
};

constexpr Control controls[] = {
    {"row_shl", [](int lane, int amount) { return inRow(lane, lane % 16 + amount); }},
    {"row_shr", [](int lane, int amount) { return inRow(lane, lane % 16 - amount); }},
    {"row_ror", [](int lane, int amount) { return inRow(lane, (lane - amount) & 15); }},
    {"row_share", inRow},
    {"row_newbcast", inRow},
    {"row_xmask", [](int lane, int amount) { return inRow(lane, lane % 16 ^ amount); }},
    {"row_mirror", [](int lane, int) { return lane ^ 15; }},
    {"row_half_mirror", [](int lane, int) { return lane ^ 7; }},
    {"row_bcast", broadcast},
    {"wave_shl", [](int lane, int) { return lane == 63 ? invalid : lane + 1; }},
    {"wave_shr", [](int lane, int) { return lane - 1; }},
    {"wave_rol", [](int lane, int) { return (lane + 1) & 63; }},
    {"wave_ror", [](int lane, int) { return (lane - 1) & 63; }},
};

bool findSources(Instruction &instruction, PerLane<int8_t> &from) {
  for (llvm::StringRef key : {"quad_perm", "dpp8"})
    if (auto group = instruction.list(key); !group.empty()) {
      for (unsigned lane = 0; lane < maxLanes; ++lane)
        from[lane] = lane - lane % group.size() + group[lane % group.size()];
      return true;
    }
  for (const Control &control : controls)
    if (std::optional<llvm::StringRef> text = instruction.modifier(control.name)) {
      int amount = text->empty() ? 0 : instruction.number(control.name);
      for (unsigned lane = 0; lane < maxLanes; ++lane)
        from[lane] = control.source(lane, amount);
      return true;
    }
  return false;
}

} // namespace

std::optional<Dpp> Dpp::parse(Instruction &instruction) {
  Dpp dpp;
  if (!findSources(instruction, dpp.from))
    return std::nullopt;
  unsigned rows = instruction.number("row_mask", 15), banks = instruction.number("bank_mask", 15);
  for (unsigned lane = 0; lane < maxLanes; ++lane)
    if (hasBit(rows, lane / 16) && hasBit(banks, lane / 4 % 4))
      dpp.enabled |= uint64_t{1} << lane;
  dpp.readsZero = instruction.has("bound_ctrl") || instruction.has("dpp8");
  dpp.fetchesInactive = instruction.number("fi");
  return dpp;
}

uint64_t Dpp::apply(PerLane<uint64_t> &values, uint64_t exec) const {
  PerLane<uint64_t> original = values;
  uint64_t writing = exec & enabled;
  for (unsigned lane : LanesIn(writing)) {
    bool valid = from[lane] >= 0 && (fetchesInactive || hasBit(exec, from[lane]));
    values[lane] = valid ? original[from[lane]] : 0;
    if (!valid && !readsZero)
      writing &= ~(uint64_t{1} << lane);
  }
  return writing;
}

} // namespace lanefuzz::amdgpu
