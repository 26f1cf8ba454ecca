#pragma once

#include "triage/reductions/search.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueHandle.h>

namespace lanefuzz {

enum class Caution {
  /// The symptom tells one fault from another.
  None,
  /// It does not, as with wrong code. Passing vectors of odd elements has faults of its own, so no
  /// such argument or result may be added.
  PlainSignatures
};

/// Whether the type is or holds a vector whose elements are not 8, 16, 32 or 64 bits wide.
bool hasOddElements(llvm::Type *type);

/// One attempt at changing a module: what every IR reduction works through.
class Edit {
public:
  Edit(llvm::Module &module, Sites &sites, Caution caution);

  llvm::Module &module;
  const Caution caution;

  /// Whether to change the next site.
  bool take() { return sites.take(); }
  /// The instructions and functions as they are now, so that the caller may change them.
  std::vector<llvm::Instruction *> instructions() const;
  std::vector<llvm::Function *> functions() const;

  /// A value that becomes a new argument of the function in `finish`.
  llvm::Value *input(llvm::Function &function, llvm::Type *type);
  /// Erases the instruction. Its users get `value`, or a new argument if that is null.
  void replace(llvm::Instruction &instruction, llvm::Value *value = nullptr);
  /// If the edit leaves this value unused, it is stored through a new argument rather than erased.
  void keepAlive(llvm::Value *value) { wanted.emplace_back(value); }
  /// If the edit leaves this value unused, it stays as dead code.
  void spare(llvm::Value *value) { spared.emplace_back(value); }
  /// Replaces the function, and the calls to it, by one with these of its arguments, in this order.
  /// The others are unused. Its `ret` instructions are the caller's to change.
  void reshape(llvm::Function &function, llvm::Type *result, llvm::ArrayRef<llvm::Argument *> kept);
  /// The same with all its arguments.
  void reshape(llvm::Function &function, llvm::Type *result);
  /// Gives up on this attempt.
  void spoil() { spoiled = true; }

  /// Adds the new arguments, erases what the edit left unused and names all values. False if the
  /// result is not a valid module.
  bool finish();

private:
  struct Inputs {
    std::vector<llvm::Argument *> placeholders;
    llvm::DenseMap<llvm::Type *, unsigned> requests;
  };

  void storeWanted();
  void eraseOrphans();
  void addArguments();

  Sites &sites;
  bool spoiled = false;
  llvm::MapVector<llvm::Function *, Inputs> inputs;
  std::vector<llvm::WeakVH> wanted, spared;
};

/// A new function in the old one's place, with its name, attributes, body and users. The body still
/// uses the old one's arguments.
llvm::Function *moveToNewFunction(llvm::Function &old, llvm::FunctionType *type);

struct Access {
  llvm::Value *pointer = nullptr;
  llvm::Type *type = nullptr;
};

/// What a load, store or atomic update touches; null for other instructions.
Access accessOf(llvm::Instruction &instruction);

/// The calls that name the function, or an alias of it, as their callee.
std::vector<llvm::CallBase *> callsTo(llvm::Function &function);
/// Whether those are all the calls that can reach it from the module.
bool isOnlyCalled(llvm::Function &function);

/// Whether the program uses an intrinsic that only some CPUs or PTX versions may have.
bool usesTargetIntrinsics(llvm::StringRef body);

} // namespace lanefuzz
