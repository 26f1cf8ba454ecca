#pragma once

#include <llvm/IR/Argument.h>
#include <llvm/IR/DerivedTypes.h>

#include <map>

namespace lanefuzz::ir {

/// Where the memory behind a parameter holds pointers to global memory, by offset: as the type of
/// a `byval` or `byref` parameter says, and as the function's loads at constant offsets show. Only
/// offsets that are a multiple of 8 count, and no more than `limit` of them.
std::map<uint64_t, llvm::PointerType *> heldPointers(const llvm::Argument &parameter, size_t limit);

} // namespace lanefuzz::ir
