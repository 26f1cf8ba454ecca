#include "fuzzers/programs/features.h"

#include "core/error.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

struct Row {
  GeneratorFeature feature;
  /// The share of programs that may use it.
  unsigned percent;
};

constexpr Row rows[] = {
    {{"globalisel", "AMDGPU's GlobalISel in place of SelectionDAG"}, 15},
    {{"odd-widths", "integers such as i4, i24 and i40"}, 28},
    {{"wide-integers", "integers of more than 64 bits"}, 10},
    {{"floats", "floating point of any type"}, 55},
    {{"half", "the half type"}, 60},
    {{"bfloat", "the bfloat type"}, 30},
    {{"fp128", "fp128 values, which are moved but never computed with"}, 6},
    {{"vectors", "vectors of any length"}, 65},
    {{"odd-vectors", "vector lengths that are 1 or no power of two"}, 35},
    {{"huge-vectors", "vectors of more than 16 elements"}, 3},
    {{"aggregates", "structs and arrays as values"}, 22},
    {{"control-flow", "branches, switches and loops"}, 55},
    {{"irreducible", "loops with several entries"}, 40},
    {{"traps", "llvm.trap and unreachable blocks"}, 20},
    {{"memory", "loads, stores, allocas and memory intrinsics among the arithmetic"}, 50},
    {{"address-spaces", "pointers to shared, private and constant memory, and casts"}, 45},
    {{"fat-pointers", "AMDGPU's buffer pointers, address space 7"}, 10},
    {{"atomics", "atomic operations and fences"}, 16},
    {{"globals", "global variables with initializers"}, 16},
    {{"calls", "calls between functions"}, 22},
    {{"indirect-calls", "calls through pointers"}, 20},
    {{"varargs", "functions that take any number of arguments"}, 15},
    {{"dynamic-allocas", "allocas of a size known only at run time"}, 6},
    {{"fast-math", "fast-math flags and approximate functions"}, 10},
    {{"strict-floats", "constrained floating point and rounding modes, on AMDGPU"}, 4},
    {{"uniform", "AMDGPU kernels whose inputs are the same in all lanes"}, 12},
    {{"lds", "AMDGPU's LDS variables, also in functions that several kernels call"}, 6},
    {{"spills", "too few registers and large stack frames, on AMDGPU"}, 4},
    {{"runtime", "printf, OpenCL metadata and launch state, on AMDGPU"}, 2},
    {{"attributes", "denormal modes, size goals, launch bounds and register limits"}, 25},
    {{"cross-lane", "shuffles, votes and barriers"}, 10},
    {{"matrix", "AMDGPU's MFMA intrinsics"}, 12},
    {{"target-intrinsics", "llvm.amdgcn and llvm.nvvm intrinsics in general"}, 20},
    {{"hardware-intrinsics", "those of them that cannot be run here: images, copies, WMMA"}, 45},
    {{"inline-asm", "inline assembly and callbr"}, 4},
    {{"recent-ir",
      "what llc 19 lacks: masked accesses, four atomics, constructors, flags on casts"},
     6},
    {{"shaders", "AMDGPU's graphics calling conventions"}, 8},
    {{"debug-info", "line tables and variable locations"}, 3},
    {{"pressure", "long programs with many live values"}, 2},
    {{"optimized", "programs that went through the -O2 pipeline"}, 6},
    {{"flags", "every llc flag but the triple and the CPU"}, 100},
};
static_assert(std::size(rows) == static_cast<size_t>(programs::Feature::Basic));

} // namespace

llvm::ArrayRef<GeneratorFeature> generatorFeatures() {
  static const auto features =
      llvm::to_vector(llvm::map_range(rows, [](const Row &row) { return row.feature; }));
  return features;
}

namespace programs {

Features Features::allowedBy(const GeneratorSettings &settings) {
  Features allowed;
  for (const std::string &name : settings.without) {
    const Row *row = llvm::find_if(rows, [&](const Row &r) { return r.feature.name == name; });
    if (row == std::end(rows)) {
      auto names = llvm::map_range(rows, [](const Row &r) { return r.feature.name; });
      throw Error("unknown feature '" + name + "': give any of " + llvm::join(names, ", "));
    }
    allowed.missing.set(row - rows);
  }
  allowed.forbidden = allowed.missing;
  return allowed;
}

Features Features::swarm(Random &random) const {
  Features few = *this;
  // Some programs get more of the types and kinds of memory, as many faults need several at once.
  bool rich = random.oneIn(5);
  for (auto [index, row] : llvm::enumerate(rows)) {
    bool doubled = rich && Feature(index) >= Feature::OddWidths && Feature(index) <= Feature::Calls;
    if (!random.percent(row.percent) &&
        !(doubled && random.percent(std::min(2 * row.percent, 40U))))
      few.missing.set(index);
  }
  return few;
}

} // namespace programs
} // namespace lanefuzz
