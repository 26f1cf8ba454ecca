#pragma once

#include "emulators/ptx/module.h"

namespace lanefuzz::ptx {

/// Applies `.sat`, `.satfinite` and `.relu`, and gives a NaN the bits that the GPU gives it.
inline uint64_t finishFloat(const Opcode &opcode, arithmetic::Format format, uint64_t result) {
  uint64_t sign = arithmetic::signBit(format);
  if (opcode.has(Sat))
    return arithmetic::saturate(format, result);
  if (arithmetic::isNaN(format, result))
    return format == arithmetic::Format::F64 ? result : sign - 1;
  if (opcode.has(Relu) && result & sign)
    return 0;
  if (opcode.has(SatFinite) && arithmetic::classify(format, result) & llvm::fcInf)
    return result - 1;
  return result;
}

} // namespace lanefuzz::ptx
