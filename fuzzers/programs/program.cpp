#include "fuzzers/programs/program.h"

#include "fuzzers/programs/operations.h"

namespace lanefuzz::programs {
namespace {

constexpr Operations (*tables[])() = {
    integerOperations,     idiomOperations,        floatOperations,     vectorOperations,
    memoryOperations,      pointerOperations,      globalOperations,    atomicOperations,
    controlOperations,     unstructuredOperations, callOperations,      crossLaneOperations,
    matrixOperations,      assemblyOperations,     intrinsicOperations, maskedOperations,
    speculationOperations, fusedOperations,        permuteOperations,
};

constexpr Operations (*amdgpuTables[])() = {
    imageOperations,  bufferOperations,   shaderOperations,
    ldsOperations,    frameOperations,    runtimeOperations,
    strictOperations, pipelineOperations, amdgpuAssemblyOperations};

constexpr Operations (*nvptxTables[])() = {nvptxKernelOperations, nvptxFoldOperations,
                                           nvptxAssemblyOperations};

} // namespace

Program::Program(llvm::Module &module, const Case &flags, const Gpu &gpu, Features features,
                 Random &random)
    : module(module), context(module.getContext()), layout(module.getDataLayout()), flags(flags),
      gpu(gpu), features(features), random(random) {
  drawTypes();
  // Folds need the same few operations next to each other, which an even mix seldom gives.
  unsigned total = 0;
  auto draw = [&](Operations (*table)()) {
    unsigned emphasis = random.pick({1, 1, 2, 5});
    for (const Operation &operation : table())
      if (has(operation.needs))
        operations.emplace_back(total += operation.weight * emphasis * random.pick({1, 1, 3, 12}),
                                &operation);
  };
  llvm::for_each(tables, draw);
  if (amdgpu())
    llvm::for_each(amdgpuTables, draw);
  else
    llvm::for_each(nvptxTables, draw);
}

const Operation &Program::operation() {
  unsigned ticket = random.below(operations.back().first);
  return *llvm::partition_point(operations, [&](auto &row) { return row.first <= ticket; })->second;
}

} // namespace lanefuzz::programs
