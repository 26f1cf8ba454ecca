#pragma once

#include "cli/command.h"
#include "oracles/check.h"

namespace lanefuzz {

/// The options that every command that compiles takes.
class CompileOptions {
public:
  /// Declares them; read the members after `arguments.parse()`.
  explicit CompileOptions(Arguments &arguments);

  /// Checks the options, and turns `llcs` and `baseline` into full paths. Says on standard error if
  /// ptxas is missing. Throws Error, also for a second `--llc` unless `severalLlcs`; the settings
  /// hold the first.
  CheckSettings settings(bool severalLlcs = false);

  std::vector<std::string> llcs;
  std::string baseline;
  std::string known;
  unsigned jobs;
  /// The words after `--`.
  std::vector<std::string> llcFlags;

private:
  std::string ptxas;
  std::vector<std::string> oracles;
  std::string plant;
  double timeout = CheckSettings().timeout;
};

} // namespace lanefuzz
