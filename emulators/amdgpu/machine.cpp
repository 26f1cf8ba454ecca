#include "emulators/amdgpu/entry.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/AMDGPUAddrSpace.h>
#include <llvm/Support/Endian.h>

#include <unordered_map>

namespace lanefuzz {
namespace amdgpu {
namespace {

Step bindAny(llvm::StringRef text, uint32_t firstWord, const Chip &chip) {
  auto [firstText, secondText] = text.split("::");
  Instruction instruction(firstText);
  instruction.firstWord = firstWord;
  if (instruction.dual) {
    Instruction second(secondText);
    return bindDual(instruction, second, chip);
  }
  for (auto binder : {bindAlu, bindControl, bindCrossLane, bindMemoryAccess, bindMfma})
    if (Step step = binder(instruction, chip)) {
      instruction.requireUnderstood();
      return step;
    }
  unmodelled(instruction.name);
}

/// Refuses a function whose meaning depends on more than the launch and the target say.
void requireSelfContained(const llvm::Function &entry) {
  bool isKernel = entry.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL;
  uint64_t stack = 0;
  llvm::SmallSetVector<const llvm::Constant *, 16> reached;
  auto reach = [&](const llvm::User &user) {
    for (const llvm::Value *operand : user.operand_values())
      if (llvm::isa_and_present<llvm::Constant>(operand) && !llvm::isa<llvm::ConstantData>(operand))
        reached.insert(llvm::cast<llvm::Constant>(operand));
  };
  reached.insert(&entry);
  for (size_t index = 0; index < reached.size(); ++index) {
    reach(*reached[index]);
    auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(reached[index]);
    // Only a kernel gives an LDS variable its place.
    if (variable && variable->getAddressSpace() == llvm::AMDGPUAS::LOCAL_ADDRESS && !isKernel)
      unmodelled("LDS variable outside a kernel");
    auto *function = llvm::dyn_cast<llvm::Function>(reached[index]);
    if (!function || function->isDeclaration())
      continue;
    for (const llvm::Instruction &instruction : llvm::instructions(function)) {
      reach(instruction);
      if (auto *slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
        stack += slot->getAllocationSize(entry.getDataLayout()).value_or(llvm::TypeSize::getZero());
    }
  }
  if (stack > WaveMemory::largestStack)
    unmodelled("deep stack");
}

class Emulator : public Machine {
public:
  Emulator(llvm::StringRef code, const Target &target) : chip(Chip::get(target)), object(code) {}

  unsigned waveSize() const override { return chip.waveSize; }

  Outcome run(const Launch &launch) override {
    Outcome outcome;
    outcome.memory = launch.memory;
    outcome.globals = object.variables;
    try {
      Entry &entry = entryOf(*launch.function);
      object.mapData(outcome.memory);
      Wave wave(chip, outcome.memory, launch.lanes);
      entry.enter(launch, wave);
      if (runToEnd(wave, launch.stepLimit))
        outcome.returned = entry.leave(launch, wave);
      else
        outcome.status = Outcome::Status::OutOfSteps;
    } catch (const Stop &stop) {
      outcome.status = stop.status;
      outcome.detail = stop.detail;
    }
    return outcome;
  }

private:
  struct Decoded {
    Step step;
    unsigned size;
  };

  bool runToEnd(Wave &wave, uint64_t steps) {
    while (!wave.ended && wave.pc != Entry::returnAddress) {
      if (steps-- == 0)
        return false;
      const Decoded &instruction = decode(wave.pc);
      wave.pc += instruction.size;
      instruction.step(wave);
    }
    return true;
  }

  const Decoded &decode(uint64_t address) {
    if (auto found = decoded.find(address); found != decoded.end())
      return found->second;
    if (Object::isExternal(address))
      unmodelled("call to an external function");
    llvm::ArrayRef<uint8_t> bytes = object.codeAt(address);
    if (bytes.size() < 4 || address % 4 != 0)
      fault("runs outside its code");
    std::string text;
    unsigned size = chip.disassemble(bytes, text);
    if (size == 0)
      unmodelled("encoding that LLVM cannot disassemble");
    Step step = bindAny(text, llvm::support::endian::read32le(bytes.data()), chip);
    return decoded[address] = {std::move(step), size};
  }

  Entry &entryOf(const llvm::Function &function) {
    std::unique_ptr<Entry> &entry = entries[&function];
    if (entry)
      return *entry;
    requireSelfContained(function);
    std::optional<uint64_t> address =
        object.addressOf(llvm::GlobalValue::dropLLVMManglingEscape(function.getName()));
    if (!address)
      unmodelled("function without a symbol");
    switch (function.getCallingConv()) {
    case llvm::CallingConv::AMDGPU_KERNEL:
      return *(entry = kernelEntry(function, *address, object, chip));
    case llvm::CallingConv::C:
    case llvm::CallingConv::Fast:
    case llvm::CallingConv::Cold:
    case llvm::CallingConv::AMDGPU_Gfx:
      return *(entry = functionEntry(function, *address, object, chip));
    default:
      unmodelled("shader calling convention");
    }
  }

  const Chip &chip;
  Object object;
  std::unordered_map<uint64_t, Decoded> decoded;
  std::unordered_map<const llvm::Function *, std::unique_ptr<Entry>> entries;
};

/// Stands for code that could not be loaded.
class Refusal : public Machine {
public:
  explicit Refusal(std::string reason) : reason(std::move(reason)) {}
  unsigned waveSize() const override { return maxLanes; }
  Outcome run(const Launch &) override {
    Outcome outcome;
    outcome.status = Outcome::Status::Unmodelled;
    outcome.detail = reason;
    return outcome;
  }

private:
  std::string reason;
};

} // namespace
} // namespace amdgpu

std::unique_ptr<Machine> loadAmdgpu(llvm::StringRef code, const Target &target) {
  try {
    return std::make_unique<amdgpu::Emulator>(code, target);
  } catch (const amdgpu::Stop &stop) {
    return std::make_unique<amdgpu::Refusal>(stop.detail);
  }
}

} // namespace lanefuzz
