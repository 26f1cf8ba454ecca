#pragma once

#include "compiler/builtin.h"
#include "core/ir.h"
#include "emulators/machine.h"

#include <gtest/gtest.h>

namespace lanefuzz::amdgpu {

/// For tests: IR compiled by the built-in LLVM and loaded.
class Compiled {
public:
  /// `flags` is a CPU, then any further llc flags, separated by spaces.
  Compiled(llvm::StringRef flags, const std::string &body) {
    Case program{Language::IR, {"-mtriple=amdgcn-amd-amdhsa", "-filetype=obj"}, body};
    std::string all = "-mcpu=" + flags.str();
    for (llvm::StringRef flag : llvm::split(all, ' ')) {
      program.eraseFlag(flagName(flag));
      program.flags.push_back(flag.str());
    }
    Compilation compilation = compileBuiltin(program);
    EXPECT_TRUE(compilation.succeeded()) << compilation.log;
    object = compilation.output;
    target = *program.target();
    module = parseModule(program, context);
    machine = loadAmdgpu(object, target);
  }

  /// A launch of `@f` whose lanes get the given scalar arguments.
  Launch launch(const std::vector<std::vector<uint64_t>> &lanes) const {
    Launch launch;
    launch.function = module->getFunction("f");
    launch.lanes = lanes.size();
    launch.memory = Memory(launch.lanes);
    for (const std::vector<uint64_t> &values : lanes) {
      std::vector<Scalars> &arguments = launch.arguments.emplace_back();
      for (auto [parameter, value] : llvm::zip(launch.function->args(), values)) {
        unsigned bits = module->getDataLayout().getTypeSizeInBits(parameter.getType());
        arguments.push_back(
            {{llvm::APInt(64, value).zextOrTrunc(bits), llvm::APInt::getAllOnes(bits)}});
      }
    }
    return launch;
  }

  Outcome run(const std::vector<std::vector<uint64_t>> &lanes) const {
    return machine->run(launch(lanes));
  }

  /// The last scalar that each lane returns.
  std::vector<uint64_t> results(const std::vector<std::vector<uint64_t>> &lanes) const {
    Outcome outcome = run(lanes);
    EXPECT_EQ(outcome.status, Outcome::Status::Finished) << outcome.detail;
    std::vector<uint64_t> values;
    values.reserve(outcome.returned.size());
    for (const Scalars &value : outcome.returned)
      values.push_back(value.back().bits.getZExtValue());
    return values;
  }

  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
  std::string object;
  Target target;
  std::unique_ptr<Machine> machine;
};

/// `@f` runs the assembly, whose lines `;` separates, with its arguments in v0 to v3. It returns
/// v0.
inline std::string assemblyFunction(llvm::StringRef assembly) {
  return "define i32 @f(i32 %a, i32 %b, i32 %c, i32 %d) {\n  %r = call i32 asm sideeffect \"" +
         llvm::join(llvm::split(assembly, ';'), "\\0A") +
         "\", \"={v0},{v0},{v1},{v2},{v3}\"(i32 %a, i32 %b, i32 %c, i32 %d)\n  ret i32 %r\n}\n";
}

} // namespace lanefuzz::amdgpu
