#pragma once

#include "emulators/machine.h"

#include <llvm/ADT/Twine.h>

#include <exception>

namespace lanefuzz::amdgpu {

/// Thrown to end a run early. It never leaves `Machine::run`.
struct Stop : std::exception {
  Stop(Outcome::Status status, const llvm::Twine &detail) : status(status), detail(detail.str()) {}

  Outcome::Status status;
  std::string detail;
};

[[noreturn]] inline void unmodelled(const llvm::Twine &what) {
  throw Stop(Outcome::Status::Unmodelled, what);
}

[[noreturn]] inline void fault(const llvm::Twine &what) {
  throw Stop(Outcome::Status::Faulted, what);
}

} // namespace lanefuzz::amdgpu
