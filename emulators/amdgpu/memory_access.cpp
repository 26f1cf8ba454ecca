// Loads, stores and atomics of every family.

#include "emulators/amdgpu/addressing.h"
#include "emulators/amdgpu/name_table.h"
#include "emulators/amdgpu/operation.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz::amdgpu {
namespace {

using llvm::StringRef;
using Family = Addressing::Family;
using Place = Addressing::Place;

/// What a load or store moves.
struct Transfer {
  const char *names;
  unsigned bytes;
  bool isSigned = false;
  /// To or from one half of a register.
  bool half = false;
  bool high = false;

  unsigned words() const { return (bytes + 3) / 4; }
};

std::optional<Transfer> parseTransfer(StringRef text) {
  static const NameTable<Transfer> sizes = {
      {"byte ubyte b8 u8", 1}, {"sbyte i8", 1, true}, {"short ushort b16 u16", 2},
      {"sshort i16", 2, true}, {"dword b32", 4},      {"dwordx2 b64", 8},
      {"dwordx3 b96", 12},     {"dwordx4 b128", 16},  {"dwordx8 b256", 32},
      {"dwordx16 b512", 64}};
  llvm::SmallVector<StringRef, 3> words(llvm::split(text, '_'));
  bool half = llvm::is_contained(words, "d16"), high = llvm::is_contained(words, "hi");
  llvm::erase_if(words, [](StringRef word) { return word == "d16" || word == "hi"; });
  const Transfer *size = words.size() == 1 ? sizes.find(words[0]) : nullptr;
  if (!size)
    return std::nullopt;
  return Transfer{size->names, size->bytes, size->isSigned, half, high};
}

/// A buffer checks each dword by itself.
size_t bytesInRange(const Place &place, unsigned bytes) {
  return place.inRange >= bytes ? bytes : llvm::alignDown(place.inRange, 4);
}

/// Leaves the bytes that are out of range as they were.
void load(Wave &wave, const Place &place, unsigned lane, void *data, unsigned bytes) {
  if (size_t size = bytesInRange(place, bytes))
    wave.memory.read(place.address, lane, {static_cast<uint8_t *>(data), size});
}

void store(Wave &wave, const Place &place, unsigned lane, const void *data, unsigned bytes) {
  if (place.address.space == Space::Private)
    wave.memory.requireShallowStack(wave.scalars[stackPointer] / wave.stackScale(), place.address);
  if (size_t size = bytesInRange(place, bytes))
    wave.memory.write(place.address, lane, {static_cast<const uint8_t *>(data), size});
}

using Words = std::array<uint32_t, 16>;

Words loadWords(Wave &wave, const Place &place, unsigned lane, const Transfer &transfer) {
  Words words{};
  load(wave, place, lane, words.data(), transfer.bytes);
  if (transfer.isSigned)
    words[0] = llvm::SignExtend32(words[0], transfer.bytes * 8);
  return words;
}

void loadRegisters(Wave &wave, const Place &place, unsigned lane, const Transfer &transfer,
                   unsigned first) {
  Words words = loadWords(wave, place, lane, transfer);
  if (transfer.half) {
    uint32_t old = wave.chip.shortLoadsClear ? 0 : wave.vector(first)[lane];
    words[0] = arithmetic::insertField(old, words[0], transfer.high ? 16 : 0, 16, 32);
  }
  for (unsigned index = 0; index < transfer.words(); ++index)
    wave.vector(first + index)[lane] = words[index];
}

void storeRegisters(Wave &wave, const Place &place, unsigned lane, const Transfer &transfer,
                    unsigned first) {
  Words words;
  for (unsigned index = 0; index < transfer.words(); ++index)
    words[index] = wave.vector(first + index)[lane] >> (transfer.high ? 16 : 0);
  store(wave, place, lane, words.data(), transfer.bytes);
}

class AccessBinder {
public:
  AccessBinder(Instruction &instruction, const Chip &chip, Family family)
      : instruction(instruction), chip(chip), family(family) {}

