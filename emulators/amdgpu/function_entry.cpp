// Calls a function as a caller would. See "Non-Kernel Functions" in AMDGPUUsage.

#include "emulators/amdgpu/addressing.h"
#include "emulators/amdgpu/entry.h"
#include "emulators/amdgpu/value_layout.h"

namespace lanefuzz::amdgpu {
namespace {

// The fixed places of the inputs that every function gets.
constexpr unsigned packetPointer = 4, queuePointer = 6, hiddenPointer = 8, dispatchId = 10;
constexpr unsigned firstGroupId = 12, firstFreeScalar = 16, returnPointer = 30;
constexpr unsigned workItemIds = 31;
constexpr unsigned argumentRegisters = 32, returnRegisters = 32, graphicsReturnRegisters = 136;

/// Saved registers alternate with free ones in runs of eight. LLVM before 21 saved more SGPRs.
bool isSavedScalar(unsigned index, bool isGraphics) {
  if (isGraphics)
    return (index >= 4 && index < returnPointer) || index >= 64;
  return index >= stackPointer && index / 8 % 2 == 0;
}
bool isSavedVector(unsigned index, const Chip &chip) {
  if (index >= firstAgpr)
    return chip.calleeSavesAgprs && index >= firstAgpr + 32;
  return index >= 40 && index / 8 % 2 == 1;
}

llvm::MutableArrayRef<uint8_t> asBytes(llvm::MutableArrayRef<uint32_t> words) {
  return {reinterpret_cast<uint8_t *>(words.data()), words.size() * 4};
}

uint32_t modeOf(const llvm::Function &function) {
  auto allowed = [&](const llvm::fltSemantics &semantics) {
    llvm::DenormalMode mode = function.getDenormalMode(semantics);
    return !mode.inputsAreZero() | !mode.outputsAreZero() << 1;
  };
  auto isOn = [&](llvm::StringRef name) {
    return function.getFnAttribute(name).getValueAsString() != "false";
  };
  return (allowed(llvm::APFloat::IEEEsingle()) | allowed(llvm::APFloat::IEEEdouble()) << 2)
             << ModeRegister::denormalShift |
         (isOn("amdgpu-dx10-clamp") ? ModeRegister::dx10Clamp : 0) |
         (isOn("amdgpu-ieee") ? ModeRegister::ieee : 0);
}

class FunctionEntry : public Entry {
public:
  FunctionEntry(const llvm::Function &function, uint64_t address, const Object &object,
                const Chip &chip)
      : function(function), data(function.getDataLayout()), address(address), object(object),
        isGraphics(function.getCallingConv() == llvm::CallingConv::AMDGPU_Gfx),
        result(ValueLayout::inRegisters(function.getReturnType(),
                                        function.getAttributes().getRetAttrs(), data)),
        returnsInMemory(result.size / 4 > (isGraphics ? graphicsReturnRegisters : returnRegisters)),
        mode(modeOf(function)) {
    if (returnsInMemory) {
      result = ValueLayout::inMemory(function.getReturnType(), data);
      ++nextVector;
    }
    stackStart = llvm::alignTo(resultSlot + (returnsInMemory ? result.size : 0), 16);
    findFreeScalars(chip);
    for (const llvm::Argument &argument : function.args())
      assign(argument);
  }

  void enter(const Launch &launch, Wave &wave) override {
    wave.pc = address;
    wave.mode.bits = mode;
    wave.memory.stackBegin = returnsInMemory ? resultSlot : stackStart;
    setImplicitInputs(launch, wave);
    for (unsigned lane = 0; lane < launch.lanes; ++lane) {
      wave.vector(workItemIds)[lane] = lane;
      if (returnsInMemory)
        wave.vector(0)[lane] = resultSlot;
      for (auto [argument, parameter] : llvm::zip(function.args(), parameters))
        pass(argument, parameter, launch, lane, wave);
    }
    scalarsOnEntry = wave.scalars;
  }

