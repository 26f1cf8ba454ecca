#pragma once

#include "emulators/inputs/prototype.h"

namespace lanefuzz::ir {

/// A launch from a user's words: one for each scalar of each parameter, and then the same again for
/// each further lane. A number is decimal, or its bits in hexadecimal. A pointer's word is `_` for
/// a made-up buffer, or the 32-bit words that the buffer starts with, joined by colons, of which
/// one spelled `+64=7` moves on to that byte offset; if there is one word for each number, pointers
/// may be left out. With more `lanes` than inputs, the inputs repeat. Throws Error.
Trial parseTrial(const Prototype &prototype, llvm::ArrayRef<std::string> words, unsigned lanes);

} // namespace lanefuzz::ir
