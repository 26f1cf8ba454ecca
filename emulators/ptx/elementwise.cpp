#include "emulators/ptx/elementwise.h"

#include "emulators/ptx/warp.h"

namespace lanefuzz::ptx {
namespace {

constexpr uint64_t all = ~uint64_t{0};
constexpr unsigned maxSources = 4;

/// A signature, with its letters turned into widths.
class Shape {
public:
  Shape(const Instruction &instruction, Noise noise)
      : instruction(instruction), noise(noise),
        result(typeOf(instruction.operation->signature.front())),
        count(instruction.operation->signature.size() - 1) {
    for (unsigned index = 0; index < count; ++index)
      sources[index] = typeOf(instruction.operation->signature[index + 1]);
  }

  unsigned sourceCount() const { return count; }

  Value apply(const Value (&values)[maxSources], arithmetic::Mode mode) const {
    Value packed;
    for (unsigned element = 0; element < instruction.type.elements; ++element) {
      Value in[maxSources];
      for (unsigned index = 0; index < count; ++index) {
        unsigned offset = element * sources[index].bits % 64;
        in[index] = Value{values[index].bits >> offset, values[index].undefined >> offset}.extended(
            sources[index].bits, sources[index].isSigned);
      }
      packed.insert(applyToElement(in, mode), element * result.bits % 64, result.bits);
    }
    return packed;
  }

private:
  struct Width {
    unsigned bits = 0;
    bool isSigned = false;
  };

  Width typeOf(char letter) const {
    const Type &type = letter == 'F' ? instruction.resultType : instruction.type;
    if (letter == 'U')
      return {32};
    if (letter == 'P')
      return {1};
    // A result of a type that is not packed is shared out among the elements.
    unsigned bits = letter == 'W' ? 2 * type.bits : type.totalBits() / instruction.type.elements;
    return {std::min(bits, 64U), type.isSigned()};
  }

  Value applyToElement(const Value (&in)[maxSources], arithmetic::Mode mode) const {
    const Definition &operation = *instruction.operation;
    Inputs x{in[0].bits, in[1].bits, in[2].bits, in[3].bits, instruction};
    x.mode = mode;
    uint64_t bits = operation.compute(x);
    if (x.unspecified)
      return {noise(), all};
    if (!(in[0].undefined | in[1].undefined | in[2].undefined | in[3].undefined))
      return {bits};
    Inputs undefined{in[0].undefined, in[1].undefined, in[2].undefined, in[3].undefined,
                     instruction};
    return {bits, operation.track ? operation.track(operation.compute, x, undefined) : all};
  }

