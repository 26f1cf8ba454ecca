#pragma once

#include "emulators/inputs/trial.h"
#include "emulators/ir/datum.h"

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

/// One lane's arguments, with the first words of each buffer: "%x = 3, %p = [0x00000001 ...]".
std::string describeInput(const Trial &trial, unsigned lane);

} // namespace lanefuzz::ir
