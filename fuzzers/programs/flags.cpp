#include "fuzzers/programs/flags.h"

#include "fuzzers/programs/amdgpu/support.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;

/// The newest version that llc 19 knows, for the GPUs that it knows.
constexpr unsigned commonPtx = 85;

std::string ptxFeature(const Gpu &gpu, Random &random) {
  // Most users leave the version to llc.
  if (random.oneIn(4))
    return "";
  bool knownTo19 = gpu.generation <= 90 && gpu.generation != 88;
  if (knownTo19)
    return "+ptx" + std::to_string(random.pick({83U, commonPtx, commonPtx}));
  return gpu.generation == 88 || gpu.generation == 110 || random.oneIn(2) ? "+ptx90" : "+ptx88";
}

std::string amdgpuFeatures(const Gpu &gpu, Random &random) {
  std::vector<std::string> features;
  bool onlyWave32 = gpu.name.starts_with("gfx125");
  if (gpu.generation >= 10 && !onlyWave32 && random.oneIn(4))
    features.emplace_back("+wavefrontsize64");
  if (gpu.generation >= 11 && !onlyWave32 && random.percent(60))
    features.emplace_back(random.percent(65) ? "+real-true16" : "-real-true16");
  // Later GPUs have no other way to reach the stack.
  if ((gpu.name == "gfx900" || gpu.name == "gfx90a" || gpu.name == "gfx1030") && random.oneIn(12))
    features.emplace_back("+enable-flat-scratch");
  if (gpu.generation >= 10 && !onlyWave32 && random.oneIn(16))
    features.emplace_back("+cumode");
  return llvm::join(features, ",");
}

} // namespace

Case chooseFlags(const Gpu &gpu, Features &features, Random &random) {
  Case program;
  bool amdgpu = gpu.backend == Backend::AMDGPU;
  // HSA has no shaders.
  bool graphics = features.has(Shaders) && hasGraphics(gpu);
  program.setFlag("mtriple", graphics ? "amdgcn-amd-amdpal" : defaultTriple(gpu.backend));
  program.setFlag("mcpu", gpu.name);
  std::string attributes = amdgpu ? amdgpuFeatures(gpu, random) : ptxFeature(gpu, random);
  if (!attributes.empty())
    program.setFlag("mattr", attributes);
  if (const char *level = random.pick({"0", "1", "3", "3", "", "", "", ""}); *level)
    program.setFlag("O", level);
  if (amdgpu && features.has(GlobalIsel))
    program.setFlag("global-isel");
  if (!features.has(Flags))
    program.flags.resize(2);
  fitFeatures(features, gpu, program);
  return program;
}

void fitFeatures(Features &features, const Gpu &gpu, const Case &program) {
  auto remove = [&](std::initializer_list<Feature> list) {
    for (Feature feature : list)
      features.remove(feature);
  };
  features.set(Shaders, program.flag("mtriple").value_or("").ends_with("amdpal"));
  features.set(GlobalIsel, program.enables("global-isel"));
  if (features.has(Shaders)) {
    remove({Calls, Globals, CrossLane, DynamicAllocas, Traps, Uniform, Lds, Runtime});
    // Shaders are not run anyway.
    for (Feature feature : {TargetIntrinsics, HardwareIntrinsics})
      features.set(feature, features.allows(feature));
  }
  if (gpu.backend == Backend::NVPTX)
    remove({Uniform, Lds, FatPointers, Matrix});
  if (gpu.backend == Backend::NVPTX && ptxVersion(gpu, program) < 73)
    remove({DynamicAllocas});
  if (gpu.backend == Backend::NVPTX && ptxVersion(gpu, program) < 75)
    remove({DebugInfo});
  // GlobalISel has few rules for these, and a missing rule is hardly worth a report.
  if (features.has(GlobalIsel))
    remove({OddWidths, WideIntegers, Bfloat, Fp128, HugeVectors});

  if (!features.has(Floats))
    remove({Half, Bfloat, FastMath, StrictFloats});
  if (!features.has(TargetIntrinsics))
    remove({HardwareIntrinsics});
  if (!features.has(Vectors))
    remove({OddVectors, HugeVectors});
}

unsigned ptxVersion(const Gpu &gpu, const Case &program) {
  // With none asked for, llc takes the oldest that has the GPU.
  unsigned version = gpu.generation >= 100  ? 86
                     : gpu.name == "sm_90a" ? 80
                     : gpu.generation >= 89 ? 78
                     : gpu.generation >= 86 ? 71
                     : gpu.generation >= 80 ? 70
                                            : 63;
  program.flag("mattr").value_or("").split("+ptx").second.consumeInteger(10, version);
  return version;
}

unsigned waveSize(const Gpu &gpu, const Case &program) {
  if (gpu.backend == Backend::NVPTX)
    return 32;
  bool asked = program.flag("mattr").value_or("").contains("+wavefrontsize64");
  return gpu.generation < 10 || asked ? 64 : 32;
}

} // namespace lanefuzz::programs
