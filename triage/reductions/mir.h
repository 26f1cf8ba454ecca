#pragma once

#include "triage/reductions/search.h"

#include <llvm/ADT/DenseSet.h>

namespace lanefuzz {

/// An MIR file's lines. A reduction empties those that it drops.
using Lines = std::vector<std::string>;
/// The lines of one document.
using Function = llvm::MutableArrayRef<std::string>;

inline size_t indentOf(llvm::StringRef line) { return line.find_first_not_of(' '); }

/// What stands in for a result that is still read.
enum class Filler { Undefined, Zero };

// mir_lines.cpp
std::vector<Function> functionsOf(Lines &lines);
void forBodyLines(llvm::MutableArrayRef<std::string> lines,
                  llvm::function_ref<void(std::string &)> visit);
/// The virtual registers that the text names, without their `%`.
llvm::SmallVector<llvm::StringRef> registersIn(llvm::StringRef text);
/// The text with each of those replaced by what `pick` gives.
std::string renameRegisters(llvm::StringRef text,
                            llvm::function_ref<std::string(llvm::StringRef)> pick);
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

// mir_physical.cpp
/// Puts `Filler::Undefined` in the place of the chosen lines, also for those of their physical
/// registers that are still read.
void fillKeepingDefined(Lines &lines, const llvm::DenseSet<const std::string *> &chosen);
void dropUnreadFillers(Lines &lines, Sites &sites);
/// The first block can have its registers defined by the one line that lists them.
void fillersToLiveIns(Lines &lines, Sites &sites);
void unbundle(Lines &lines, Sites &sites);

// mir_values.cpp
void bypassCopies(Lines &lines, Sites &sites);
/// A read of part of a REG_SEQUENCE becomes a read of what was put there.
void bypassSequences(Lines &lines, Sites &sites);
/// A result gives way to the nearest register of its class that it is computed from.
void bypassMachineInstructions(Lines &lines, Sites &sites);
void mergeFillers(Lines &lines, Sites &sites, Filler filler);

// mir_file.cpp: what surrounds the instructions.
void dropReference(Lines &lines, Sites &sites);
void dropDocuments(Lines &lines, Sites &sites);
void dropEmbeddedIR(Lines &lines, Sites &sites);
/// Where the code names a global, the embedded IR must stay, but its functions need no bodies.
void emptyEmbeddedFunctions(Lines &lines, Sites &sites);
void dropEmbeddedDetails(Lines &lines, Sites &sites);
void dropEmbeddedAttributes(Lines &lines, Sites &sites);
/// Whole keys, and what is listed under them.
void dropKeys(Lines &lines, Sites &sites);
void dropSubkeys(Lines &lines, Sites &sites);
/// The entries of `registers:` that give only a class, which the code gives as well.
void dropPlainRegisterEntries(Lines &lines, Sites &sites);
void dropUnusedStackSlots(Lines &lines, Sites &sites);
/// Takes registers that the code no longer has out of the lists above it, or llc would refuse it.
void forgetDroppedRegisters(Lines &lines);

/// Whether divergent control flow ends on a constant or undefined mask, which selection never
/// makes.
bool restoresUnsavedMask(llvm::StringRef mir);

} // namespace lanefuzz
