#pragma once

#include "triage/reductions/edit.h"

namespace lanefuzz {

/// Each shrinks the search's best case until none of its reductions gets further.
/// `reduceIR` needs a case that `tidyIR` gave.
void reduceIR(Search &search, Caution caution = Caution::None);
/// Drops half of a large case for as long as that works, and never judges all of it. A compile can
/// take time that grows with the square of a function's size.
void halveLargeIR(Search &search, Caution caution);
/// For a result of `reduceIR`, once the judge runs cases on more inputs.
void resumeReducingIR(Search &search, Caution caution);
void reduceMIR(Search &search);
/// The same for wrong code. It leaves no register undefined, and asks less and less of the code in
/// the `# IR: ` lines that it is run against.
void reduceRunningMIR(Search &search);
/// Drops only what surrounds the instructions.
void tidyMIR(Search &search);
/// For IR that the built-in LLVM cannot read: drops lines.
void reduceLines(Search &search);

/// The case as the IR reductions print it, with its target in its flags. Throws Error.
Case tidyIR(const Case &program);

/// The IR case without the marked instructions and initializers, and without arguments and results
/// of marked types. Nothing if that gives no sound case.
std::optional<Case> dropMarked(const Case &program, Caution caution,
                               llvm::function_ref<bool(const llvm::Instruction &)> marksInstruction,
                               llvm::function_ref<bool(const llvm::Type &)> marksType,
                               llvm::function_ref<bool(const llvm::GlobalVariable &)> marksGlobal);

/// The IR case with a reduction applied wherever it fits. Nothing if that is nowhere, or unsound.
std::optional<Case> changeEverywhere(llvm::function_ref<void(Edit &)> apply, const Case &program,
                                     Caution caution = Caution::PlainSignatures);

/// Applies an IR reduction to an MIR case's `# IR: ` lines.
std::optional<Case> changeReference(void (*apply)(Edit &), const Case &mir, Sites &sites);

/// llc's flags, and the features in `-mattr`.
std::optional<Case> dropFlags(const Case &program, Sites &sites);

/// How often the module does each of the things that would make a test's author blush: undefined
/// behaviour that can be seen without running it, poison operands, loops with no way out.
std::vector<unsigned> countFlaws(llvm::Module &module, Caution caution);

// The IR reductions, by file; the table in ir.cpp orders them.

// globals.cpp
void dropFunctions(Edit &edit);
void dropGlobals(Edit &edit);
void bypassAliases(Edit &edit);
void zeroInitializers(Edit &edit);
void inlineCalls(Edit &edit);
// signatures.cpp
void dropArguments(Edit &edit);
void splitArguments(Edit &edit);
void orderArguments(Edit &edit);
void dropResults(Edit &edit);
void dropResult(Edit &edit, llvm::Function &function);
void returnEarly(Edit &edit);
void returnArguments(Edit &edit);
void storesToReturns(Edit &edit);
// instructions.cpp
void instructionsToArguments(Edit &edit);
void dropEffects(Edit &edit);
void storesToVolatile(Edit &edit);
void mergeTwins(Edit &edit);
void dropLastUsers(Edit &edit);
void bypassInstructions(Edit &edit);
void foldInstructions(Edit &edit);
void instructionsToConstants(Edit &edit);
void plainOperations(Edit &edit);
// control_flow.cpp
void flattenFunctions(Edit &edit);
void plainControlFlow(Edit &edit);
void takeFirstSuccessors(Edit &edit);
void takeLastSuccessors(Edit &edit);
/// Cuts the edges that go back into a loop at a block which does not dominate it.
void makeReducible(Edit &edit);
void asmGotosToSwitches(Edit &edit);
void leaveEarly(Edit &edit);
void dropSwitchCases(Edit &edit);
void mergeBlocks(Edit &edit);
// constants.cpp
/// Null for a type that is no number.
llvm::Constant *one(llvm::Type *type);
void constantsToArguments(Edit &edit);
void constantsToZero(Edit &edit);
void constantsToOne(Edit &edit);
// types.cpp
void plainTypes(Edit &edit);
// attributes.cpp
void plainConventions(Edit &edit);
void dropAttributes(Edit &edit);
void dropMetadata(Edit &edit);
void dropDebugRecords(Edit &edit);
void dropInstructionFlags(Edit &edit);
// reference.cpp
void allowAnyOutputs(Edit &edit);
void ruleOutBlocks(Edit &edit);
// names.cpp
void nameGlobals(Edit &edit);
/// Names arguments, blocks and instructions by their place, so that like programs print alike.
void nameValues(llvm::Module &module);

} // namespace lanefuzz
