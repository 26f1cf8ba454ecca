#include "emulators/amdgpu/alu.h"

namespace lanefuzz::amdgpu {

using namespace arithmetic;
using Kind = Operand::Kind;

uint64_t Source::adjust(uint64_t raw) const {
  if (type.isPair)
    raw = truncate(raw >> lowShift, 16) | raw >> highShift << 16;
  raw = extend(raw >> field.shift, field.bits, operand.signExtend);
  return extend((raw & ~cleared) ^ flipped, type.bits, type.isSigned());
}

namespace {

struct Results {
  PerLane<uint64_t> values;
  uint64_t flags = 0;
  /// The lanes that write.
  uint64_t lanes = 0;
};

Lane prepare(const Computation &computation, const Wave &wave) {
  Lane lane = computation.lane;
  Format to = lane.result.isFloat() ? lane.result.format : lane.format();
  lane.mode = wave.mode.between(lane.format(), to);
  lane.modeBits = wave.mode.bits;
  return lane;
}

uint64_t scaleOutput(const Lane &lane, uint64_t value, int power) {
  if ((lane.modeBits & ModeRegister::ieee) || !lane.mode.flushOutputs)
    unmodelled("omod with IEEE mode or denormals");
  value = ldexp(lane.result.format, value, power, lane.mode);
  return value == signBit(lane.result.format) ? 0 : value;
}

uint64_t clamp(const Lane &lane, uint64_t value) {
  if (!lane.result.isFloat())
    return clampInteger(static_cast<int64_t>(value), lane.result.bits, lane.result.isSigned());
  bool keepsNaN = !(lane.modeBits & ModeRegister::dx10Clamp) && isNaN(lane.result.format, value);
  return keepsNaN ? value : saturate(lane.result.format, value);
}

uint64_t evaluate(const Computation &computation, Lane &lane) {
  uint64_t value = computation.operation->compute(lane);
  if (lane.result.kind == Type::Kind::Flag)
    lane.flag = value;
  if (computation.outputScale != 0)
    value = scaleOutput(lane, value, computation.outputScale);
  if (computation.clamps)
    value = clamp(lane, value);
  return truncate(value, lane.result.bits);
}

/// The register that operand `slot` names under `s_set_gpr_idx_on`; nothing if it is out of range.
std::optional<unsigned> indexed(const Wave &wave, const Operand &operand, unsigned slot) {
  if (!hasBit(wave.indexedOperands, slot))
    return operand.index;
  unsigned index = operand.index + (wave.scalars[M0] & 0xFF);
  return index + operand.count <= firstAgpr ? std::optional(index) : std::nullopt;
}

void readVector(Wave &wave, const Operand &operand, unsigned slot, unsigned count,
                PerLane<uint64_t> &values) {
  unsigned index = indexed(wave, operand, slot).value_or(0);
  std::copy_n(wave.vector(index).begin(), count, values.begin());
  if (operand.count > 1) {
    const PerLane<uint32_t> &high = wave.vector(index + 1);
    for (unsigned lane = 0; lane < count; ++lane)
      values[lane] |= uint64_t{high[lane]} << 32;
  }
}

void compute(const Computation &computation, Wave &wave, Results &results) {
  results.lanes = wave.exec();
  unsigned count = llvm::bit_width(results.lanes);
  PerLane<uint64_t> inputs[3];
  for (auto [slot, source] : llvm::enumerate(computation.sources)) {
    PerLane<uint64_t> &values = inputs[slot];
    if (source.operand.kind != Kind::Vector) {
      std::fill_n(values.begin(), count, source.adjust(wave.read(source.operand)));
      continue;
    }
    bool permutes = slot == 0 && computation.dpp;
    readVector(wave, source.operand, slot, permutes ? maxLanes : count, values);
    if (permutes)
      results.lanes = computation.dpp->apply(values, results.lanes);
    for (unsigned lane = 0; lane < count; ++lane)
      values[lane] = source.adjust(values[lane]);
  }
  for (size_t slot = computation.sources.size(); slot < 3; ++slot)
    std::fill_n(inputs[slot].begin(), count, 0);

  uint64_t flags = wave.read(computation.flagIn);
  Lane lane = prepare(computation, wave);
  for (unsigned id : LanesIn(results.lanes)) {
    lane.id = id;
    lane.a = inputs[0][id];
    lane.b = inputs[1][id];
    lane.c = inputs[2][id];
    lane.flag = hasBit(flags, id);
    results.values[id] = evaluate(computation, lane);
    results.flags |= uint64_t{lane.flag} << id;
  }
}

void writeVector(const Destination &destination, const Results &results, Wave &wave) {
  std::optional<unsigned> index = indexed(wave, destination.operand, 3);
  if (!index)
    return;
  auto [shift, bits] = destination.field;
  PerLane<uint32_t> &low = wave.vector(*index + shift / 32);
  shift %= 32;
  uint32_t kept = destination.rest == Destination::Rest::Kept ? ~(truncate(-1, bits) << shift) : 0;
  bool signExtends = destination.rest == Destination::Rest::SignExtended;
  for (unsigned lane : LanesIn(results.lanes))
    low[lane] = (low[lane] & kept) | extend(results.values[lane], bits, signExtends) << shift;
  if (bits == 64) {
    PerLane<uint32_t> &high = wave.vector(*index + 1);
    for (unsigned lane : LanesIn(results.lanes))
      high[lane] = results.values[lane] >> 32;
  }
}

void commit(const Computation &computation, const Results &results, Wave &wave) {
  if (computation.destination.operand.kind == Kind::Vector)
    writeVector(computation.destination, results, wave);
  if (computation.flagOut.kind == Kind::Scalar)
    wave.setMask(computation.flagOut.index, results.flags);
  if (computation.writesExec)
    wave.setMask(Exec, results.flags);
}

} // namespace

void runScalar(const Computation &computation, Wave &wave) {
  Lane lane = prepare(computation, wave);
  uint64_t *inputs[] = {&lane.a, &lane.b, &lane.c};
  for (auto [input, source] : llvm::zip(inputs, computation.sources))
    *input = source.adjust(wave.read(source.operand));
  lane.flag = wave.scc;
  uint64_t value = evaluate(computation, lane);
  wave.scc = computation.operation->traits & TestsResult ? value != 0 : lane.flag;
  if (computation.writesExec) {
    Operand exec = computation.sources.back().operand;
    uint64_t before = wave.read(exec);
    wave.write(exec, value);
    value = before;
  }
  wave.write(computation.destination.operand, value);
}

void runVector(llvm::ArrayRef<Computation> computations, Wave &wave) {
  Results results[2];
  for (auto [computation, result] : llvm::zip(computations, results))
    compute(computation, wave, result);
  for (auto [computation, result] : llvm::zip(computations, results))
    commit(computation, result, wave);
}

} // namespace lanefuzz::amdgpu
