#include "cli/command.h"
#include "compiler/tools.h"
#include "core/error.h"
#include "core/version.h"

#include <CLI/CLI.hpp>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

#include <map>

namespace lanefuzz {
namespace {

constexpr int wrongCall = 2;

std::map<llvm::StringRef, const Command *> &commands() {
  static std::map<llvm::StringRef, const Command *> byName;
  return byName;
}

void printUsage(llvm::raw_ostream &out) {
  out << "lanefuzz finds faults in LLVM's NVPTX and AMDGPU back ends.\n\n"
         "Usage: lanefuzz COMMAND [ARGUMENTS]\n\n";
  for (auto [name, command] : commands())
    out << llvm::formatv("  {0,-8} {1}\n", name, command->summary);
  out << "\n`lanefuzz COMMAND --help` gives a command's options and examples.\n";
}

int runCommand(const Command &command, std::vector<std::string> words) {
  CLI::App app(command.summary, std::string("lanefuzz ") + command.name);
  app.footer(std::string("Examples:\n") + command.examples);
  Arguments arguments(app, std::move(words));
  try {
    return command.run(arguments);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? 0 : wrongCall;
  } catch (const Error &error) {
    llvm::outs().flush();
    llvm::errs() << "lanefuzz: " << error.what() << "\n";
    return wrongCall;
  }
}

} // namespace

Command::Command(const char *name, const char *summary, const char *examples,
                 int (*run)(Arguments &))
    : name(name), summary(summary), examples(examples), run(run) {
  commands()[name] = this;
}

Arguments::Arguments(CLI::App &app, std::vector<std::string> words)
    : app(app), words(std::move(words)) {}

template <class T> void Arguments::optional(const char *name, T &value, const char *help) {
  if constexpr (std::is_same_v<T, bool>)
    app.add_flag(name, value, help);
  else if constexpr (std::is_same_v<T, std::string>)
    app.add_option(name, value, help)->capture_default_str();
  else
    app.add_option(name, value, help)
        ->capture_default_str()
        ->check(CLI::NonNegativeNumber.description(""));
}
template void Arguments::optional(const char *, std::string &, const char *);
template void Arguments::optional(const char *, bool &, const char *);
template void Arguments::optional(const char *, unsigned &, const char *);
template void Arguments::optional(const char *, uint64_t &, const char *);
template void Arguments::optional(const char *, double &, const char *);

void Arguments::required(const char *name, std::string &value, const char *help) {
  app.add_option(name, value, help)->required();
}

void Arguments::required(const char *name, std::vector<std::string> &values, const char *help) {
  app.add_option(name, values, help)->required();
}

void Arguments::repeated(const char *name, std::vector<std::string> &values, const char *help,
                         bool commas) {
  CLI::Option *option = app.add_option(name, values, help)->allow_extra_args(false);
  if (commas)
    option->delimiter(',');
}

void Arguments::trailing(std::vector<std::string> &values) { trailingWords = &values; }

void Arguments::parse() {
  auto dashes = std::ranges::find(words, "--");
  if (trailingWords && dashes != words.end()) {
    trailingWords->assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  std::ranges::reverse(words);
  app.parse(words);
}

} // namespace lanefuzz

int main(int argc, char **argv) {
  using namespace lanefuzz;
  llvm::StringRef first = argc > 1 ? argv[1] : "";
  if (auto found = commands().find(first); found != commands().end())
    return runCommand(*found->second, {argv + 2, argv + argc});
  if (first == "--version") {
    llvm::outs() << "lanefuzz " << lanefuzzVersion << " (LLVM " << llvmVersion("") << ")\n";
    return 0;
  }
  if (first == "--help" || first == "-h" || first == "help") {
    printUsage(llvm::outs());
    return 0;
  }
  if (!first.empty())
    llvm::errs() << "lanefuzz: unknown command '" << first << "'\n\n";
  printUsage(llvm::errs());
  return wrongCall;
}
