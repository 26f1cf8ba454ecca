// LLVM's MIR parser hashes the names of all opcodes and registers anew for each file, which on
// AMDGPU takes longer than compiling it. With the linker's --wrap (mir_names.rsp), each parser
// hands its tables on to the next. With an LLVM that lacks these calls, parsing is only slower.

#include <llvm/CodeGen/MIRParser/MIParser.h>

namespace lanefuzz {
namespace {

using State = llvm::PerTargetMIParsingState;

/// An explicit instantiation may name private members.
template <auto Opcodes, auto Registers> struct Access {
  friend void swapWithKeptNames(State &state) {
    static llvm::StringMap<unsigned> opcodes;
    static llvm::StringMap<llvm::Register> registers;
    if (!state.getRegClass("vgpr_32"))
      return;
    std::swap(state.*Opcodes, opcodes);
    std::swap(state.*Registers, registers);
  }
};
template struct Access<&State::Names2InstrOpCodes, &State::Names2Regs>;
void swapWithKeptNames(State &state);

/// The parser that has the tables. A fatal error leaves it behind without destroying it.
State *holder = nullptr;

void takeNamesBack() {
  if (State *state = std::exchange(holder, nullptr))
    swapWithKeptNames(*state);
}

} // namespace

#define LANEFUZZ_LAST_STEP_OF_CONSTRUCTOR "_ZN4llvm23PerTargetMIParsingState18initNames2RegBanksEv"
#define LANEFUZZ_DESTRUCTOR "_ZN4llvm23PerTargetMIParsingStateD2Ev"

[[gnu::weak]] void finishConstructing(State &) asm("__real_" LANEFUZZ_LAST_STEP_OF_CONSTRUCTOR);
[[gnu::weak]] void destroy(State &) asm("__real_" LANEFUZZ_DESTRUCTOR);
void takeNames(State &state) asm("__wrap_" LANEFUZZ_LAST_STEP_OF_CONSTRUCTOR);
void handNamesOn(State &state) asm("__wrap_" LANEFUZZ_DESTRUCTOR);

void takeNames(State &state) {
  finishConstructing(state);
  takeNamesBack();
  swapWithKeptNames(state);
  holder = &state;
}

void handNamesOn(State &state) {
  if (holder == &state)
    takeNamesBack();
  destroy(state);
}

} // namespace lanefuzz
