#pragma once

#include <llvm/ADT/Twine.h>

#include <stdexcept>

namespace lanefuzz {

/// Something that the user can put right: a wrong call, a bad file, a full disk. The message is one
/// line that names the cause. It must not be thrown through LLVM's own frames.
class Error : public std::runtime_error {
public:
  explicit Error(const llvm::Twine &message) : std::runtime_error(message.str()) {}
};

} // namespace lanefuzz
