#pragma once

#include "fuzzers/programs/features.h"

namespace lanefuzz::programs {

/// llc's flags for a new program. Takes from `features` what the GPU or the flags rule out.
Case chooseFlags(const Gpu &gpu, Features &features, Random &random);

/// Takes from `features` what the GPU or the case's flags rule out.
void fitFeatures(Features &features, const Gpu &gpu, const Case &program);

/// The PTX ISA version that the case gets, as 78 for 7.8.
unsigned ptxVersion(const Gpu &gpu, const Case &program);

unsigned waveSize(const Gpu &gpu, const Case &program);

} // namespace lanefuzz::programs
