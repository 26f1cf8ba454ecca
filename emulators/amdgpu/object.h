#pragma once

#include "emulators/memory.h"

#include <llvm/ADT/StringMap.h>

#include <set>

namespace lanefuzz::amdgpu {

/// An ELF object file with its sections placed and its relocations applied.
class Object {
public:
  /// Throws Stop if the bytes are not such a file.
  explicit Object(llvm::StringRef file);

  /// What the object does not define has an address in this range, where nothing is mapped.
  static constexpr uint64_t externalBase = 0x7100'0000'0000;
  static bool isExternal(uint64_t address);

  std::optional<uint64_t> addressOf(llvm::StringRef symbol) const;
  /// From the address to the end of its section; empty outside all sections of that kind.
  llvm::ArrayRef<uint8_t> codeAt(uint64_t address) const { return bytesAt(address, true); }
  llvm::ArrayRef<uint8_t> dataAt(uint64_t address) const { return bytesAt(address, false); }

  /// Maps a fresh copy of the data sections.
  void mapData(Memory &memory) const;

  /// How many functions lie below the address.
  unsigned functionsBefore(uint64_t address) const;

  llvm::StringMap<Address> variables;
  /// If the triple names no OS, the section of register settings stands in for descriptors.
  bool hasNoOs = false;
  std::vector<uint8_t> registerSettings;

  /// Code object version 5 moved the hidden kernel arguments.
  bool beforeVersion5 = false;
  /// LLVM 20 began to pass functions a queue pointer under every code object version. The object
  /// names no compiler, but the same release added the section of register maximums.
  bool alwaysPassesQueue = false;

private:
  struct Section {
    uint64_t address;
    bool isCode;
    std::vector<uint8_t> bytes;
  };
  class Loader;

  llvm::ArrayRef<uint8_t> bytesAt(uint64_t address, bool isCode) const;

  std::vector<Section> sections;
  llvm::StringMap<uint64_t> symbols;
  std::set<uint64_t> functions;
};

} // namespace lanefuzz::amdgpu
