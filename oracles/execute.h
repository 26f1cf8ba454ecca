#pragma once

#include "core/case.h"
#include "core/verdict.h"
#include "emulators/machine.h"

#include <llvm/IR/Module.h>

namespace lanefuzz {

/// Runs each function of the case on made-up inputs, as IR and as `code` (PTX text or an AMDGPU
/// object file), and compares. The verdict is WrongCode, Inconclusive or Ok; where nothing can be
/// run, `skipped` says why. The same arguments always give the same judgement.
///
/// `quick` is a campaign's effort: a prefix of the inputs that a full run tries.
Judgement execute(const Case &program, llvm::StringRef code, bool quick);

/// What an MIR case has before each line of the IR that it came from.
constexpr llvm::StringLiteral referenceLead = "# IR: ";
/// That IR; empty if the MIR has none.
std::string referenceIn(llvm::StringRef mir);

/// Whether wrong code's message is about that, which is wrong whatever the code computes.
inline bool clobbersSavedRegister(llvm::StringRef message) {
  return message.contains("clobbers callee-saved");
}

/// The IR that says what a case's code must do: its body or, for MIR, its `# IR: ` comment lines.
/// Throws Error, with the reason, if there is none.
std::unique_ptr<llvm::Module> referenceModule(const Case &program, llvm::LLVMContext &context);

/// The case with flags that name what the function is compiled for, as an interpreter takes it.
Case withTargetOf(const llvm::Function &function, const Case &program);

/// The emulator for the target's back end.
std::unique_ptr<Machine> loadMachine(llvm::StringRef code, const Target &target);

enum class Agreement { Agrees, Differs, CannotTell };

/// Whether `after` computes what `before` allows, on the inputs of a full run: IR against IR, to
/// blame an IR pass. `program` gives the target and flags. The modules may be in different
/// contexts.
Agreement agrees(const Case &program, const llvm::Module &before, const llvm::Module &after);

} // namespace lanefuzz
