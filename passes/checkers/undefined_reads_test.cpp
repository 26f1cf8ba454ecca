#include "core/ir.h"
#include "passes/fingerprint.h"
#include "passes/watcher.h"

#include <gmock/gmock.h>
#include <llvm/CodeGen/MIRParser/MIRParser.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Target/TargetMachine.h>

namespace lanefuzz {
namespace {

// LLVM's MIR parser refuses a register that a path leaves unwritten, so no case file can hold one.
TEST(UndefinedReads, BlameThePassThatErasesTheWriteBeforeALoop) {
  initializeTargets();
  llvm::Triple triple(defaultTriple(Backend::NVPTX));
  std::string error;
  std::unique_ptr<llvm::TargetMachine> machine(
      llvm::TargetRegistry::lookupTarget(triple, error)
          ->createTargetMachine(triple, "sm_90", "", {}, std::nullopt));
  llvm::LLVMContext context;
  auto parser = llvm::createMIRParser(llvm::MemoryBuffer::getMemBuffer(R"(---
name: count
body: |
  bb.0:
    %n:b32 = MOV_B32_i 0
  bb.1:
    %n:b32 = ADD32ri %n, 1
    GOTO %bb.1
...
)"),
                                      context);
  std::unique_ptr<llvm::Module> module = parser->parseIRModule();
  module->setDataLayout(machine->createDataLayout());
  llvm::MachineModuleInfo machineCode(machine.get());
  ASSERT_FALSE(parser->parseMachineFunctions(*module, machineCode));
  llvm::MachineFunction &function = *machineCode.getMachineFunction(*module->begin());

  Observations observations;
  Watcher watcher({.checkers = true}, observations);
  watcher.look(function, fingerprint(function), {});
  EXPECT_THAT(observations.violations, testing::IsEmpty());
  function.front().front().eraseFromParent();
  watcher.look(function, fingerprint(function), {"eraser", "Eraser"});
  watcher.look(function, fingerprint(function), {"bystander", "Bystander"});
  ASSERT_EQ(observations.violations.size(), 1U);
  EXPECT_EQ(observations.violations[0].signature,
            "undefined read: a register is not written on every path after eraser");
  EXPECT_EQ(observations.violations[0].pass, "Eraser");
}

} // namespace
} // namespace lanefuzz
