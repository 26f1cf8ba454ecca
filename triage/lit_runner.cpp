#include "compiler/tools.h"
#include "core/error.h"
#include "core/files.h"
#include "triage/lit.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>

#include <cmath>

namespace lanefuzz {
namespace {

/// As much of LLVM's own configuration as our tests use. ptxas gets the features that the test
/// asks for, since its line was written for that ptxas.
constexpr llvm::StringRef configuration = R"py(import os, re, lit.formats
here = os.path.dirname(__file__)
config.name = "lanefuzz"
config.suffixes = [".ll", ".mir"]
config.test_format = lit.formats.ShTest(execute_external=True)
config.environment["PATH"] = os.path.join(here, "bin") + os.pathsep + os.environ["PATH"]
config.available_features.add("asserts")
config.substitutions.append(("%ptxas-verify", "ptxas -c -"))
if os.path.exists(os.path.join(here, "bin", "ptxas")):
    with open(os.path.join(here, lit_config.params["test"]), errors="replace") as test:
        config.available_features.update(re.findall(r"ptxas-(?:sm_\w+|isa-[\d.]+)", test.read()))
)py";

/// Those that do not depend on LLVM's version may come from the built-in one's installation.
std::string anyTool(llvm::StringRef llc, llvm::StringRef name) {
  std::string path = toolBeside(llc, name);
  return path.empty() ? toolBeside("", name) : path;
}

} // namespace

std::optional<Compilation> runLit(llvm::StringRef text, Language language,
                                  const CheckSettings &settings) {
  std::string lit = anyTool(settings.llc, "lit"), fileCheck = anyTool(settings.llc, "FileCheck");
  std::string llc = settings.llc.empty() ? toolBeside("", "llc") : settings.llc;
  if (lit.empty() || fileCheck.empty() || llc.empty())
    return std::nullopt;

  ScratchFolder folder;
  std::string name = "test." + Case{language}.extension().str();
  writeFile(folder / "lit.cfg.py", configuration);
  writeFile(folder / name, text);
  std::ignore = llvm::sys::fs::create_directory(folder / "bin");
  std::pair<const char *, std::string> tools[] = {{"real-llc", llc},
                                                  {"FileCheck", fileCheck},
                                                  {"llvm-mc", toolBeside(settings.llc, "llvm-mc")},
                                                  {"ptxas", settings.ptxas}};
  for (auto &[tool, path] : tools) {
    llvm::SmallString<128> absolute(path);
    if (!path.empty() &&
        (llvm::sys::fs::make_absolute(absolute) ||
         llvm::sys::fs::create_link(absolute, folder / ("bin/" + llvm::Twine(tool)))))
      throw Error("cannot link " + path + " into " + folder.path());
  }
  // The limits end an llc that hangs, and lit then reports a failure. An outside one may have a
  // sanitizer, which maps far more than it uses.
  std::string ulimit = settings.llc.empty()
                           ? "ulimit -d " + std::to_string(memoryLimit(settings, text.size()) >> 10)
                           : "";
  writeFile(
      folder / "bin/llc",
      llvm::formatv(
          "#!/bin/sh\nulimit -t {0}\n{1}\nLLVM_DISABLE_SYMBOLIZATION=1 exec real-llc \"$@\"\n",
          uint64_t(std::ceil(settings.timeout)), ulimit)
          .str());
  std::ignore = llvm::sys::fs::setPermissions(folder / "bin/llc", llvm::sys::fs::owner_all);
  return runTool({lit, "-v", "-j1", "--param", "test=" + name, folder / name}, "",
                 std::max(settings.timeout, 10.0));
}

} // namespace lanefuzz
