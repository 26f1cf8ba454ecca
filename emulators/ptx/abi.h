#pragma once

#include "emulators/ptx/data.h"

/// How LLVM's NVPTX back end turns IR names, arguments and results into PTX ones.
namespace lanefuzz::ptx {

std::string symbolName(const llvm::GlobalValue &value);

/// The module's body for an IR function, with a parameter for each argument. Throws Stop.
const Function &findFunction(const Module &module, const llvm::Function &function);

/// Where the value of a `byval` argument is.
Address byvalAddress(const llvm::Argument &argument, const Scalars &value);

/// The `size` bytes of a parameter. What the convention leaves open is undefined.
Data packArgument(const llvm::Argument &argument, const Scalars &value, size_t size,
                  const Memory &memory, unsigned lane);

/// A result that is not extended as its attribute promises is undefined.
Scalars unpackResult(const llvm::Function &function, const Data &data);

/// Throws Stop if the function passes a vector of odd-sized elements and `code` comes from an older
/// LLVM, which places such elements in another way.
void requireKnownLayout(const llvm::Function &function, llvm::StringRef code);

} // namespace lanefuzz::ptx
