#pragma once

#include "core/random.h"
#include "fuzzers/machine/mir_text.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Twine.h>

#include <optional>
#include <vector>

namespace lanefuzz {

/// What the CPU has and a mutant uses, as far as register classes and operands go.
struct RegisterFile {
  bool accumulators = false;
  /// Whether a value outside the scalar bank may be packed in a wider register and taken out.
  bool widerVectors = true;
  bool alignedTuples = false;
  bool halves = false;
  /// Whether instructions of three operands may hold a literal too.
  bool literalsEverywhere = false;
};

/// Writes instructions that take a value on a detour and bring it back unchanged. None writes a
/// physical register, and none moves a value from a vector register to a scalar one.
class Detours {
public:
  Detours(RegisterFile file, Random &random) : file(file), random(random) {}

  /// The same bits in the same bank, after one to three detours. `constant` is the value, if known.
  MirValue take(MirValue value, std::optional<int64_t> constant = std::nullopt);

  /// The same for a physical register, whose parts cannot be named.
  MirValue takeWhole(const MirValue &value);

  MirValue define(Bank bank, unsigned bits, const llvm::Twine &instruction);
  MirValue define(llvm::StringRef className, const llvm::Twine &instruction);
  /// A bank, perhaps the same, that the value may move to and come back from.
  Bank otherBank(const MirValue &value);
  MirValue copy(const MirValue &value, Bank bank);
  /// A move of an immediate to a new register of 16, 32 or 64 bits.
  MirValue move(Bank bank, unsigned bits, int64_t value);

  void write(const llvm::Twine &line) { lines.push_back(line.str()); }
  /// The lines written since the last call.
  std::vector<std::string> takeLines() { return std::exchange(lines, {}); }

private:
  MirValue throughOtherClass(const MirValue &value);
  MirValue splitAndRebuild(const MirValue &value);
  MirValue throughWiderRegister(const MirValue &value);
  MirValue rematerialize(const MirValue &value, int64_t constant);
  MirValue sequence(Bank bank, llvm::ArrayRef<MirValue> parts);
  int64_t filler(unsigned bits);

  RegisterFile file;
  Random &random;
  std::vector<std::string> lines;
  unsigned registerCount = 0;
};

} // namespace lanefuzz
