#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace lanefuzz {

/// The text as one printable line in which neither lit nor FileCheck can see a directive.
std::string commentText(llvm::StringRef text);

/// The text as Markdown code that fits in a table cell or a heading.
std::string codeCell(llvm::StringRef text);

/// The text as a fenced Markdown block that nothing in it can close.
std::string codeBlock(llvm::StringRef text, llvm::StringRef language = "");

} // namespace lanefuzz
