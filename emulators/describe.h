#pragma once

#include "emulators/inputs/trial.h"
#include "emulators/ir/operation.h"

namespace lanefuzz::ir {

Datum asDatum(const Scalar &scalar);

/// Such as "0x3F8?", with `?` for each digit that has an open bit.
std::string hexadecimal(const Datum &value);

/// Such as "-2 (0xFFFE)", "1.5 (0x3FC00000)", "any NaN" or "poison".
std::string describe(const Datum &value, llvm::Type *type);

/// A whole value; several scalars go in brackets.
std::string describe(llvm::ArrayRef<Datum> scalars, llvm::Type *type,
                     const llvm::DataLayout &layout);

/// As the IR spells it, such as "%x" or "@table".
std::string nameOf(const llvm::Value &value);

/// Such as "%p", or "%p[+8]" for the pointer that is held 8 bytes into its buffer.
std::string nameOfBuffer(const llvm::Value &origin, std::optional<uint64_t> heldAt);

/// Such as "+8" or "-4": how far `offset` is past `lead`.
std::string signedOffset(uint64_t offset, uint64_t lead);

/// One lane's call, with what it read behind each pointer: "@f(%x = 3, %p = [+8: 0x00000001])".
std::string describeCall(const Trial &trial, unsigned lane, std::vector<InputWord> wordsRead);

} // namespace lanefuzz::ir
