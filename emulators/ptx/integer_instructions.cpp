#include "emulators/ptx/elementwise.h"
#include "emulators/ptx/warp.h"

namespace lanefuzz::ptx {
namespace {

using namespace arithmetic;
using In = const Inputs &;

constexpr unsigned logical = integers | Type::Predicate;

bool isLess(In x, uint64_t a, uint64_t b) {
  return x.isSigned ? static_cast<int64_t>(a) < static_cast<int64_t>(b) : a < b;
}

uint64_t relu(In x, uint64_t a) { return x.instruction.has(Relu) && isLess(x, a, 0) ? 0 : a; }

uint64_t plus(In x, uint64_t a, uint64_t b) {
  return x.instruction.has(Sat) ? addSaturating(a, b, x.bits, x.isSigned) : a + b;
}

uint64_t minus(In x) {
  return x.instruction.has(Sat) ? subtractSaturating(x.a, x.b, x.bits, x.isSigned) : x.a - x.b;
}

/// A missing third source is 0, so these serve `mul` and `mad` alike.
uint64_t multiplyAdd(In x) { return x.a * x.b + x.c; }
uint64_t multiplyHighAdd(In x) { return plus(x, multiplyHigh(x.a, x.b, x.bits, x.isSigned), x.c); }
template <unsigned shift> uint64_t multiply24Add(In x) {
  return (extend(x.a, 24, x.isSigned) * extend(x.b, 24, x.isSigned) >> shift) + x.c;
}

uint64_t quotient(In x) {
  x.unspecified = x.b == 0;
  if (x.unspecified)
    return ~uint64_t{0};
  if (!x.isSigned)
    return x.a / x.b;
  return x.b == ~uint64_t{0} ? -x.a : static_cast<int64_t>(x.a) / static_cast<int64_t>(x.b);
}

uint64_t compareIntegers(In x) {
  Relation relation = x.a == x.b ? Equal : isLess(x, x.a, x.b) ? Less : Greater;
  return x.instruction.relations & relation ? ~uint64_t{0} : 0;
}

template <bool asShift> uint64_t findTopBit(In x) {
  uint64_t magnitude = isLess(x, x.a, 0) ? ~x.a : x.a;
  if (magnitude == 0)
    return ~uint64_t{0};
  return asShift ? x.bits - llvm::bit_width(magnitude) : llvm::bit_width(magnitude) - 1;
}

uint64_t findNthSetBit(In x) {
  x.unspecified = x.b > 31;
  int64_t offset = llvm::SignExtend64(x.c, 32);
  int64_t left = std::abs(offset);
  for (uint64_t position = x.b; position < 32; position += offset > 0 ? 1 : -1) {
    if (x.a >> position & 1 && --left <= 0)
      return position;
    if (offset == 0)
      break;
  }
  return ~uint64_t{0};
}

/// A bit count as `.clamp` or `.wrap` reads it.
template <bool clamps> unsigned limited(uint64_t count) {
  return clamps ? std::min<uint64_t>(count, 32) : count % 32;
}

template <bool left, bool clamps> uint64_t funnelShift(In x) {
  return funnelShiftRight(x.b, x.a, left ? 32 - limited<clamps>(x.c) : limited<clamps>(x.c), 32);
}

template <bool clamps> uint64_t extendField(In x) {
  return extend(x.a, limited<clamps>(x.b), x.isSigned);
}

template <bool clamps> uint64_t fieldMask(In x) {
  return insertField(0, ~uint64_t{0}, limited<clamps>(x.a), limited<clamps>(x.b), 32);
}

uint64_t permute(In x, uint64_t selectors) {
  uint64_t result = 0;
  for (unsigned byte = 0; byte < 4; ++byte, selectors >>= 4)
    result |= uint64_t{selectByte(x.b << 32 | x.a, selectors & 7, selectors & 8)} << (8 * byte);
  return result;
}

/// A mode of `prmt` is four sets of selectors, of which the low bits of c pick one.
template <uint64_t choices> uint64_t permuteByMode(In x) {
  return permute(x, choices >> (16 * (x.c & 3)));
}

template <unsigned terms, unsigned firstByte> uint64_t dotProduct(In x) {
  constexpr unsigned width = 32 / terms;
  uint64_t total = x.c;
  for (unsigned term = 0; term < terms; ++term)
    total += extend(x.a >> (width * term), width, x.instruction.resultType.isSigned()) *
             extend(x.b >> (8 * (firstByte + term)), 8, x.isSigned);
  return total;
}

enum class Chain { Add, Subtract, MultiplyLow, MultiplyHigh };

template <Chain chain, bool readsCarry, bool writesCarry>
void carryChain(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  unsigned bits = std::min<unsigned>(instruction.type.bits, 64);
  for (unsigned lane : LanesIn(lanes)) {
    auto source = [&](unsigned index) {
      return warp.read(lane, instruction.operand(index)).extended(bits, false);
    };
    Value a = source(1), b = source(2);
    if (chain == Chain::MultiplyLow || chain == Chain::MultiplyHigh) {
      uint64_t product = chain == Chain::MultiplyLow
                             ? a.bits * b.bits
                             : multiplyHigh(a.bits, b.bits, bits, instruction.type.isSigned());
      a = Value{product, a.undefined | b.undefined ? ~uint64_t{0} : 0}.extended(bits, false);
      b = source(3);
    }
    Value carry = readsCarry ? warp.lane(lane).carry : Value{};
    auto total = [](unsigned __int128 x, uint64_t y, uint64_t z) {
      return chain == Chain::Subtract ? x - y - z : x + y + z;
    };
    auto extreme = [&](bool greatest) {
      auto pick = [](Value value, bool high) {
        return high ? value.bits | value.undefined : value.bits & ~value.undefined;
      };
      bool others = greatest != (chain == Chain::Subtract);
      return total(pick(a, greatest), pick(b, others), pick(carry, others));
    };
    unsigned __int128 result = total(a.bits, b.bits, carry.bits);
    unsigned __int128 undefined = (extreme(false) ^ extreme(true)) | a.undefined | b.undefined;
    warp.write(lane, instruction.operand(0), {uint64_t(result), uint64_t(undefined)});
    if (writesCarry)
      warp.lane(lane).carry =
          Value{uint64_t(result >> bits), uint64_t(undefined >> bits)}.field(0, 1);
  }
}

using enum Chain;

// clang-format off
constexpr Definition rows[] = {
    {"add", integers, Sat, "TTT", [](In x) { return plus(x, x.a, x.b); }, track::sum},
    {"sub", integers, Sat, "TTT", minus, track::sum},
    {"neg", integers, 0, "TT", [](In x) { return -x.a; }, track::sum},
    {"abs", integers, 0, "TT", [](In x) { return isLess(x, x.a, 0) ? -x.a : x.a; }},
    {"mul.lo", integers, 0, "TTT", multiplyAdd, track::product},
    {"mad.lo", integers, 0, "TTTT", multiplyAdd, track::product},
    {"mul.wide", integers, 0, "WTT", multiplyAdd, track::product},
    {"mad.wide", integers, 0, "WTTW", multiplyAdd, track::product},
    {"mul.hi", Type::Unsigned, 0, "TTT", multiplyHighAdd, track::monotonic},
    {"mul.hi", Type::Signed, 0, "TTT", multiplyHighAdd},
    {"mad.hi", integers, Sat, "TTTT", multiplyHighAdd},
    {"mul24.lo", integers, 0, "TTT", multiply24Add<0>},
    {"mul24.hi", integers, 0, "TTT", multiply24Add<16>},
    {"mad24.lo", integers, 0, "TTTT", multiply24Add<0>},
    {"mad24.hi", integers, 0, "TTTT", multiply24Add<16>},
    {"sad", integers, 0, "TTTT", [](In x) { return x.c + (isLess(x, x.a, x.b) ? x.b - x.a : x.a - x.b); }},
    {"div", Type::Unsigned, 0, "TTT", quotient, track::monotonic},
    {"div", Type::Signed, 0, "TTT", quotient},
    {"rem", integers, 0, "TTT", [](In x) { return x.a - quotient(x) * x.b; }},
    {"min", integers, Relu, "TTT", [](In x) { return relu(x, isLess(x, x.a, x.b) ? x.a : x.b); }, track::monotonic},
    {"max", integers, Relu, "TTT", [](In x) { return relu(x, isLess(x, x.a, x.b) ? x.b : x.a); }, track::monotonic},
    {"dp4a", integers, SecondType, "UUUU", dotProduct<4, 0>},
    {"dp2a.lo", integers, SecondType, "UUUU", dotProduct<2, 0>},
    {"dp2a.hi", integers, SecondType, "UUUU", dotProduct<2, 2>},
    // These two occur only after `atom` and `red`.
    {"inc", integers, 0, "TTT", [](In x) { return x.a >= x.b ? 0 : x.a + 1; }},
    {"dec", integers, 0, "TTT", [](In x) { return x.a == 0 || x.a > x.b ? x.b : x.a - 1; }},

    action("add.cc", carryChain<Add, false, true>, 0, integers),
    action("addc", carryChain<Add, true, false>, 0, integers),
    action("addc.cc", carryChain<Add, true, true>, 0, integers),
    action("sub.cc", carryChain<Subtract, false, true>, 0, integers),
    action("subc", carryChain<Subtract, true, false>, 0, integers),
    action("subc.cc", carryChain<Subtract, true, true>, 0, integers),
    action("mad.lo.cc", carryChain<MultiplyLow, false, true>, 0, integers),
    action("madc.lo", carryChain<MultiplyLow, true, false>, 0, integers),
    action("madc.lo.cc", carryChain<MultiplyLow, true, true>, 0, integers),
    action("mad.hi.cc", carryChain<MultiplyHigh, false, true>, 0, integers),
    action("madc.hi", carryChain<MultiplyHigh, true, false>, 0, integers),
    action("madc.hi.cc", carryChain<MultiplyHigh, true, true>, 0, integers),

    {"and", logical, 0, "TTT", [](In x) { return x.a & x.b; }, track::bitwise},
    {"or", logical, 0, "TTT", [](In x) { return x.a | x.b; }, track::bitwise},
    {"xor", logical, 0, "TTT", [](In x) { return x.a ^ x.b; }, track::bitwise},
    {"not", logical, 0, "TT", [](In x) { return ~x.a; }, track::bitwise},
    {"cnot", integers, 0, "TT", [](In x) -> uint64_t { return x.a == 0; }, track::monotonic},
    {"lop3", integers, 0, "TTTTU", [](In x) { return lookUpBits(x.a, x.b, x.c, x.d, 32); }, track::bitwise},
    {"selp", integers | Type::Float, 0, "TTTP", [](In x) { return x.c ? x.a : x.b; }, track::selection},
    {"setp", integers, Comparison, "PTT", compareIntegers, track::comparison},

    {"shl", integers, 0, "TTU", [](In x) { return x.b < x.bits ? x.a << x.b : 0; }, track::movesA},
    {"shr", integers, 0, "TTU", [](In x) { return extractField(x.a, x.b, x.bits, x.bits, x.isSigned); }, track::movesA},
    {"shf.l.wrap", integers, 0, "UUUU", funnelShift<true, false>, track::movesAB},
    {"shf.l.clamp", integers, 0, "UUUU", funnelShift<true, true>, track::movesAB},
    {"shf.r.wrap", integers, 0, "UUUU", funnelShift<false, false>, track::movesAB},
    {"shf.r.clamp", integers, 0, "UUUU", funnelShift<false, true>, track::movesAB},
    {"bfe", integers, 0, "TTUU", [](In x) { return extractField(x.a, x.b & 255, x.c & 255, x.bits, x.isSigned); }, track::movesA},
    {"bfi", integers, 0, "TTTUU", [](In x) { return insertField(x.b, x.a, x.c & 255, x.d & 255, x.bits); }, track::movesAB},
    {"brev", integers, 0, "TT", [](In x) { return reverseBits(x.a, x.bits); }, track::movesA},
    {"szext.wrap", integers, 0, "TTU", extendField<false>, track::movesA},
    {"szext.clamp", integers, 0, "TTU", extendField<true>, track::movesA},
    {"bmsk.wrap", integers, 0, "UUU", fieldMask<false>},
    {"bmsk.clamp", integers, 0, "UUU", fieldMask<true>},
    {"prmt", integers, 0, "UUUU", [](In x) { return permute(x, x.c); }, track::movesAB},
    {"prmt.f4e", integers, 0, "UUUU", permuteByMode<0x6543'5432'4321'3210>, track::movesAB},
    {"prmt.b4e", integers, 0, "UUUU", permuteByMode<0x0123'7012'6701'5670>, track::movesAB},
    {"prmt.rc8", integers, 0, "UUUU", permuteByMode<0x3333'2222'1111'0000>, track::movesAB},
    {"prmt.ecl", integers, 0, "UUUU", permuteByMode<0x3333'3222'3211'3210>, track::movesAB},
    {"prmt.ecr", integers, 0, "UUUU", permuteByMode<0x3210'2210'1110'0000>, track::movesAB},
    {"prmt.rc16", integers, 0, "UUUU", permuteByMode<0x3232'1010'3232'1010>, track::movesAB},

    {"popc", integers, 0, "UT", [](In x) -> uint64_t { return llvm::popcount(x.a); }, track::count},
    {"clz", integers, 0, "UT", [](In x) -> uint64_t { return x.bits - llvm::bit_width(x.a); }, track::count},
    {"bfind", integers, 0, "UT", findTopBit<false>},
    {"bfind.shiftamt", integers, 0, "UT", findTopBit<true>},
    {"fns", integers, 0, "UUUU", findNthSetBit},
};
// clang-format on

} // namespace

llvm::ArrayRef<Definition> integerInstructions() { return rows; }

} // namespace lanefuzz::ptx
