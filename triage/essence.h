#pragma once

#include "core/case.h"

namespace lanefuzz {

/// What a program is made of. For a reduced case, that is what its fault cannot do without.
/// Each list is sorted and has no repeats.
struct Essence {
  /// Opcodes and intrinsics, without types. Those that back ends lower together share a name.
  std::vector<std::string> operations;
  /// Kinds of type and place that take paths of their own: "odd width", "bfloat", "global", ...
  /// One that ends in "passed" is about a function's arguments or result.
  std::vector<std::string> traits;
  /// Scalar and vector types, as they are written.
  std::vector<std::string> types;
};

/// Reads the text alone, so it takes microseconds and works for any LLVM's syntax.
Essence essenceOf(llvm::StringRef body, Language language = Language::IR);

/// The same with the trait "GlobalISel", if the case's flags ask for that.
Essence essenceOf(const Case &program);

/// How much an operation says about a cause.
enum class Weight {
  /// It only carries a value or control to where the fault is.
  Glue,
  /// It is often no more than a value's user.
  Common,
  Telling
};

Weight weightOf(llvm::StringRef operation);

} // namespace lanefuzz
