#include "emulators/ptx/special_registers.h"

#include "emulators/ptx/module.h"

namespace lanefuzz::ptx {
namespace {

struct SpecialRegister {
  /// Without a dimension, it stands for every dimension that no earlier row names.
  llvm::StringRef name;
  uint32_t (*read)(unsigned lane, unsigned lanes) = nullptr;
};

template <uint32_t value> uint32_t always(unsigned, unsigned) { return value; }
uint32_t laneNumber(unsigned lane, unsigned) { return lane; }

constexpr SpecialRegister registers[] = {
    {"%tid.x", laneNumber},
    {"%tid", always<0>},
    {"%ntid.x", [](unsigned, unsigned lanes) { return lanes; }},
    {"%ntid", always<1>},
    {"%ctaid", always<0>},
    {"%nctaid", always<1>},
    {"%clusterid", always<0>},
    {"%nclusterid", always<1>},
    {"%cluster_ctaid", always<0>},
    {"%cluster_nctaid", always<1>},
    {"%cluster_ctarank", always<0>},
    {"%cluster_nctarank", always<1>},
    {"%laneid", laneNumber},
    {"%lanemask_eq", [](unsigned lane, unsigned) { return 1U << lane; }},
    {"%lanemask_lt", [](unsigned lane, unsigned) { return (1U << lane) - 1; }},
    {"%lanemask_le", [](unsigned lane, unsigned) { return (2U << lane) - 1; }},
    {"%lanemask_gt", [](unsigned lane, unsigned) { return ~1U << lane; }},
    {"%lanemask_ge", [](unsigned lane, unsigned) { return ~0U << lane; }},
    {"WARP_SZ", always<32>},
    {"%warpid"},
    {"%nwarpid"},
    {"%smid"},
    {"%nsmid"},
    {"%gridid"},
    {"%clock"},
    {"%clock64"},
    {"%globaltimer"},
};

} // namespace

std::optional<uint32_t> findSpecialRegister(llvm::StringRef name) {
  for (auto [index, row] : llvm::enumerate(registers))
    if (row.name == name || row.name == name.split('.').first)
      return index;
  return std::nullopt;
}

uint32_t readSpecialRegister(uint32_t index, unsigned lane, unsigned lanes) {
  if (!registers[index].read)
    unmodelled(registers[index].name);
  return registers[index].read(lane, lanes);
}

} // namespace lanefuzz::ptx
