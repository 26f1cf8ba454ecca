// AMDGPU's matrix products. Their rounding is not specified, so inputs that round are dropped.

#include "emulators/amdgpu/mfma_layout.h"
#include "emulators/arithmetic.h"
#include "emulators/ir/convergence.h"

#include <cmath>

namespace lanefuzz::ir {
namespace {

using arithmetic::Format;
using Group = llvm::ArrayRef<Operation>;

/// An operand's items by lane and then by item, as numbers. A NaN stands for any that is not known
/// or that hardware may treat specially. No format means integers.
std::vector<double> itemsOf(Group group, unsigned operand, unsigned width,
                            std::optional<Format> format) {
  std::vector<double> items;
  for (const Operation &each : group)
    for (const Datum &value : each[operand])
      for (unsigned low = 0; low < value.width(); low += width) {
        uint64_t bits = value.bits.extractBitsAsZExtValue(width, low);
        bool special = format && *format != Format::F64 &&
                       (arithmetic::classify(*format, bits) & llvm::fcSubnormal);
        items.push_back(!value.exact() || special ? NAN
                        : format                  ? arithmetic::toDouble(*format, bits)
                                                  : llvm::SignExtend64(bits, width));
      }
  return items;
}

/// A sum that is known only while every order of adding, at float's precision, gives the same.
class ExactSum {
public:
  explicit ExactSum(double start) : total(start), start(start) {}

  void addProduct(double a, double b) {
    total += a * b;
    if (std::isfinite(a) && std::isfinite(b) && (a == 0 || b == 0))
      return;
    magnitude += std::abs(a * b);
    coarse &= isMultiple(a, 0x1p-2) && isMultiple(b, 0x1p-2);
    anyProduct = true;
  }

  std::optional<double> value() const {
    bool exact = !anyProduct ||
                 (coarse && isMultiple(start, 0x1p-4) && magnitude + std::abs(start) < 0x1p18);
    return exact && std::isfinite(total) ? std::optional(total) : std::nullopt;
  }
  double total;

private:
  static bool isMultiple(double value, double unit) {
    return std::trunc(value / unit) == value / unit;
  }

  double start, magnitude = 0;
  bool coarse = true, anyProduct = false;
};

void multiplyMatrices(Group group) {
  const Operation &first = group[0];
  // Such as llvm.amdgcn.mfma.f32.16x16x4f16.
  llvm::StringRef name = first.intrinsicName();
  llvm::StringRef rest = name.substr(strlen("llvm.amdgcn.mfma.")).split('.').second;
  MfmaLayout layout{.resultItems = first.step.result.count,
                    .wide = first.step.result.type->isDoubleTy()};
  bool shaped = !rest.consumeInteger(10, layout.m) && rest.consume_front("x") &&
                !rest.consumeInteger(10, layout.n) && rest.consume_front("x") &&
                !rest.consumeInteger(10, layout.k);
  rest.consume_front(".");
  rest.consume_back(".1k");
  std::optional<Format> format;
  for (auto [word, each] : {std::pair{"f16", Format::F16},
                            {"bf16", Format::BF16},
                            {"f32", Format::F32},
                            {"f64", Format::F64}})
    if (rest == word)
      format = each;
  if (!shaped || (!format && rest != "i8"))
    stop(Stop::Unsupported, name);
  if (first.number(3) || first.number(4) || first.number(5))
    stop(Stop::Unsupported, "an MFMA that broadcasts");
  if (group.size() != MfmaLayout::lanes)
    stop(Stop::Undetermined, "an MFMA runs in part of a wave");

  unsigned inputWidth = format ? arithmetic::width(*format) : 8, width = layout.wide ? 64 : 32;
  std::optional<Format> sumFormat;
  if (format)
    sumFormat = layout.wide ? Format::F64 : Format::F32;
  std::vector<double> a = itemsOf(group, 0, inputWidth, format),
                      b = itemsOf(group, 1, inputWidth, format),
                      c = itemsOf(group, 2, width, sumFormat);
  auto resultOf = [&](const ExactSum &sum) {
    if (!format && !std::isnan(sum.total))
      return Datum::of(width, static_cast<int64_t>(sum.total));
    if (!sum.value() || (first.step.rules.mayFlush && std::abs(sum.total) < 0x1p-126))
      stop(Stop::Undetermined, "an MFMA's result is not exact");
    Datum result = Datum::of(width, arithmetic::fromDouble(*sumFormat, sum.total));
    return sum.total == 0 ? Datum::partly(result.bits, llvm::APInt::getSignMask(width)) : result;
  };
  auto at = [&](MfmaLayout::Place place) { return place.lane * layout.inputItems() + place.item; };
  for (unsigned block = 0; block < layout.blocks(); ++block)
    for (unsigned row = 0; row < layout.m; ++row)
      for (unsigned column = 0; column < layout.n; ++column) {
        MfmaLayout::Place place = layout.d(block, row, column);
        ExactSum sum(c[place.lane * layout.resultItems + place.item]);
        for (unsigned step = 0; step < layout.k; ++step)
          sum.addProduct(a[at(layout.a(block, row, step))], b[at(layout.b(block, step, column))]);
        group[place.lane].result()[place.item] = resultOf(sum);
      }
}

} // namespace

llvm::ArrayRef<Meaning> mfmaMeanings() {
  static const Meaning table[] = {{"llvm.amdgcn.mfma.", multiplyMatrices}};
  return table;
}

} // namespace lanefuzz::ir