  const Instruction &instruction;
  Noise noise;
  Width result;
  unsigned count;
  Width sources[maxSources];
};

uint64_t bitsUpTo(uint64_t highest) { return arithmetic::truncate(all, llvm::bit_width(highest)); }

/// The least or greatest number that the defined bits allow.
uint64_t bound(uint64_t bits, uint64_t undefined, bool greatest, bool isSigned) {
  uint64_t sign = isSigned ? undefined & uint64_t{1} << 63 : 0;
  return (greatest ? bits | undefined : bits & ~undefined) ^ sign;
}

/// The bits in which the result differs between the extremes of the first `sources` inputs.
uint64_t spread(Compute compute, const Inputs &x, const Inputs &undefined, unsigned sources,
                bool isSigned = false) {
  uint64_t actual = compute(x);
  uint64_t differences = 0;
  for (unsigned corner = 0; corner < 1U << sources; ++corner) {
    Inputs extreme = x;
    extreme.a = bound(x.a, undefined.a, corner & 1, isSigned);
    extreme.b = bound(x.b, undefined.b, corner & 2, isSigned);
    extreme.c = bound(x.c, undefined.c, corner & 4, isSigned);
    differences |= compute(extreme) ^ actual;
  }
  return differences;
}

uint64_t undefinedInSum(Value a, Value b) {
  uint64_t least = (a.bits & ~a.undefined) + (b.bits & ~b.undefined);
  uint64_t greatest = (a.bits | a.undefined) + (b.bits | b.undefined);
  return (least ^ greatest) | a.undefined | b.undefined;
}

/// Long multiplication: a sum of shifted copies of `a`.
Value multiply(Value a, Value b) {
  Value total;
  for (uint64_t rest = b.bits | b.undefined; rest; rest &= rest - 1) {
    unsigned shift = llvm::countr_zero(rest);
    uint64_t undefined = b.undefined >> shift & 1 ? a.bits | a.undefined : a.undefined;
    Value term{a.bits << shift, undefined << shift};
    total = {total.bits + term.bits, undefinedInSum(total, term)};
  }
  return total;
}

} // namespace

void executeElementwise(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  Shape shape(instruction, warp.noise());
  unsigned results = instruction.firstListLength;
  if (instruction.operands.size() != results + shape.sourceCount() ||
      (results != 1 && (results != instruction.type.elements || !instruction.has(Comparison))))
    unmodelled(instruction.mnemonic);
  for (unsigned lane : LanesIn(lanes)) {
    Value sources[maxSources];
    for (unsigned index = 0; index < shape.sourceCount(); ++index)
      sources[index] = warp.read(lane, instruction.operands[results + index]);
    Value result = shape.apply(sources, instruction.mode);
    // A packed comparison sets one predicate for each element.
    for (unsigned index = 0; index < results; ++index)
      warp.write(lane, instruction.operands[index], result.field(index, 64));
  }
}

Value combine(const Instruction &instruction, Value a, Value b, arithmetic::Mode mode) {
  return Shape(instruction, {}).apply({a, b}, mode);
}

Value areEqual(Value a, Value b) {
  uint64_t undefined = a.undefined | b.undefined;
  bool differ = (a.bits ^ b.bits) & ~undefined;
  bool areCopies = a.bits == b.bits && a.undefined == b.undefined;
  return {a.bits == b.bits, !differ && !areCopies};
}

namespace track {

uint64_t bitwise(Compute compute, const Inputs &x, const Inputs &undefined) {
  return undefined.d ? all : spread(compute, x, undefined, 3);
}

uint64_t sum(Compute compute, const Inputs &x, const Inputs &undefined) {
  if (x.instruction.has(Sat))
    return all;
  return spread(compute, x, undefined, 2) | undefined.a | undefined.b;
}

uint64_t product(Compute, const Inputs &x, const Inputs &undefined) {
  return undefinedInSum(multiply({x.a, undefined.a}, {x.b, undefined.b}), {x.c, undefined.c});
}

uint64_t movesA(Compute compute, const Inputs &x, const Inputs &undefined) {
  if (undefined.b && spread(compute, x, {0, undefined.b, 0, 0, x.instruction}, 2))
    return all;
  return undefined.c ? all : compute({undefined.a, x.b, x.c, x.d, x.instruction});
}

uint64_t movesAB(Compute compute, const Inputs &x, const Inputs &undefined) {
  if (undefined.d || (undefined.c && spread(compute, x, {0, 0, undefined.c, 0, x.instruction}, 3)))
    return all;
  return compute({undefined.a, undefined.b, x.c, x.d, x.instruction});
}

uint64_t selection(Compute, const Inputs &x, const Inputs &undefined) {
  if (undefined.c)
    return undefined.a | undefined.b | (x.a ^ x.b);
  return x.c ? undefined.a : undefined.b;
}

uint64_t monotonic(Compute compute, const Inputs &x, const Inputs &undefined) {
  return bitsUpTo(spread(compute, x, undefined, 2, x.isSigned));
}

uint64_t comparison(Compute compute, const Inputs &x, const Inputs &undefined) {
  uint8_t relations = x.instruction.relations;
  if (!(relations & arithmetic::Less) == !(relations & arithmetic::Greater))
    return areEqual({x.a, undefined.a}, {x.b, undefined.b}).undefined ? all : 0;
  return spread(compute, x, undefined, 2, x.isSigned);
}

uint64_t count(Compute compute, const Inputs &x, const Inputs &undefined) {
  return spread(compute, x, undefined, 1) ? bitsUpTo(x.bits) : 0;
}

} // namespace track
} // namespace lanefuzz::ptx
