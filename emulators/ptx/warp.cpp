#include "emulators/ptx/warp.h"

#include "emulators/ptx/special_registers.h"

namespace lanefuzz::ptx {
namespace {

constexpr uint64_t functionBase = 0x7000'0000'0000;
/// By Space; clear of the launch's buffers.
constexpr std::array<uint64_t, 3> variableBases = {0x6800'0000'0000, 0x200'0000, 0x200'0000};
constexpr Address dynamicShared = {Space::Shared, 0x180'0000};
constexpr uint64_t functionSpacing = 256;
constexpr uint64_t stackLimit = 1 << 19;
constexpr uint64_t registerLimit = 1 << 18;
constexpr uint64_t variableLimit = 1 << 25;

/// Each register has its own, so that two undefined values are equal only if one is a copy.
uint64_t registerNoise(uint64_t slot) { return (slot + 1) * 0x9E37'79B9'7F4A'7C15 >> 1 | 1; }

/// Where an address is in a stack, if the whole range is.
std::optional<size_t> offsetIn(const Data &stack, Address address, size_t size) {
  uint64_t offset = address.offset - Warp::stackBase;
  if (address.space != Space::Private || offset > stack.size() || size > stack.size() - offset)
    return std::nullopt;
  return offset;
}

} // namespace

Space spaceOf(StateSpace space) {
  if (space == StateSpace::Local || space == StateSpace::Param)
    return Space::Private;
  return space == StateSpace::Shared ? Space::Shared : Space::Global;
}

void Warp::start(const Function &function, unsigned count, Memory &launchMemory, Noise noise) {
  filler = noise;
  leaked = false;
  steered = {};
  memory = &launchMemory;
  laneCount = count;
  living = arithmetic::truncate(~uint64_t{0}, count);
  waiting = 0;
  mapVariables();
  for (unsigned index : LanesIn(living)) {
    Lane &state = lanes[index];
    state.steps = 0;
    state.carry = {1, 1};
    state.registers.clear();
    state.stack.resize(0);
    enter(index, function);
    state.callers.clear();
  }
}

void Warp::mapVariables() {
  variables.clear();
  uint64_t total = 0;
  std::array<uint64_t, 3> nextFree = variableBases;
  for (const Variable &variable : module.variables) {
    Space space = spaceOf(variable.space);
    total += (variable.size + variable.alignment) * (space == Space::Private ? laneCount : 1);
    if (total > variableLimit)
      unmodelled("very large variables");
    variables.emplace_back();
    if (variable.isExternal && space == Space::Shared && variable.size == 0) {
      variables.back() = dynamicShared;
      if (!memory->find(dynamicShared, 1)) {
        Segment &segment = memory->map(dynamicShared, Memory::dynamicSharedSize);
        filler.apply(segment.bytes, segment.known);
      }
    }
    if (variable.isExternal)
      continue;
    // It is no better aligned than declared, and a small overrun lands in a gap.
    uint64_t &next = nextFree[static_cast<size_t>(space)];
    uint64_t base = llvm::alignTo(next, 2 * variable.alignment, variable.alignment);
    next = base + variable.size + 32;
    variables.back() = {space, base};
    Segment &segment = memory->map({space, base}, variable.size);
    filler.apply(segment.bytes, segment.known);
  }
  for (auto [variable, address] : llvm::zip(module.variables, variables))
    if (address && address->space == Space::Global)
      initialize(variable, *address);
}

void Warp::initialize(const Variable &variable, Address address) {
  std::vector<uint8_t> bytes = variable.initializer;
  bytes.resize(variable.size);
  for (const Variable::Relocation &relocation : variable.relocations) {
    uint64_t value = read(0, relocation.target).bits;
    if (relocation.generic)
      value = Address{spaceOf(relocation.target.space), value}.toGeneric();
    value >>= relocation.shift;
    std::memcpy(&bytes[relocation.offset], &value, relocation.size);
  }
  memory->write(address, 0, bytes);
}

uint64_t Warp::valueOf(unsigned lane, const Operand &symbol) const {
  switch (symbol.kind) {
  case Operand::Kind::FrameVariable:
    return stackBase + lanes[lane].frame.stackOffset + symbol.index;
  case Operand::Kind::Variable:
    if (!variables[symbol.index])
      unmodelled("an external variable");
    return variables[symbol.index]->offset;
  case Operand::Kind::Function:
    return functionBase + module.functions[symbol.index].identity * functionSpacing;
  case Operand::Kind::SpecialRegister:
    return readSpecialRegister(symbol.index, lane, laneCount);
  default:
    unmodelled("a source that has no value");
  }
}

uint64_t Warp::readSteering(unsigned lane, const Operand &operand, unsigned bits,
                            llvm::StringRef use) {
  Value value = read(lane, operand).extended(bits, false);
  if (value.undefined && steered.empty())
    steered = use;
  return value.bits;
}

void Warp::gather(unsigned lane, llvm::ArrayRef<Operand> operands, Data &data) const {
  size_t share = data.size() / operands.size();
  for (auto [index, operand] : llvm::enumerate(operands)) {
    data.set(index * share, std::min<size_t>(share, 8), read(lane, operand));
    if (share == 16 && operand.kind == Operand::Kind::Register && operand.size == 128)
      data.set(index * share + 8, 8,
               read(lane, {.kind = operand.kind, .index = operand.index + 1}));
  }
}

void Warp::scatter(unsigned lane, llvm::ArrayRef<Operand> operands, const Data &data,
                   bool isSigned) {
  size_t share = data.size() / operands.size();
  size_t low = std::min<size_t>(share, 8);
  for (auto [index, operand] : llvm::enumerate(operands)) {
    write(lane, operand, data.get(index * share, low).extended(8 * low, isSigned));
    if (share == 16 && operand.kind == Operand::Kind::Register && operand.size == 128)
      write(lane, {.kind = operand.kind, .index = operand.index + 1, .size = 64},
            data.get(index * share + 8, 8));
  }
}

bool Warp::load(unsigned lane, Address address, Data &data) const {
  std::optional<size_t> offset = offsetIn(lanes[lane].stack, address, data.size());
  if (!offset)
    return memory->read(address, lane, data.bytes, data.known);
  data.copy(0, lanes[lane].stack, *offset, data.size());
  return true;
}

bool Warp::store(unsigned lane, Address address, const Data &data) {
  std::optional<size_t> offset = offsetIn(lanes[lane].stack, address, data.size());
  if (!offset) {
    leaked |= llvm::any_of(data.known, [](uint8_t known) { return known != 0xFF; });
    return memory->write(address, lane, data.bytes, data.known);
  }
  lanes[lane].stack.copy(*offset, data, 0, data.size());
  return true;
}

void Warp::resizeStack(unsigned lane, uint64_t size) {
  if (size > stackLimit)
    unmodelled("a very large stack");
  lanes[lane].stack.resize(size, filler);
}

void Warp::jump(unsigned lane, const Operand &label) {
  lanes[lane].next = module.labels[label.index];
  redirected = true;
}

const Function *Warp::functionAt(uint64_t address) const {
  uint64_t index = (address - functionBase) / functionSpacing;
  bool valid = address % functionSpacing == 0 && index < module.functions.size();
  return valid ? &module.functions[index] : nullptr;
}

void Warp::enter(unsigned lane, const Function &function) {
  Lane &state = lanes[lane];
  size_t first = state.registers.size();
  if (!function.entry)
    unmodelled("a call to " + function.name);
  if (first + function.registerSlots > registerLimit)
    unmodelled("a very large stack");
  state.callers.push_back(state.frame);
  state.frame = {.function = &function,
                 .firstRegister = static_cast<uint32_t>(first),
                 .stackOffset =
                     llvm::alignTo(uint32_t(state.stack.size()), function.frameAlignment),
                 .stackSize = static_cast<uint32_t>(state.stack.size()),
                 .next = state.next};
  // Every frame takes room, so that endless recursion meets the limit.
  resizeStack(lane, llvm::alignTo(uint64_t{state.frame.stackOffset} + function.frameSize + 1, 16));
  state.registers.resize(first + function.registerSlots);
  for (size_t slot = first; slot < state.registers.size(); ++slot)
    state.registers[slot] = {filler(registerNoise(slot)), ~uint64_t{0}};
  state.next = *function.entry;
  redirected = true;
}

void Warp::leave(unsigned lane) {
  Lane &state = lanes[lane];
  if (state.callers.empty())
    return end(lane);
  state.registers.resize(state.frame.firstRegister);
  state.stack.resize(state.frame.stackSize);
  state.next = state.frame.next;
  state.frame = state.callers.back();
  state.callers.pop_back();
  redirected = true;
}

void Warp::end(unsigned lane) {
  living &= ~(1U << lane);
  redirected = true;
}

} // namespace lanefuzz::ptx
