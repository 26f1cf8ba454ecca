#pragma once

#include "emulators/inputs/prototype.h"
#include "emulators/inputs/values.h"

namespace lanefuzz::ir {

/// How much of an input is held to small numbers. Each is tried when the one before left no lane
/// with defined behaviour.
enum class Caution { None, SomeArguments, AllArguments, Everything };

/// Makes up the inputs of one launch. They depend on the seed and on what the function looks like,
/// but not on names, so that they change little while a case is reduced.
class InputMaker {
public:
  InputMaker(const Prototype &prototype, const Survey &survey, uint64_t seed, Caution caution);

  /// Fills the uniform slots, or the others.
  LaneInput make(bool uniform);

private:
  void fillBuffer(size_t slot, std::vector<uint8_t> &bytes, ValuePicker &picker, Flavour flavour);
  std::vector<uint8_t> makePattern(llvm::ArrayRef<Survey::Read> reads);
  /// Stores a made-up value of a type, if it fits.
  void store(llvm::Type *type, llvm::MutableArrayRef<uint8_t> bytes, ValuePicker &picker,
             Flavour flavour, const llvm::Value *use);
  llvm::ArrayRef<Survey::Read> readsOf(const llvm::Value *argument) const;

  const Prototype &prototype;
  const Survey &survey;
  Random random;
  Caution caution;
  /// By slot: the bytes from which buffers are cut, and whether its numbers are held small.
  std::vector<std::vector<uint8_t>> patterns;
  std::vector<bool> heldSmall;
  std::map<llvm::Type *, std::vector<Leaf>> layouts;
};

} // namespace lanefuzz::ir