  /// `rest` is the name after the family's prefix.
  Step bind(StringRef rest) {
    auto [verb, what] = rest.split('_');
    if (verb == "load" || verb == "read" || verb == "store" || verb == "write") {
      std::optional<Transfer> transfer = parseTransfer(what);
      bool loads = verb == "load" || verb == "read";
      if (transfer)
        return loads ? bindLoad(*transfer) : bindStore(*transfer);
    }
    if (family == Family::Lds &&
        (rest.contains("2_b") || rest.contains("2st64_b") || rest.contains("_2addr_")))
      return bindTwoAddresses(rest);
    if (family == Family::Lds || (rest.consume_front("atomic_") && !isScalar()))
      return bindAtomic(rest);
    return nullptr;
  }

private:
  bool isScalar() const { return family == Family::Scalar || family == Family::ScalarBuffer; }

  /// Removes an operand. Those that are left at the end make up the address.
  Operand take(unsigned index) {
    Operand operand = instruction.operand(index);
    instruction.operands.erase(instruction.operands.begin() + index);
    return operand;
  }

  Addressing addressing() {
    for (unsigned index = 0; index < instruction.operands.size(); ++index)
      instruction.operand(index);
    for (StringRef cachePolicy : {"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "th", "scope"})
      instruction.has(cachePolicy);
    return {family, instruction, instruction.operands};
  }

  Step bindLoad(const Transfer &transfer) {
    Operand result = take(0);
    if (!isScalar())
      return [transfer, result, where = addressing()](Wave &wave) {
        for (unsigned lane : wave.activeLanes())
          loadRegisters(wave, where.locate(wave, lane), lane, transfer, result.index);
      };
    return [transfer, result, where = addressing()](Wave &wave) {
      // A scalar load ignores the address's low bits.
      Place place = where.locate(wave, 0);
      place.address.offset = llvm::alignDown(place.address.offset, std::min(transfer.bytes, 4U));
      Words words = loadWords(wave, place, 0, transfer);
      std::copy_n(words.begin(), std::min<unsigned>(result.count, transfer.words()),
                  &wave.scalars[result.index]);
    };
  }

  Step bindStore(const Transfer &transfer) {
    if (isScalar())
      return nullptr;
    Operand data = take(family == Family::Buffer ? 0 : 1);
    return [transfer, data, where = addressing()](Wave &wave) {
      for (unsigned lane : wave.activeLanes())
        storeRegisters(wave, where.locate(wave, lane), lane, transfer, data.index);
    };
  }

  Step bindTwoAddresses(StringRef rest) {
    bool loads = rest.starts_with("read") || rest.starts_with("load");
    std::optional<Transfer> transfer = parseTransfer(rest.rsplit('_').second);
    if (!transfer || rest.contains("xchg"))
      return nullptr;
    unsigned stride = transfer->bytes * (rest.contains("64_b") ? 64 : 1);
    std::array offsets{instruction.number("offset0") * stride,
                       instruction.number("offset1") * stride};
    std::array<unsigned, 2> registers{};
    registers[0] = take(loads ? 0 : 1).index;
    registers[1] = loads ? registers[0] + transfer->words() : take(1).index;
    return [=, transfer = *transfer, where = addressing()](Wave &wave) {
      for (unsigned lane : wave.activeLanes()) {
        uint64_t base = where.locate(wave, lane).address.offset;
        for (auto [offset, first] : llvm::zip(offsets, registers))
          (loads ? loadRegisters : storeRegisters)(
              wave, {{Space::Shared, llvm::Lo_32(base + offset)}}, lane, transfer, first);
      }
    };
  }

  struct Atomic {
    const Operation *operation;
    Type type;
    unsigned bytes;
    Operand result, data, secondData;
  };

  /// Older names have no type, but `_x2` for 64 bits and an `f` before a float operation.
  static Type takeAtomicType(StringRef &rest) {
    auto [stem, lastWord] = rest.rsplit('_');
    if (std::optional<Type> type = Type::parse(lastWord)) {
      rest = stem;
      return *type;
    }
    bool wide = rest.consume_back("_x2");
    return *Type::parse(rest.starts_with("f") ? (wide ? "f64" : "f32") : (wide ? "u64" : "u32"));
  }

  void takeAtomicOperands(Atomic &atomic, bool namedReturning) {
    if (family == Family::Buffer) {
      atomic.data = take(0);
      if (instruction.has("glc") || instruction.has("sc0") ||
          instruction.modifier("th").value_or("").contains("RETURN"))
        atomic.result = atomic.data;
    } else {
      size_t plainCount = family == Family::Flat ? 2 : 3;
      if (family == Family::Lds ? namedReturning : instruction.operands.size() > plainCount)
        atomic.result = take(0);
      atomic.data = take(1);
    }
    uint16_t words = atomic.bytes / 4;
    if (family == Family::Lds && instruction.operands.size() > 1)
      atomic.secondData = take(1);
    else if (atomic.data.count > words)
      atomic.secondData = {Operand::Kind::Vector, static_cast<uint16_t>(atomic.data.index + words),
                           words};
    atomic.data.count = words;
  }

  Step bindAtomic(StringRef rest) {
    Type type = takeAtomicType(rest);
    bool namedReturning = rest.consume_back("_rtn");
    Atomic atomic{findAtomicOperation(rest), type, type.bits == 64 ? 8U : 4U};
    if (!atomic.operation || (type.isFloat() && rest.starts_with("cmp")))
      return nullptr;
    takeAtomicOperands(atomic, namedReturning);
    bool flushes = chip.atomicAddFlushes && rest == "add" && type.bits == 32;
    return [atomic, flushes, where = addressing()](Wave &wave) {
      for (unsigned id : wave.activeLanes())
        runAtomic(atomic, flushes, where.locate(wave, id), id, wave);
    };
  }

  static void runAtomic(const Atomic &atomic, bool flushes, const Place &place, unsigned id,
                        Wave &wave) {
    Lane lane;
    lane.type = atomic.type;
    // LLVM guards only the 64-bit flat atomics against scratch, as the narrow ones work there.
    if (place.address.space == Space::Private && atomic.type.bits == 64)
      fault("uses a 64-bit atomic instruction on scratch memory");
    // Only LDS follows the wave's mode, and only for denormals.
    if (place.address.space == Space::Shared && atomic.type.bits != 64)
      lane.mode = wave.mode.between(lane.format(), lane.format());
    else
      lane.mode.flushInputs = lane.mode.flushOutputs = flushes;
    lane.mode.rounding = llvm::RoundingMode::NearestTiesToEven;
    load(wave, place, id, &lane.a, atomic.bytes);
    lane.b = wave.read(atomic.data, id);
    lane.c = wave.read(atomic.secondData, id);
    uint64_t updated = atomic.operation->compute(lane);
    store(wave, place, id, &updated, atomic.bytes);
    if (atomic.result.kind == Operand::Kind::Vector)
      for (unsigned word = 0; word < atomic.bytes / 4; ++word)
        wave.vector(atomic.result.index + word)[id] = lane.a >> word * 32;
  }

  Instruction &instruction;
  const Chip &chip;
  Family family;
};

} // namespace

Step bindMemoryAccess(Instruction &instruction, const Chip &chip) {
  static constexpr std::pair<StringRef, Family> prefixes[] = {{"s_buffer_", Family::ScalarBuffer},
                                                              {"s_", Family::Scalar},
                                                              {"flat_", Family::Flat},
                                                              {"global_", Family::Global},
                                                              {"scratch_", Family::Scratch},
                                                              {"buffer_", Family::Buffer},
                                                              {"ds_", Family::Lds}};
  StringRef name = instruction.name;
  for (auto [prefix, family] : prefixes)
    if (name.consume_front(prefix))
      return AccessBinder(instruction, chip, family).bind(name);
  return nullptr;
}

} // namespace lanefuzz::amdgpu