  std::vector<Scalars> leave(const Launch &launch, Wave &wave) override {
    if (wave.ended)
      fault("ends the wave instead of returning");
    checkPreserved(wave);
    std::vector<Scalars> returned;
    if (function.getReturnType()->isVoidTy())
      return returned;
    llvm::SmallVector<uint32_t, returnRegisters> words(llvm::divideCeil(result.size, 4));
    for (unsigned lane = 0; lane < launch.lanes; ++lane) {
      if (returnsInMemory)
        wave.memory.read({Space::Private, resultSlot}, lane, asBytes(words));
      else
        for (auto [index, word] : llvm::enumerate(words))
          word = wave.vector(index)[lane];
      returned.push_back(result.read(asBytes(words)));
    }
    return returned;
  }

private:
  /// Where a result that is too large for registers goes, in the caller's frame.
  static constexpr uint64_t resultSlot = 1024;

  struct Location {
    enum { Sgpr, Vgpr, Stack } kind;
    uint64_t index;
  };
  struct Parameter {
    ValueLayout layout;
    /// One for each 32 bits; for `byval`, one for the whole copy.
    llvm::SmallVector<Location, 4> locations;
  };

  void findFreeScalars(const Chip &chip) {
    for (unsigned index = 0; index < returnPointer; ++index) {
      bool isQueue = index / 2 == queuePointer / 2;
      bool isUnused = index >= firstFreeScalar || (index < packetPointer && chip.flatStack) ||
                      (isQueue && !object.alwaysPassesQueue && !object.beforeVersion5);
      if (isGraphics ? index >= packetPointer : isUnused)
        freeScalars.push_back(index);
    }
  }

  /// An input that a function declines frees its SGPRs, by rules that vary between releases.
  bool declinesInputs() const {
    return llvm::any_of(function.getAttributes().getFnAttrs(), [](llvm::Attribute attribute) {
      return attribute.isStringAttribute() && attribute.getKindAsString().starts_with("amdgpu-no-");
    });
  }

  Location onStack(uint64_t size, llvm::Align alignment) {
    uint64_t offset = llvm::alignTo(nextStack, std::max(alignment, llvm::Align(4)));
    nextStack = offset + llvm::alignTo(std::max<uint64_t>(size, 4), 4);
    return {Location::Stack, stackStart + offset};
  }

  void assign(const llvm::Argument &argument) {
    Parameter &parameter = parameters.emplace_back();
    if (llvm::Type *type = argument.getParamByValType()) {
      parameter.locations.push_back(
          onStack(data.getTypeAllocSize(type),
                  argument.getParamAlign().value_or(data.getABITypeAlign(type))));
      return;
    }
    if (argument.hasInRegAttr() && !isGraphics && declinesInputs())
      unmodelled("inreg argument beside amdgpu-no-* attributes");
    parameter.layout = ValueLayout::inRegisters(argument.getType(), argument.getAttributes(), data);
    for (uint64_t word = 0; word < parameter.layout.size / 4; ++word)
      parameter.locations.push_back(nextLocation(
          argument.hasInRegAttr(), llvm::is_contained(parameter.layout.booleanWords, word)));
  }

  Location nextLocation(bool inRegister, bool isBoolean) {
    if (isGraphics && isBoolean)
      return onStack(4, llvm::Align(4));
    if (inRegister && nextScalar < freeScalars.size())
      return {Location::Sgpr, freeScalars[nextScalar++]};
    if (isGraphics ? !inRegister && nextVector < argumentRegisters : nextVector < workItemIds)
      return {Location::Vgpr, nextVector++};
    return onStack(4, llvm::Align(4));
  }

