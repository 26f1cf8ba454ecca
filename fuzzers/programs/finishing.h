#pragma once

#include "fuzzers/programs/program.h"

namespace lanefuzz::programs {

/// Gives every function the same few attributes that steer code generation.
void addAttributes(Program &program);

/// Runs a pipeline, written as opt's -passes takes it. No loop is unrolled.
void runPasses(llvm::Module &module, const char *pipeline);

/// Runs the -O2 pipeline, and takes out what it adds that llc 19 cannot parse.
void optimize(llvm::Module &module);

void addDebugInfo(llvm::Module &module);

/// Names every value and block, drops unused declarations, and prints the module.
std::string printProgram(llvm::Module &module);

} // namespace lanefuzz::programs
