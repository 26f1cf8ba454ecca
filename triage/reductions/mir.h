#pragma once

#include "triage/reductions/search.h"

namespace lanefuzz {

/// An MIR file's lines. A reduction empties those that it drops.
using Lines = std::vector<std::string>;

inline size_t indentOf(llvm::StringRef line) { return line.find_first_not_of(' '); }

/// What stands in for a result that is still read.
enum class Filler { Undefined, Zero };

// mir_lines.cpp
void forBodyLines(llvm::MutableArrayRef<std::string> lines,
                  llvm::function_ref<void(std::string &)> visit);
/// The virtual registers that the text names, without their `%`.
llvm::SmallVector<llvm::StringRef> registersIn(llvm::StringRef text);
/// Whether the line is a branch, or a block's label or list.
bool isControl(llvm::StringRef line);
bool isExit(llvm::StringRef line);
/// A line for each of the instruction's results that there is a filler for.
std::string filled(llvm::StringRef line, Filler filler);

// mir_blocks.cpp
/// Gives each block the number that `pick` gives, where its label or an operand names it.
void renumberBlocks(llvm::MutableArrayRef<std::string> lines,
                    llvm::function_ref<std::string(llvm::StringRef)> pick);
/// A block joins the one above it, which loses its branches; taking all leaves straight code.
void joinBlocks(Lines &lines, Sites &sites, Filler filler);
/// Moves each block's phis back to its top.
void hoistPhis(Lines &lines);

// mir_file.cpp: what surrounds the instructions.
void dropReference(Lines &lines, Sites &sites);
void dropDocuments(Lines &lines, Sites &sites);
void dropEmbeddedIR(Lines &lines, Sites &sites);
/// Where the code names a global, the embedded IR must stay, but its functions need no bodies.
void emptyEmbeddedFunctions(Lines &lines, Sites &sites);
void dropEmbeddedDetails(Lines &lines, Sites &sites);
void dropKeys(Lines &lines, Sites &sites);

} // namespace lanefuzz
