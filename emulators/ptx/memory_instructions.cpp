#include "emulators/ptx/elementwise.h"
#include "emulators/ptx/warp.h"

namespace lanefuzz::ptx {
namespace {

/// One lane's access to the address in an operand.
class Access {
public:
  Access(Warp &warp, const Instruction &instruction, unsigned lane, const Operand &pointer)
      : warp(warp), instruction(instruction), lane(lane),
        size(instruction.type.totalBits() / 8 * instruction.vectorLength) {
    bool isNamed = pointer.space != StateSpace::Generic;
    bool isGeneric = instruction.space == StateSpace::Generic && !isNamed;
    Space space = spaceOf(isNamed ? pointer.space : instruction.space);
    if (size == 0 || (space == Space::Global && pointer.size == 32 && !isNamed))
      unmodelled(instruction.mnemonic);
    uint64_t offset =
        warp.readSteering(lane, pointer, space == Space::Global ? 64 : 32, "an address");
    address = isGeneric ? Address::fromGeneric(offset) : Address{space, offset};
    if (pointer.space == StateSpace::Param) {
      if (pointer.constant >= pointer.size)
        stop("is outside its parameter");
      room = pointer.size - pointer.constant;
    }
    if (address.offset % size)
      stop("is misaligned");
  }

  Data load() const {
    Data data(size, warp.noise());
    if (room >= size && warp.load(lane, address, data))
      return data;
    // The back end may widen an aligned access, which cannot leave its page, past an object's end.
    bool touchesObject = false;
    Data byte(1);
    for (size_t index = 0; index < std::min(size, room); ++index)
      if (warp.load(lane, {address.space, address.offset + index}, byte)) {
        data.copy(index, byte, 0, 1);
        touchesObject = true;
      }
    if (!touchesObject)
      stop("touches unmapped memory");
    return data;
  }

  void store(const Data &data) const {
    if (room < size)
      stop("is outside its parameter");
    if (!warp.store(lane, address, data))
      stop("touches unmapped memory");
  }

  /// An atomic on a byte works on the whole word around it, and puts the rest back as it was.
  void update(const Data &before, const Data &after) const {
    if (warp.store(lane, address, after))
      return;
    Data byte(1);
    for (size_t index = 0; index < size; ++index) {
      byte.copy(0, after, index, 1);
      if (!warp.store(lane, {address.space, address.offset + index}, byte) &&
          before.bytes[index] != after.bytes[index])
        stop("touches unmapped memory");
    }
  }

  /// The data in the instruction's operands from `first` on.
  Data sources(size_t first) const {
    Data data(size);
    warp.gather(lane, operands(first), data);
    return data;
  }

  void setResults(const Data &data) const {
    warp.scatter(lane, operands(0), data, instruction.type.isSigned());
  }

  Space space() const { return address.space; }

private:
  llvm::ArrayRef<Operand> operands(size_t first) const {
    if (first + instruction.vectorLength > instruction.operands.size())
      unmodelled(instruction.mnemonic);
    return llvm::ArrayRef(instruction.operands).slice(first, instruction.vectorLength);
  }

  [[noreturn]] void stop(llvm::StringRef problem) const {
    fault(instruction.mnemonic + " " + problem);
  }

