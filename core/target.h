#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>
#include <vector>

namespace lanefuzz {

enum class Backend { AMDGPU, NVPTX };

/// "amdgpu" or "nvptx".
llvm::StringRef name(Backend backend);

/// The triple that our own cases use.
llvm::StringRef defaultTriple(Backend backend);

struct Gpu {
  llvm::StringRef name;
  Backend backend;
  /// AMDGPU: the major version (gfx942 is 9). NVPTX: the SM number (sm_90a is 90).
  unsigned generation;
  /// Its share of a default campaign; 0 if it is fuzzed only when named.
  unsigned weight;
};

/// Every GPU that lanefuzz generates programs for.
llvm::ArrayRef<Gpu> gpus();

/// Null for a name that is not in the table.
const Gpu *findGpu(llvm::StringRef name);

/// The GPUs that `--target` values mean: CPU names, `amdgpu` or `nvptx`; none means both back ends.
/// A GPU appears in proportion to its weight, so a uniform pick is a weighted one. Throws Error.
std::vector<const Gpu *> selectGpus(llvm::ArrayRef<std::string> names);

/// What a case is compiled for.
struct Target {
  Backend backend = Backend::AMDGPU;
  std::string triple;
  /// Empty if the case leaves it to llc.
  std::string cpu;
  /// As `-mattr` takes them.
  std::string features;

  /// What a function with these `target-cpu` and `target-features` attributes is compiled for.
  Target withAttributes(llvm::StringRef ownCpu, llvm::StringRef ownFeatures) const;
  /// As the last mention of the feature sets it; nothing if there is none.
  std::optional<bool> feature(llvm::StringRef name) const;
  unsigned waveSize() const;

  bool operator==(const Target &) const = default;
};

} // namespace lanefuzz
