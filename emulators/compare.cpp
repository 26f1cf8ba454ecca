#include "emulators/compare.h"

#include "emulators/describe.h"

namespace lanefuzz::ir {
namespace {

constexpr uint64_t wordSize = 4;
/// A larger variable is compared only if the IR touched it.
constexpr uint64_t maxIdleVariable = 4096;

/// Says which bits are wrong where a `?` may hide them.
std::string wrongBits(const Datum &allowed, const Datum &actual) {
  if ((allowed.exact() && actual.exact()) || allowed.nan)
    return "";
  llvm::APInt wrong = ((allowed.bits ^ actual.bits) | actual.loose) & ~allowed.loose;
  return " (wrong bits: " + hexadecimal(Datum::of(wrong)) + ")";
}

bool allKnown(llvm::ArrayRef<uint8_t> masks) {
  // Comparing a range with itself, shifted, is memcmp's work.
  return masks.empty() || (masks[0] == 0xFF && masks.drop_front() == masks.drop_back());
}

/// Keeps the first mismatch of the most telling kind.
class Comparison {
public:
  Comparison(const Trial &trial, const Expectation &expectation)
      : function(*trial.launch.function), expectation(expectation), heap(*expectation.heap) {}

  void compareReturned(unsigned lane, const Scalars &actual) {
    llvm::ArrayRef<Datum> expected = expectation.lanes[lane].returned;
    for (auto [index, allowed, scalar] : llvm::enumerate(expected, actual)) {
      bool lostNaN = allowed.nan && !settled() && scalar.known.isAllOnes() &&
                     (scalar.bits ^ allowed.bits).shl(1).isZero() &&
                     llvm::APFloat(leaf(index).type->getFltSemantics(), scalar.bits).isInfinity();
      std::optional<Mismatch::Kind> kind =
          lostNaN ? Mismatch::WrongValue : kindOf(allowed, asDatum(scalar), lane);
      if (!kind)
        continue;
      llvm::Type *type = leaf(index).type;
      found = {*kind, lane,
               (expected.size() == 1 ? "returns "
                                     : "returns, as element " + std::to_string(index) + ", ") +
                   describe(asDatum(scalar), type) + ", should be " + describe(allowed, type) +
                   wrongBits(allowed, asDatum(scalar))};
    }
  }

  void compareMemory(const Observable &memory) {
    const Object &object = *memory.object;
    size_t from = 0, to = memory.bytes.size();
    auto asGiven = [&](size_t begin, size_t end) {
      return memory.bytes.slice(begin, end - begin) == object.input.slice(begin, end - begin) &&
             allKnown(memory.known.slice(begin, end - begin));
    };
    // Most of a buffer is as it was given, on both sides.
    if (!object.input.empty()) {
      if (!object.written && asGiven(from, to))
        return;
      if (asGiven(from, object.filledFrom) && asGiven(object.filledTo, to))
        std::tie(from, to) = std::pair(object.filledFrom, object.filledTo);
    }
    std::optional<unsigned> lane;
    if (object.owner != everyLane || expectation.lanes.size() == 1)
      lane = object.owner == everyLane ? 0 : object.owner;
    llvm::ArrayRef<Byte> expected = heap.contents(*memory.object, from, to - from);
    for (size_t index = from; index < to && !settled(); ++index) {
      const Byte &byte = expected[index - from];
      if (!(((byte.value ^ memory.bytes[index]) | ~memory.known[index]) & ~byte.loose & 0xFF) ||
          heap.isHidden(byte))
        continue;
      uint64_t offset = index / wordSize * wordSize;
      Datum allowed = memory.expectedWord(heap, offset), actual = memory.actualWord(offset);
      if (std::optional<Mismatch::Kind> kind = kindOf(allowed, actual, lane))
        found = {*kind, lane ? lane : writer(object, index),
                 "leaves " + hexadecimal(actual) + " at " + memory.place(offset) + ", should be " +
                     hexadecimal(allowed) + wrongBits(allowed, actual)};
    }
  }

  bool settled() const { return found && found->kind == Mismatch::WrongValue; }
  bool usedUndefined(std::optional<unsigned> lane = std::nullopt) const {
    return lane ? expectation.lanes[*lane].usedUndefined
                : llvm::any_of(expectation.lanes, std::mem_fn(&LaneResult::usedUndefined));
  }

  std::optional<Mismatch> found;

private:
  Leaf leaf(size_t index) const {
    return leavesOf(function.getReturnType(), function.getDataLayout())[index];
  }

  static std::optional<unsigned> writer(const Object &object, size_t index) {
    if (object.uses.empty() || !object.uses[index].access.writes)
      return std::nullopt;
    return object.uses[index].lane;
  }

  /// Nothing if they agree, or if as much is already known.
  std::optional<Mismatch::Kind> kindOf(const Datum &allowed, const Datum &actual,
                                       std::optional<unsigned> lane) const {
    if (!(allowed.bits ^ actual.bits).isSubsetOf(allowed.loose | actual.loose))
      return settled() ? std::nullopt : std::optional(Mismatch::WrongValue);
    // Emulators follow undefined bits through arithmetic less closely than the interpreter does.
    if (found || actual.loose.isSubsetOf(allowed.loose) || usedUndefined(lane))
      return std::nullopt;
    return Mismatch::UndefinedValue;
  }