  Warp &warp;
  const Instruction &instruction;
  unsigned lane;
  size_t size;
  /// Bytes from the address to the end of the parameter that it names.
  size_t room = SIZE_MAX;
  Address address;
};

void load(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  for (unsigned lane : LanesIn(lanes)) {
    Access access(warp, instruction, lane, instruction.operand(instruction.vectorLength));
    access.setResults(access.load());
  }
}

void store(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  for (unsigned lane : LanesIn(lanes)) {
    Access access(warp, instruction, lane, instruction.operand(0));
    access.store(access.sources(1));
  }
}

/// The new contents of memory, from the old and the index of the first source operand.
using Update = Data (*)(const Instruction &, const Access &, const Data &old, size_t first);

Data exchange(const Instruction &, const Access &access, const Data &, size_t first) {
  return access.sources(first);
}

Data compareAndSwap(const Instruction &, const Access &access, const Data &old, size_t first) {
  Data expected = access.sources(first);
  size_t word = std::min<size_t>(old.size(), 8);
  bool isUndefined = false;
  for (size_t offset = 0; offset < old.size(); offset += word) {
    Value equal = areEqual(old.get(offset, word), expected.get(offset, word));
    if (!equal.bits && !equal.undefined)
      return old;
    isUndefined |= equal.undefined;
  }
  Data replacement = access.sources(first + 1);
  if (isUndefined)
    for (auto [index, known] : llvm::enumerate(replacement.known))
      known &= old.known[index] & ~(old.bytes[index] ^ replacement.bytes[index]);
  return replacement;
}

Data applyOperation(const Instruction &instruction, const Access &access, const Data &old,
                    size_t first) {
  const Type &type = instruction.type;
  bool flushes = type.kind == Type::Float && type.bits == 32 && access.space() == Space::Global;
  arithmetic::Mode mode{.flushInputs = flushes, .flushOutputs = flushes};
  Data data = access.sources(first);
  size_t size = type.totalBits() / 8;
  for (size_t offset = 0; offset < data.size(); offset += size)
    data.set(offset, size,
             combine(instruction, old.get(offset, size), data.get(offset, size), mode));
  return data;
}

template <Update update, bool hasResult = true>
void atomic(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  size_t pointer = hasResult ? instruction.vectorLength : 0;
  for (unsigned lane : LanesIn(lanes)) {
    Access access(warp, instruction, lane, instruction.operand(pointer));
    Data old = access.load();
    access.update(old, update(instruction, access, old, pointer + 1));
    if (hasResult)
      access.setResults(old);
  }
}

void allocate(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  uint64_t alignment = instruction.operands.size() > 2 ? instruction.operands[2].constant : 0;
  for (unsigned lane : LanesIn(lanes)) {
    uint64_t size = warp.readSteering(lane, instruction.operand(1), 32, "the size of an alloca");
    uint64_t offset = llvm::alignTo(warp.lane(lane).stack.size(), std::max<uint32_t>(alignment, 8));
    warp.resizeStack(lane, offset + size);
    warp.write(lane, instruction.operand(0), {Warp::stackBase + offset});
  }
}

void saveStack(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  for (unsigned lane : LanesIn(lanes))
    warp.write(lane, instruction.operand(0), {Warp::stackBase + warp.lane(lane).stack.size()});
}

void restoreStack(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  for (unsigned lane : LanesIn(lanes)) {
    const Lane &state = warp.lane(lane);
    uint64_t size =
        warp.readSteering(lane, instruction.operand(0), 32, "an address") - Warp::stackBase;
    if (size < state.frame.stackOffset + state.frame.function->frameSize ||
        size > state.stack.size())
      fault("stackrestore is given a pointer that stacksave did not make");
    warp.resizeStack(lane, size);
  }
}

using In = const Inputs &;

uint64_t aperture(In x) { return Address{spaceOf(x.instruction.space), 0}.toGeneric(); }

void testSpace(Warp &warp, const Instruction &instruction, LaneMask lanes) {
  // Constant memory and kernel parameters have no window of their own here.
  if (instruction.space == StateSpace::Const || instruction.space == StateSpace::Param)
    unmodelled(instruction.mnemonic);
  for (unsigned lane : LanesIn(lanes)) {
    Value pointer = warp.read(lane, instruction.operand(1));
    bool isInside = Address::fromGeneric(pointer.bits).space == spaceOf(instruction.space);
    warp.write(lane, instruction.operand(0), {isInside, pointer.undefined != 0});
  }
}

void nothing(Warp &, const Instruction &, LaneMask) {}

constexpr unsigned accesses = InSpace | Vector;

constexpr Definition rows[] = {
    action("ld", load, accesses),
    action("ldu", load, accesses),
    action("st", store, accesses),
    action("atom.exch", atomic<exchange>, InSpace),
    action("atom.cas", atomic<compareAndSwap>, InSpace),
    action("atom.*", atomic<applyOperation>, accesses),
    action("red.*", atomic<applyOperation, false>, accesses),
    {"cvta", integers, InSpace, "TT", [](In x) { return x.a + aperture(x); }, track::sum},
    {"cvta.to", integers, InSpace, "TT", [](In x) { return x.a - aperture(x); }, track::sum},
    action("isspacep", testSpace, InSpace),
    action("alloca", allocate),
    action("stacksave", saveStack),
    action("stackrestore", restoreStack),
    action("fence", nothing),
    action("membar", nothing),
    action("prefetch", nothing, InSpace),
    action("prefetchu", nothing),
    action("nanosleep", nothing),
};

} // namespace

llvm::ArrayRef<Definition> memoryInstructions() { return rows; }

} // namespace lanefuzz::ptx
