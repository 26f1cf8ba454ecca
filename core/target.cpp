#include "core/target.h"

#include "core/error.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/TargetParser/TargetParser.h>

namespace lanefuzz {
namespace {

using enum Backend;

// Weights favour one GPU of each family that the emulators run. One of weight 0 differs little from
// another, and gets a tenth of what weight 1 does.
// clang-format off
constexpr Gpu table[] = {
    {"gfx803", AMDGPU, 8, 1},    {"gfx805", AMDGPU, 8, 0},    {"gfx810", AMDGPU, 8, 0},
    {"gfx900", AMDGPU, 9, 5},    {"gfx902", AMDGPU, 9, 0},    {"gfx904", AMDGPU, 9, 0},
    {"gfx906", AMDGPU, 9, 1},    {"gfx908", AMDGPU, 9, 1},    {"gfx909", AMDGPU, 9, 0},
    {"gfx90a", AMDGPU, 9, 4},    {"gfx90c", AMDGPU, 9, 0},    {"gfx942", AMDGPU, 9, 5},
    {"gfx950", AMDGPU, 9, 5},    {"gfx1010", AMDGPU, 10, 1},  {"gfx1011", AMDGPU, 10, 0},
    {"gfx1012", AMDGPU, 10, 0},  {"gfx1013", AMDGPU, 10, 0},  {"gfx1030", AMDGPU, 10, 4},
    {"gfx1031", AMDGPU, 10, 0},  {"gfx1032", AMDGPU, 10, 0},  {"gfx1033", AMDGPU, 10, 0},
    {"gfx1034", AMDGPU, 10, 0},  {"gfx1035", AMDGPU, 10, 0},  {"gfx1036", AMDGPU, 10, 0},
    {"gfx1100", AMDGPU, 11, 8},  {"gfx1101", AMDGPU, 11, 0},  {"gfx1102", AMDGPU, 11, 0},
    {"gfx1103", AMDGPU, 11, 0},  {"gfx1150", AMDGPU, 11, 1},  {"gfx1151", AMDGPU, 11, 0},
    {"gfx1152", AMDGPU, 11, 0},  {"gfx1153", AMDGPU, 11, 0},  {"gfx1200", AMDGPU, 12, 6},
    {"gfx1201", AMDGPU, 12, 0},  {"gfx1250", AMDGPU, 12, 1},  {"gfx1251", AMDGPU, 12, 0},
    {"sm_75", NVPTX, 75, 8},     {"sm_80", NVPTX, 80, 9},     {"sm_86", NVPTX, 86, 2},
    {"sm_87", NVPTX, 87, 0},     {"sm_88", NVPTX, 88, 0},     {"sm_89", NVPTX, 89, 3},
    {"sm_90", NVPTX, 90, 10},    {"sm_90a", NVPTX, 90, 2},    {"sm_100", NVPTX, 100, 8},
    {"sm_100a", NVPTX, 100, 2},  {"sm_100f", NVPTX, 100, 0},  {"sm_103", NVPTX, 103, 0},
    {"sm_103a", NVPTX, 103, 0},  {"sm_103f", NVPTX, 103, 0},  {"sm_110", NVPTX, 110, 0},
    {"sm_110a", NVPTX, 110, 0},  {"sm_110f", NVPTX, 110, 0},  {"sm_120", NVPTX, 120, 5},
    {"sm_120a", NVPTX, 120, 1},  {"sm_120f", NVPTX, 120, 0},  {"sm_121", NVPTX, 121, 0},
    {"sm_121a", NVPTX, 121, 0},  {"sm_121f", NVPTX, 121, 0},
};
// clang-format on

} // namespace

llvm::StringRef name(Backend backend) { return backend == AMDGPU ? "amdgpu" : "nvptx"; }

llvm::StringRef defaultTriple(Backend backend) {
  return backend == AMDGPU ? "amdgcn-amd-amdhsa" : "nvptx64-nvidia-cuda";
}

Target Target::withAttributes(llvm::StringRef ownCpu, llvm::StringRef ownFeatures) const {
  // PTX has one target for a module, which the flags give.
  if (backend == NVPTX)
    return *this;
  const char *comma = ownFeatures.empty() || features.empty() ? "" : ",";
  return {backend, triple, ownCpu.empty() ? cpu : ownCpu.str(),
          (ownFeatures + comma + features).str()};
}

std::optional<bool> Target::feature(llvm::StringRef name) const {
  std::optional<bool> enabled;
  for (llvm::StringRef each : llvm::split(features, ','))
    if (each.ltrim("+-") == name)
      enabled = !each.starts_with("-");
  return enabled;
}

unsigned Target::waveSize() const {
  bool wide = llvm::AMDGPU::getIsaVersion(cpu).Major < 10 || feature("wavefrontsize64") == true;
  return backend == AMDGPU && wide ? 64 : 32;
}

llvm::ArrayRef<Gpu> gpus() { return table; }

const Gpu *findGpu(llvm::StringRef name) {
  const Gpu *found = llvm::find_if(table, [&](const Gpu &gpu) { return gpu.name == name; });
  return found == std::end(table) ? nullptr : found;
}

std::vector<const Gpu *> selectGpus(llvm::ArrayRef<std::string> names) {
  if (names.empty())
    return selectGpus({"amdgpu", "nvptx"});
  std::vector<const Gpu *> selected;
  for (const std::string &spelling : names) {
    std::string wanted = llvm::StringRef(spelling).trim().lower();
    size_t before = selected.size();
    for (const Gpu &gpu : table) {
      if (gpu.name == wanted)
        selected.insert(selected.end(), names.size() == 1 ? 1 : 100, &gpu);
      else if (name(gpu.backend) == wanted)
        selected.insert(selected.end(), std::max(1U, 10 * gpu.weight), &gpu);
    }
    if (selected.size() == before)
      throw Error("unknown target '" + spelling +
                  "': give amdgpu, nvptx, or a CPU from gfx803 or sm_75 on");
  }
  return selected;
}

} // namespace lanefuzz
