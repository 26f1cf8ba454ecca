#pragma once

#include <llvm/ADT/StringRef.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace lanefuzz {

/// A command's arguments. Declare each one, then call `parse`. A name without dashes is positional.
/// This keeps the parser's heavy header in one file.
class Arguments {
public:
  Arguments(CLI::App &app, std::vector<std::string> words);

  /// T is std::string, bool (a flag), unsigned, uint64_t or double. The default is its value now.
  template <class T> void optional(const char *name, T &value, const char *help);
  void required(const char *name, std::string &value, const char *help);
  /// One or more positional words.
  void required(const char *name, std::vector<std::string> &values, const char *help);
  /// An option that may be repeated; with `commas`, one word may hold several values.
  void repeated(const char *name, std::vector<std::string> &values, const char *help,
                bool commas = false);
  /// Takes the words after `--`; without this call they are an error.
  void trailing(std::vector<std::string> &values);

  /// Fills the values. Help and wrong calls leave by an exception that `main` handles.
  void parse();

private:
  CLI::App &app;
  std::vector<std::string> words;
  std::vector<std::string> *trailingWords = nullptr;
};

/// A subcommand. Each file in cli/ defines one as a global constant, which registers it.
struct Command {
  /// `run` returns the exit status, or throws Error for status 2.
  Command(const char *name, const char *summary, const char *examples, int (*run)(Arguments &));

  const char *name;
  const char *summary;
  const char *examples;
  int (*run)(Arguments &);
};

} // namespace lanefuzz
