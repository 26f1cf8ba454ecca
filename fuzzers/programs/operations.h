#pragma once

#include "fuzzers/programs/writer.h"

namespace lanefuzz::programs {

/// A few instructions that are well defined for any operands.
struct Operation {
  /// Returns its result; null if it has none, or cannot be written here.
  Value *(*write)(Writer &);
  unsigned weight;
  Feature needs = Feature::Basic;
};

using Operations = llvm::ArrayRef<Operation>;

/// The last instruction again and again on its own result, which finds analyses that lack a limit.
Value *repeatLast(Writer &w);
/// Mostly masks or shifts the integer, which starts a search for the bits that are demanded of it.
Value *useSomeBits(Writer &w, Value *value);

// One table for each file in operations/.
Operations integerOperations();
Operations idiomOperations();
Operations floatOperations();
Operations vectorOperations();
Operations memoryOperations();
Operations pointerOperations();
Operations globalOperations();
Operations atomicOperations();
Operations controlOperations();
Operations unstructuredOperations();
Operations callOperations();
Operations crossLaneOperations();
Operations matrixOperations();
Operations maskedOperations();
Operations speculationOperations();
Operations assemblyOperations();
Operations fusedOperations();
Operations permuteOperations();
// From amdgpu/.
Operations imageOperations();
Operations bufferOperations();
Operations shaderOperations();
Operations ldsOperations();
Operations frameOperations();
Operations amdgpuAssemblyOperations();
Operations runtimeOperations();
Operations strictOperations();
Operations pipelineOperations();
// From nvptx/.
Operations nvptxKernelOperations();
Operations nvptxFoldOperations();
Operations nvptxAssemblyOperations();
// From intrinsics/.
Operations intrinsicOperations();

} // namespace lanefuzz::programs
