#pragma once

#include "fuzzers/generator.h"

#include <bitset>

namespace lanefuzz::programs {

/// What a program may contain. Each has a row in features.cpp, in this order.
enum class Feature {
  GlobalIsel,
  OddWidths,
  WideIntegers,
  Floats,
  Half,
  Bfloat,
  Fp128,
  Vectors,
  OddVectors,
  HugeVectors,
  Aggregates,
  ControlFlow,
  Irreducible,
  Traps,
  Memory,
  AddressSpaces,
  FatPointers,
  Atomics,
  Globals,
  Calls,
  IndirectCalls,
  Varargs,
  DynamicAllocas,
  FastMath,
  StrictFloats,
  Uniform,
  Lds,
  Spills,
  Runtime,
  Attributes,
  CrossLane,
  Matrix,
  TargetIntrinsics,
  HardwareIntrinsics,
  InlineAsm,
  RecentIr,
  Shaders,
  DebugInfo,
  Pressure,
  Optimized,
  Flags,
  /// Every program has this one, and it has no row.
  Basic
};

class Features {
public:
  /// All but the named ones. Throws Error for an unknown name.
  static Features allowedBy(const GeneratorSettings &settings);

  /// A random few of these. Small sets keep one frequent crash from hiding the other faults.
  Features swarm(Random &random) const;

  bool has(Feature feature) const { return !missing[static_cast<size_t>(feature)]; }
  /// Whether the user lets programs have it, drawn or not.
  bool allows(Feature feature) const { return !forbidden[static_cast<size_t>(feature)]; }
  void remove(Feature feature) { set(feature, false); }
  void set(Feature feature, bool on) { missing.set(static_cast<size_t>(feature), !on); }

private:
  std::bitset<static_cast<size_t>(Feature::Basic) + 1> missing, forbidden;
};

} // namespace lanefuzz::programs
