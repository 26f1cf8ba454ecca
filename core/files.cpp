#include "core/files.h"

#include "core/error.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>

#include <random>

namespace lanefuzz {

namespace fs = llvm::sys::fs;

namespace {

void require(const std::string &path, std::error_code error) {
  if (error)
    throw Error(path + ": " + error.message());
}

} // namespace

std::string readFile(const llvm::Twine &path) {
  auto buffer = llvm::MemoryBuffer::getFile(path, false, false, /*IsVolatile=*/true);
  if (!buffer)
    throw Error(path + ": " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

void writeFile(const llvm::Twine &pathPieces, llvm::StringRef contents) {
  std::string path = pathPieces.str();
  if (path == "-") {
    llvm::outs() << contents;
    return;
  }
  if (llvm::sys::path::has_parent_path(path))
    require(path, fs::create_directories(llvm::sys::path::parent_path(path)));
  replaceFile(path, contents);
}

void replaceFile(const std::string &path, llvm::StringRef contents) {
  // Not llvm::writeToOutput: it installs signal handlers and aborts on a full disk.
  bool isDevice = fs::exists(path) && !fs::is_regular_file(path) && !fs::is_directory(path);
  llvm::SmallString<128> temporary(path);
  int descriptor = -1;
  if (isDevice) {
    require(path, fs::openFileForWrite(path, descriptor));
  } else {
    temporary += "." + llvm::utohexstr(std::random_device()()) + ".tmp";
    require(path, fs::openFileForWrite(temporary, descriptor, fs::CD_CreateNew));
  }
  llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/true);
  stream << contents;
  stream.close();
  std::error_code error = stream.error();
  stream.clear_error();
  if (!error && !isDevice)
    error = fs::rename(temporary, path);
  if (error && !isDevice)
    std::ignore = fs::remove(temporary);
  require(path, error);
}

std::string contentHash(llvm::StringRef contents) {
  return llvm::utohexstr(llvm::xxh3_64bits(contents), /*LowerCase=*/true, /*Width=*/16);
}

std::string shippedPath(llvm::StringRef relative) {
  std::string program = fs::getMainExecutable(nullptr, nullptr);
  llvm::StringRef prefix = llvm::sys::path::parent_path(llvm::sys::path::parent_path(program));
  return (prefix + "/share/lanefuzz/" + relative).str();
}

ScratchFolder::ScratchFolder() {
  llvm::SmallString<128> created;
  if (std::error_code error = fs::createUniqueDirectory("lanefuzz", created))
    throw Error("cannot make a temporary folder: " + error.message());
  folder = created.str();
}

ScratchFolder::~ScratchFolder() { std::ignore = fs::remove_directories(folder); }

} // namespace lanefuzz
