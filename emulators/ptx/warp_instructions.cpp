#include "emulators/ptx/elementwise.h"
#include "emulators/ptx/warp.h"

namespace lanefuzz::ptx {
namespace {

constexpr uint64_t all = ~uint64_t{0};

/// Source operand `index` of the instruction that a lane waits at.
const Operand &source(const Warp &warp, unsigned lane, unsigned index) {
  const Instruction &instruction = warp.current(lane);
  return instruction.operand(instruction.firstListLength + index);
}

/// Every member's first source, read before any result is written.
std::array<Value, warpSize> firstSources(const Warp &warp, LaneMask members, unsigned bits) {
  std::array<Value, warpSize> values;
  values.fill({warp.noise()(), all});
  for (unsigned lane : LanesIn(members))
    values[lane] = warp.read(lane, source(warp, lane, 0)).extended(bits, false);
  return values;
}

/// Writes `d` or `d|p`.
void setResult(Warp &warp, unsigned lane, Value result, Value predicate = {}) {
  const Instruction &instruction = warp.current(lane);
  warp.write(lane, instruction.operand(0), result);
  if (instruction.firstListLength > 1)
    warp.write(lane, instruction.operand(1), predicate);
}

LaneMask maskOperand(Warp &warp, const Instruction &instruction, unsigned lane) {
  return warp.readSteering(lane, instruction.operand(instruction.operands.size() - 1), 32,
                           "a member mask");
}

LaneMask wholeBlock(Warp &, const Instruction &, unsigned) { return ~0U; }

enum class Shuffle { Up, Down, Butterfly, Index };

template <Shuffle mode> void shuffle(Warp &warp, const Instruction &, LaneMask members) {
  std::array<Value, warpSize> values = firstSources(warp, members, 32);
  for (unsigned lane : LanesIn(members)) {
    Value distance = warp.read(lane, source(warp, lane, 1)).field(0, 5);
    Value control = warp.read(lane, source(warp, lane, 2));
    int self = lane, step = distance.bits, segment = control.field(8, 5).bits;
    int edge = (self & segment) | (control.field(0, 5).bits & ~segment);
    int from = mode == Shuffle::Up          ? self - step
               : mode == Shuffle::Down      ? self + step
               : mode == Shuffle::Butterfly ? self ^ step
                                            : (self & segment) | (step & ~segment);
    bool inRange = mode == Shuffle::Up ? from >= edge : from <= edge;
    uint64_t undefined = distance.undefined || control.undefined & 0x1F1F ? all : 0;
    Value value = values[inRange ? from : self];
    setResult(warp, lane, {value.bits, value.undefined | undefined}, {inRange, undefined});
  }
}

Value ballot(const Warp &warp, LaneMask members, unsigned sourceIndex) {
  Value votes;
  for (unsigned lane : LanesIn(members))
    votes.insert(warp.read(lane, source(warp, lane, sourceIndex)), lane, 1);
  return votes;
}

using Tally = Value (*)(Value votes, LaneMask members);

Value asMask(Value votes, LaneMask) { return votes; }
Value count(Value votes, LaneMask) {
  return {uint64_t(llvm::popcount(votes.bits)), votes.undefined ? all : 0};
}
Value allTrue(Value votes, LaneMask members) { return areEqual(votes, {members}); }
Value anyTrue(Value votes, LaneMask) {
  Value none = areEqual(votes, {});
  return {!none.bits, none.undefined};
}
Value allSame(Value votes, LaneMask members) {
  return {votes.bits == 0 || votes.bits == members, votes.undefined != 0};
}

/// The predicate is the first source of `vote`, and the second of a barrier's.
template <Tally tally, unsigned sourceIndex = 0>
void vote(Warp &warp, const Instruction &instruction, LaneMask members) {
  if (instruction.operands.size() != 3)
    unmodelled(instruction.mnemonic);
  Value result = tally(ballot(warp, members, sourceIndex), members);
  for (unsigned lane : LanesIn(members))
    setResult(warp, lane, result);
}

template <bool needsAll> void match(Warp &warp, const Instruction &instruction, LaneMask members) {
  std::array<Value, warpSize> values = firstSources(warp, members, instruction.type.bits);
  for (unsigned lane : LanesIn(members)) {
    Value same;
    for (unsigned other : LanesIn(members))
      same.insert(areEqual(values[lane], values[other]), other, 1);
    Value everyone = allTrue(same, members);
    if (needsAll)
      same = {everyone.bits ? members : 0, everyone.undefined ? members : 0};
    setResult(warp, lane, same, everyone);
  }
}

void reduce(Warp &warp, const Instruction &instruction, LaneMask members) {
  std::array<Value, warpSize> values = firstSources(warp, members, 32);
  Value total = values[*LanesIn(members)];
  // Even a lone float goes through the operation, which applies .abs.
  bool isFloat = instruction.type.kind == Type::Float;
  for (unsigned lane : LanesIn(isFloat ? members : members & (members - 1)))
    total = combine(instruction, total, values[lane], {});
  for (unsigned lane : LanesIn(members))
    setResult(warp, lane, total);
}

void activeMask(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  for (unsigned lane : LanesIn(lanes))
    warp.write(lane, instruction.operand(0), {lanes});
}

void meet(Warp &, const Instruction &, LaneMask) {}

constexpr Definition collective(llvm::StringRef name, Execute execute,
                                decltype(Definition::members) members = maskOperand) {
  return {.name = name, .kinds = anyType, .execute = execute, .members = members};
}

constexpr Definition rows[] = {
    collective("shfl.up", shuffle<Shuffle::Up>),
    collective("shfl.down", shuffle<Shuffle::Down>),
    collective("shfl.bfly", shuffle<Shuffle::Butterfly>),
    collective("shfl.idx", shuffle<Shuffle::Index>),
    collective("vote.ballot", vote<asMask>),
    collective("vote.all", vote<allTrue>),
    collective("vote.any", vote<anyTrue>),
    // The `.uni` of `vote.sync.uni` reads as a hint.
    collective("vote", vote<allSame>),
    collective("match.any", match<false>),
    collective("match.all", match<true>),
    collective("redux.*", reduce),
    collective("bar.warp", meet),
    collective("bar", meet, wholeBlock),
    collective("barrier", meet, wholeBlock),
    collective("bar.red.popc", vote<count, 1>, wholeBlock),
    collective("bar.red.and", vote<allTrue, 1>, wholeBlock),
    collective("bar.red.or", vote<anyTrue, 1>, wholeBlock),
    collective("barrier.red.popc", vote<count, 1>, wholeBlock),
    collective("barrier.red.and", vote<allTrue, 1>, wholeBlock),
    collective("barrier.red.or", vote<anyTrue, 1>, wholeBlock),
    action("activemask", activeMask),
};

} // namespace

llvm::ArrayRef<Definition> warpInstructions() { return rows; }

} // namespace lanefuzz::ptx
