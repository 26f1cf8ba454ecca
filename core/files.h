#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/Twine.h>

#include <string>

namespace lanefuzz {

/// Throws Error, naming the path.
std::string readFile(const llvm::Twine &path);

/// Writes by atomic rename, so that a reader sees the old contents or the new. Throws Error, naming
/// the path.
void replaceFile(const std::string &path, llvm::StringRef contents);

/// Makes missing folders first. `-` is standard output.
void writeFile(const llvm::Twine &path, llvm::StringRef contents);

/// Sixteen hex digits that stand for the contents.
std::string contentHash(llvm::StringRef contents);

/// A file or folder that ships with lanefuzz, such as "corpus/seeds".
std::string shippedPath(llvm::StringRef relative);

/// A fresh temporary folder, removed with all in it when this object goes.
class ScratchFolder {
public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;

  const std::string &path() const { return folder; }
  std::string operator/(const llvm::Twine &name) const { return (folder + "/" + name).str(); }

private:
  std::string folder;
};

} // namespace lanefuzz