  void setImplicitInputs(const Launch &launch, Wave &wave) const {
    Memory &memory = wave.memory.mapped;
    if (!wave.chip.flatStack)
      llvm::copy(Addressing::scratchDescriptor(), wave.scalars.begin());
    wave.setPair(FlatScratch, scratchBase);
    wave.setPair(packetPointer, dispatch::mapPacket(memory, launch.lanes));
    wave.setPair(queuePointer, Object::externalBase);
    wave.setPair(hiddenPointer,
                 dispatch::mapBytes(memory, dispatch::hiddenArguments(object, launch.lanes)));
    wave.setPair(dispatchId, 0);
    std::fill_n(&wave.scalars[firstGroupId], 3, 0);
    wave.setPair(returnPointer, returnAddress);
    wave.scalars[stackPointer] = stackStart * wave.stackScale();
    dispatch::setArchitectedRegisters(wave);
  }

  static void pass(const llvm::Argument &argument, const Parameter &parameter, const Launch &launch,
                   unsigned lane, Wave &wave) {
    if (argument.hasByValAttr())
      return wave.memory.write({Space::Private, parameter.locations[0].index}, lane,
                               dispatch::pointee(argument, launch, lane));
    llvm::SmallVector<uint32_t, 16> words(parameter.locations.size(),
                                          scramble(argument.getArgNo() * maxLanes + lane + 1));
    parameter.layout.write(launch.arguments[lane][argument.getArgNo()], asBytes(words));
    for (auto [location, word] : llvm::zip(parameter.locations, words))
      if (location.kind == Location::Sgpr)
        wave.scalars[location.index] = word;
      else if (location.kind == Location::Vgpr)
        wave.vector(location.index)[lane] = word;
      else
        wave.memory.write({Space::Private, location.index}, lane, asBytes(word));
  }

  void checkPreserved(Wave &wave) const {
    uint64_t active = llvm::Make_64(scalarsOnEntry[Exec + 1], scalarsOnEntry[Exec]);
    if (wave.exec() != active)
      fault("returns with a changed EXEC");
    if (wave.scalars[stackPointer] != scalarsOnEntry[stackPointer])
      fault("returns with a changed stack pointer");
    // The compiler may tell a local function's callers what it clobbers instead of saving it.
    if (function.hasLocalLinkage())
      return;
    for (unsigned index = 0; index < Vcc; ++index)
      if (isSavedScalar(index, isGraphics) && wave.scalars[index] != scalarsOnEntry[index])
        fault("clobbers callee-saved SGPR s" + llvm::Twine(index));
    for (unsigned index = 0; index < Wave::vectorCount; ++index) {
      bool holdsResult = !returnsInMemory && index < result.size / 4;
      bool saved = isSavedVector(index, wave.chip) && !holdsResult;
      // The convention promises the inactive lanes of every VGPR, but not of every AGPR.
      if (!wave.hasUsed(index) || (index >= firstAgpr && !saved))
        continue;
      for (unsigned lane : LanesIn(wave.allLanes & (saved ? ~uint64_t{0} : ~active)))
        if (wave.vector(index)[lane] != Wave::noise(index, lane))
          fault(llvm::Twine(saved ? "clobbers callee-saved " : "clobbers an inactive lane of ") +
                (index < firstAgpr ? "VGPR v" : "AGPR a") + llvm::Twine(index % firstAgpr));
    }
  }

  const llvm::Function &function;
  const llvm::DataLayout &data;
  uint64_t address;
  const Object &object;
  /// `amdgpu_gfx` has no implicit inputs, and so more registers for arguments and results.
  bool isGraphics;
  ValueLayout result;
  bool returnsInMemory;
  uint32_t mode;
  uint64_t stackStart;
  std::vector<Parameter> parameters;
  llvm::SmallVector<unsigned, 32> freeScalars;
  unsigned nextScalar = 0, nextVector = 0;
  uint64_t nextStack = 0;
  decltype(Wave::scalars) scalarsOnEntry{};
};

} // namespace

std::unique_ptr<Entry> functionEntry(const llvm::Function &function, uint64_t address,
                                     const Object &object, const Chip &chip) {
  if (function.isVarArg())
    unmodelled("variadic function");
  return std::make_unique<FunctionEntry>(function, address, object, chip);
}

} // namespace lanefuzz::amdgpu
