#include "emulators/amdgpu/wave.h"

namespace lanefuzz::amdgpu {

using arithmetic::Format;
using Kind = Operand::Kind;

arithmetic::Mode ModeRegister::between(Format from, Format to) const {
  using enum llvm::RoundingMode;
  static constexpr llvm::RoundingMode roundings[] = {NearestTiesToEven, TowardPositive,
                                                     TowardNegative, TowardZero};
  // Each field has two bits for f32, then two for f16 and f64.
  auto field = [&](unsigned shift, Format format) {
    return bits >> (shift + (format == Format::F32 ? 0 : 2)) & 3;
  };
  return {roundings[field(roundingShift, from == Format::F64 ? from : to)],
          !(field(denormalShift, from) & 1), !(field(denormalShift, to) & 2)};
}

Wave::Wave(const Chip &chip, Memory &memory, unsigned lanes)
    : chip(chip), allLanes(llvm::maskTrailingOnes<uint64_t>(chip.waveSize)), memory(memory, lanes),
      vectors(std::make_unique_for_overwrite<PerLane<uint32_t>[]>(vectorCount)) {
  for (unsigned index = 0; index < scalars.size(); ++index)
    scalars[index] = scramble(~index);
  setPair(Exec, llvm::maskTrailingOnes<uint64_t>(lanes));
}

void Wave::fill(unsigned index) {
  if (index >= vectorCount)
    fault("names a vector register that does not exist");
  used[index] = true;
  for (unsigned lane = 0; lane < maxLanes; ++lane)
    vectors[index][lane] = noise(index, lane);
}

uint64_t Wave::read(const Operand &operand, unsigned lane) {
  switch (operand.kind) {
  case Kind::Scalar:
    return operand.count > 1 ? pair(operand.index) : scalars[operand.index];
  case Kind::Vector:
    return llvm::Make_64(operand.count > 1 ? vector(operand.index + 1)[lane] : 0,
                         vector(operand.index)[lane]);
  case Kind::Scc:
    return scc;
  case Kind::Real:
    return arithmetic::convert(Format::F32, Format::F64, operand.value);
  default:
    return operand.value;
  }
}

void Wave::write(const Operand &operand, uint64_t value) {
  if (operand.kind != Kind::Scalar)
    return;
  if (operand.count > 1)
    setPair(operand.index, value);
  else
    scalars[operand.index] = value;
}

void Wave::setPair(unsigned index, uint64_t value) {
  scalars[index] = llvm::Lo_32(value);
  scalars[index + 1] = llvm::Hi_32(value);
}

void Wave::setMask(unsigned index, uint64_t value) {
  if (chip.waveSize == 64)
    setPair(index, value);
  else
    scalars[index] = value;
}

} // namespace lanefuzz::amdgpu