  const llvm::Function &function;
  const Expectation &expectation;
  Heap &heap;
};

} // namespace

Datum Observable::expectedWord(Heap &heap, uint64_t offset) const {
  llvm::ArrayRef<Byte> expected = heap.contents(*object);
  unsigned count = std::min(wordSize, bytes.size() - offset);
  Datum word = Datum::of(8 * count, 0);
  for (auto [index, byte] : llvm::enumerate(expected.slice(offset, count))) {
    word.bits.insertBits(byte.value, 8 * index, 8);
    word.loose.insertBits(heap.isHidden(byte) ? 0xFF : byte.loose, 8 * index, 8);
  }
  return Datum::partly(word.bits, word.loose);
}

Datum Observable::actualWord(uint64_t offset) const {
  unsigned count = std::min(wordSize, bytes.size() - offset);
  Scalar word{llvm::APInt(8 * count, 0), llvm::APInt(8 * count, 0)};
  llvm::LoadIntFromMemory(word.bits, &bytes[offset], count);
  llvm::LoadIntFromMemory(word.known, &known[offset], count);
  return asDatum(word);
}

std::string Observable::place(uint64_t offset) const {
  return nameOfBuffer(*object->origin, heldAt) + signedOffset(offset, lead);
}

std::vector<Observable> observables(const Trial &trial, const Expectation &expectation,
                                    const Outcome &outcome) {
  std::vector<Observable> result;
  auto add = [&](Object &object, Address address, uint64_t lead, std::optional<uint64_t> heldAt) {
    const Segment *segment = outcome.memory.find(address, 1);
    if (!segment)
      return;
    uint64_t offset = address.offset - segment->base;
    uint64_t size = std::min(object.size, segment->size - offset);
    if (address.space == Space::Private)
      offset += object.owner * segment->size;
    result.push_back({&object, lead, llvm::ArrayRef(segment->bytes).slice(offset, size),
                      llvm::ArrayRef(segment->known).slice(offset, size), heldAt});
  };
  Heap &heap = *expectation.heap;
  for (auto [index, buffer] : llvm::enumerate(trial.buffers))
    if (buffer.heldAt || (!copiedType(*buffer.parameter) &&
                          !buffer.parameter->hasAttribute(llvm::Attribute::DeadOnReturn)))
      add(heap[expectation.firstBuffer + index], buffer.address, buffer.lead, buffer.heldAt);
  for (uint32_t id = heap.firstVariableId(); id < expectation.firstBuffer; ++id) {
    Object &object = heap[id];
    auto address = outcome.globals.find(object.origin->getName());
    // Shared variables die with the work-group.
    if (address != outcome.globals.end() && object.address.space == Space::Global &&
        (!object.bytes.empty() || object.size <= maxIdleVariable))
      add(object, address->second, 0, std::nullopt);
  }
  return result;
}

std::optional<Mismatch> compare(const Trial &trial, const Expectation &expectation,
                                const Outcome &outcome) {
  Comparison comparison(trial, expectation);
  if (outcome.status != Outcome::Status::Finished) {
    // Code that computes with poison may loop or branch on it, and drop what it gets.
    if (comparison.usedUndefined())
      return std::nullopt;
    std::optional<unsigned> lane;
    if (trial.launch.lanes == 1)
      lane = 0;
    if (outcome.status == Outcome::Status::Faulted)
      return Mismatch{Mismatch::Fault, lane, "faults (" + outcome.detail + "), should finish"};
    return Mismatch{Mismatch::NoEnd, lane,
                    "is still running after " + std::to_string(trial.launch.stepLimit) +
                        " instructions, should finish in " + std::to_string(expectation.steps) +
                        " steps of the IR"};
  }
  for (auto [lane, returned] : llvm::enumerate(outcome.returned))
    comparison.compareReturned(lane, returned);
  for (const Observable &memory : observables(trial, expectation, outcome)) {
    try {
      comparison.compareMemory(memory);
    } catch (const Stop &) {
      // The function did not touch this variable, whose initializer is not modelled.
      continue;
    }
  }
  return comparison.found;
}

std::optional<Mismatch> judge(Interpreter &interpreter, const Trial &trial,
                              const Expectation &expectation, const Outcome &outcome) {
  std::optional<Mismatch> mismatch = compare(trial, expectation, outcome);
  if (!mismatch || expectation.weakExchanges == 0)
    return mismatch;
  if (expectation.weakExchanges > 1)
    return std::nullopt;
  Expectation failing = interpreter.run(trial, {.failWeakExchange = true});
  bool explained =
      !failing.complete() || failing.weakExchanges > 1 || !compare(trial, failing, outcome);
  return explained ? std::nullopt : mismatch;
}

} // namespace lanefuzz::ir
