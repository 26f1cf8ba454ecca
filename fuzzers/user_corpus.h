#pragma once

#include "core/case.h"
#include "core/random.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

namespace lanefuzz {

/// One of the user's files, from which functions are taken as small cases. Of bitcode, only those
/// functions are read.
class UserModule {
public:
  /// Throws Error if the file holds no IR for our back ends.
  UserModule(const std::string &path, llvm::ArrayRef<std::string> llcFlags);

  /// Throws Error for bitcode that would bring down the process that reads it. It reads it all.
  static void requireHarmless(const std::string &path);

  uint64_t fileBytes() const { return bytes; }

  /// A random function with what it needs, for one of `gpus`: its own if that is among them.
  /// Nothing if the few that were tried are too large, or need a GPU that is not. Throws Error
  /// for damaged bitcode, after which the module is of no use.
  std::optional<Case> takeFunction(llvm::ArrayRef<const Gpu *> gpus, Random &random);

private:
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
  Case flags;
  uint64_t bytes = 0;
};

/// Draws functions from the user's files, keeping one open for long enough to pay for reading it.
class UserCorpus {
public:
  UserCorpus(llvm::ArrayRef<std::string> files, llvm::ArrayRef<std::string> llcFlags)
      : files(files), llcFlags(llcFlags) {}

  /// Throws Error if a file can no longer be read.
  std::optional<Case> next(llvm::ArrayRef<const Gpu *> gpus, Random &random);

private:
  llvm::ArrayRef<std::string> files, llcFlags;
  std::optional<UserModule> open;
  uint64_t drawsLeft = 0;
};

} // namespace lanefuzz
