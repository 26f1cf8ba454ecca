#pragma once

#include <llvm/ADT/StringRef.h>

namespace lanefuzz {

/// Whether IR or MIR text holds assembly that could make the AMDGPU assembler read a file, which
/// would then show in messages and reports. In doubt it says yes.
bool assemblyMayReadFiles(llvm::StringRef body);

} // namespace lanefuzz
