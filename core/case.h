#pragma once

#include "core/target.h"

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>
#include <vector>

namespace lanefuzz {

enum class Language { IR, MIR };

/// A program and the llc flags to compile it with. `text()` replays with stock llc.
struct Case {
  Language language = Language::IR;
  /// Each is `-name` or `-name=value`, or `-O0` to `-O3`. None names an input or output file.
  std::vector<std::string> flags;
  /// The program without its RUN lines. Bitcode only where the built-in LLVM cannot read it.
  std::string body;

  /// The value of the last `-name`: empty for a bare flag, nothing if absent. `O` gives the level.
  std::optional<llvm::StringRef> flag(llvm::StringRef name) const;
  /// Whether a boolean flag is present and not set to false.
  bool enables(llvm::StringRef name) const;
  /// Replaces every `-name`; an empty value gives a bare flag.
  void setFlag(llvm::StringRef name, llvm::StringRef value = "");
  void eraseFlag(llvm::StringRef name);
  /// Appends flags, each replacing any of its name; `-mattr` and `-run-pass` add up instead.
  void addFlags(llvm::ArrayRef<std::string> more);

  /// From the flags, else from the body's triple. Nothing if it is neither of our back ends.
  std::optional<Target> target() const;
  Backend backend() const { return target().value_or(Target()).backend; }
  /// The value of the first string attribute of that name in the body; empty if there is none.
  llvm::StringRef attribute(llvm::StringRef name) const;
  /// Whether llc stops before it emits code, and prints MIR or IR instead.
  bool stopsEarly() const;

  /// "ll" or "mir".
  llvm::StringRef extension() const { return language == Language::IR ? "ll" : "mir"; }
  /// ";" or "#".
  llvm::StringRef commentMark() const { return language == Language::IR ? ";" : "#"; }
  /// `llc` and the flags, each quoted as lit and a shell need it.
  std::string command() const;
  /// The file: one RUN line, then the body.
  std::string text() const;

  bool operator==(const Case &) const = default;
  template <class Archive> void serialize(Archive &archive) { archive(language, flags, body); }
};

/// The name in a flag as `Case::flags` holds it: `mcpu` for `-mcpu=sm_90`, `O` for `-O2`.
llvm::StringRef flagName(llvm::StringRef flag);

} // namespace lanefuzz
