// Matrix multiply-accumulate, where the result does not depend on how the hardware rounds.

#include "emulators/amdgpu/mfma_layout.h"
#include "emulators/amdgpu/operation.h"
#include "emulators/amdgpu/wave.h"

#include <cmath>

namespace lanefuzz::amdgpu {
namespace {

using llvm::StringRef;
using namespace arithmetic;

struct Mfma {
  MfmaLayout layout;
  Type input, output;
  Operand d, a, b, c;
  /// One bit each for A, B and C.
  unsigned negated;
};

/// All of an operand's elements, by lane and then by item.
class Elements {
public:
  Elements(Wave &wave, const Operand &operand, Type type, unsigned items, bool negated)
      : items(items), values(MfmaLayout::lanes * items) {
    for (unsigned lane = 0; lane < MfmaLayout::lanes; ++lane)
      for (unsigned item = 0; item < items; ++item) {
        uint64_t bits = read(wave, operand, type, lane, item);
        hasDenormal |= type.isFloat() && (classify(type.format, bits) & llvm::fcSubnormal);
        double value = type.isFloat() ? toDouble(type.format, bits)
                                      : static_cast<double>(llvm::SignExtend64(bits, type.bits));
        values[lane * items + item] = negated ? -value : value;
      }
  }

  double operator[](MfmaLayout::Place place) const {
    return values[place.lane * items + place.item];
  }

  bool hasDenormal = false;

private:
  static uint64_t read(Wave &wave, const Operand &operand, Type type, unsigned lane,
                       unsigned item) {
    if (operand.kind != Operand::Kind::Vector)
      return type.expand(operand);
    unsigned index = operand.index + item * type.bits / 32;
    uint64_t high = type.bits == 64 ? wave.vector(index + 1)[lane] : 0;
    return high << 32 | wave.vector(index)[lane] >> item * type.bits % 32;
  }

  unsigned items;
  std::vector<double> values;
};

/// A sum of products, which knows whether every order of adding would give it exactly.
class ExactSum {
public:
  void add(double a, double b) {
    double term = a * b;
    total += term;
    if (!std::isfinite(a) || !std::isfinite(b) || a == 0 || b == 0)
      return;
    magnitude += std::abs(term);
    lowestBit = std::min(lowestBit, lowestBitOf(a) + lowestBitOf(b));
  }

  bool isExactIn(Format format) const {
    const llvm::fltSemantics &limits = semantics(format);
    if (lowestBit == noBit)
      return true;
    int highestBit = std::ilogb(magnitude);
    return highestBit <= llvm::APFloat::semanticsMaxExponent(limits) &&
           lowestBit >= llvm::APFloat::semanticsMinExponent(limits) &&
           highestBit < lowestBit + static_cast<int>(llvm::APFloat::semanticsPrecision(limits));
  }

  double total = -0.0;

private:
  static constexpr int noBit = 1 << 20;

  static int lowestBitOf(double value) {
    auto bits = llvm::bit_cast<uint64_t>(value);
    return static_cast<int>(bits >> 52 & 0x7FF) - 1075 + llvm::countr_zero(bits | 1ULL << 52);
  }

  double magnitude = 0;
  int lowestBit = noBit;
};

void run(const Mfma &mfma, Wave &wave) {
  const MfmaLayout &layout = mfma.layout;
  Elements a(wave, mfma.a, mfma.input, layout.inputItems(), mfma.negated & 1);
  Elements b(wave, mfma.b, mfma.input, layout.inputItems(), mfma.negated & 2);
  Elements c(wave, mfma.c, mfma.output, layout.resultItems, mfma.negated & 4);
  auto element = [&](unsigned block, unsigned row, unsigned column) -> uint64_t {
    double addend = c[layout.d(block, row, column)];
    // Doubles are a chain of ordinary fused multiply-adds, denormals included.
    if (layout.wide) {
      for (unsigned step = 0; step < layout.k; ++step)
        addend = std::fma(a[layout.a(block, row, step)], b[layout.b(block, step, column)], addend);
      return llvm::bit_cast<uint64_t>(addend);
    }
    ExactSum sum;
    sum.add(addend, 1);
    for (unsigned step = 0; step < layout.k; ++step)
      sum.add(a[layout.a(block, row, step)], b[layout.b(block, step, column)]);
    if (!mfma.output.isFloat())
      return static_cast<int64_t>(sum.total);
    if (a.hasDenormal || b.hasDenormal || !sum.isExactIn(Format::F32))
      unmodelled("MFMA that rounds");
    return fromDouble(Format::F32, sum.total);
  };
  // EXEC does not apply: the whole wave takes part.
  unsigned words = mfma.output.bits / 32;
  for (unsigned block = 0; block < layout.blocks(); ++block)
    for (unsigned row = 0; row < layout.m; ++row)
      for (unsigned column = 0; column < layout.n; ++column) {
        auto [lane, item] = layout.d(block, row, column);
        uint64_t bits = element(block, row, column);
        for (unsigned word = 0; word < words; ++word)
          wave.vector(mfma.d.index + item * words + word)[lane] = bits >> word * 32;
      }
}

} // namespace

// Names are spelled v_mfma_f32_32x32x4f16, v_mfma_f32_32x32x4bf16_1k or v_mfma_f32_32x32x4_2b_f16.
Step bindMfma(Instruction &instruction, const Chip &) {
  StringRef name = instruction.name;
  if (!name.consume_front("v_mfma_"))
    return nullptr;
  auto [outputName, rest] = name.split('_');
  MfmaLayout layout{};
  if (rest.consumeInteger(10, layout.m) || !rest.consume_front("x") ||
      rest.consumeInteger(10, layout.n) || !rest.consume_front("x") ||
      rest.consumeInteger(10, layout.k))
    return nullptr;
  rest.consume_back("_1k");
  std::optional<Type> output = Type::parse(outputName);
  std::optional<Type> input = Type::parse(rest.substr(rest.rfind('_') + 1));
  if (!output || !input || (input->isFloat() && input->bits == 8))
    return nullptr;
  layout.wide = output->bits == 64;
  layout.resultItems = instruction.operand(0).count * 32 / output->bits;
  if (layout.blocks() == 0 || layout.inputItems() == 0)
    return nullptr;
  Mfma mfma{layout,
            *input,
            *output,
            instruction.operand(0),
            instruction.operand(1),
            instruction.operand(2),
            instruction.operand(3),
            instruction.bits("neg")};
  return [mfma](Wave &wave) { run(mfma, wave); };
}

} // namespace lanefuzz::amdgpu
