#pragma once

#include "core/error.h"
#include "core/files.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

namespace lanefuzz {

/// Nothing if the file is missing or damaged: one bad file must not stop a campaign.
template <class T> std::optional<T> readJson(const std::string &path) {
  try {
    return llvm::expectedToOptional(llvm::json::parse<T>(readFile(path)));
  } catch (const Error &) {
    return std::nullopt;
  }
}

inline std::string compactJson(const llvm::json::Value &value) {
  return llvm::formatv("{0}\n", value);
}

/// Whether a number read from a file can be a count of seconds.
inline bool isTime(double seconds) { return seconds >= 0 && seconds < 1e12; }

} // namespace lanefuzz
