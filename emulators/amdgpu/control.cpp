// Branches, waits, hardware registers and relative addressing.

#include "emulators/amdgpu/name_table.h"
#include "emulators/amdgpu/wave.h"

namespace lanefuzz::amdgpu {
namespace {

using llvm::StringRef;

/// Timing, caches and scheduling do not exist here, and a barrier has only this wave to wait for.
Step ignore(Instruction &instruction, const Chip &) {
  instruction = Instruction(instruction.name);
  return [](Wave &) {};
}

Step sendMessage(Instruction &instruction, const Chip &chip) {
  if (instruction.operands.empty() || !instruction.operands[0].text.contains("DEALLOC_VGPRS"))
    unmodelled(instruction.name);
  return ignore(instruction, chip);
}

Step trap(Instruction &instruction, const Chip &chip) {
  constexpr unsigned debugTrap = 3;
  if (instruction.operand(0).value == debugTrap)
    return ignore(instruction, chip);
  return [](Wave &) { fault("traps"); };
}

template <bool (*test)(const Wave &), bool wanted>
Step branch(Instruction &instruction, const Chip &) {
  int64_t distance = 4 * llvm::SignExtend64<16>(instruction.operand(0).value);
  return [distance](Wave &wave) {
    if (test(wave) == wanted)
      wave.pc += distance;
  };
}

bool always(const Wave &) { return true; }
bool sccSet(const Wave &wave) { return wave.scc; }
bool anyVcc(const Wave &wave) { return wave.mask(Vcc) != 0; }
bool anyExec(const Wave &wave) { return wave.exec() != 0; }

template <bool links, bool jumps> Step transfer(Instruction &instruction, const Chip &) {
  Operand link = links ? instruction.operand(0) : Operand();
  Operand target = jumps ? instruction.operand(links) : Operand();
  return [=](Wave &wave) {
    uint64_t next = jumps ? wave.read(target) : wave.pc;
    wave.write(link, wave.pc);
    wave.pc = next;
  };
}

struct HardwareField {
  StringRef name;
  unsigned offset = 0, size = 32;
};

HardwareField hardwareField(const Instruction &instruction, unsigned index) {
  if (index >= instruction.operands.size())
    unmodelled(instruction.name);
  auto parts = argumentsOf(instruction.operands[index].text);
  HardwareField field{parts[0]};
  field.name.consume_front("HW_REG_");
  field.name.consume_front("WAVE_");
  if (parts.size() == 3 &&
      (parts[1].getAsInteger(0, field.offset) || parts[2].getAsInteger(0, field.size)))
    unmodelled(instruction.name);
  return field;
}

Step writeMode(const Operand &value, unsigned offset, unsigned size) {
  return [=](Wave &wave) {
    // Beyond the ten bits that steer arithmetic, only FP16_OVFL would change a result.
    constexpr uint32_t clampsHalfOverflow = 1 << 23;
    wave.mode.bits = arithmetic::insertField(wave.mode.bits, wave.read(value), offset, size, 32);
    if (wave.mode.bits & clampsHalfOverflow)
      unmodelled("MODE.FP16_OVFL");
    if (wave.chip.generation >= 12)
      wave.mode.bits = (wave.mode.bits | ModeRegister::dx10Clamp) & ~ModeRegister::ieee;
  };
}

Step setRegister(Instruction &instruction, const Chip &) {
  HardwareField field = hardwareField(instruction, 0);
  Operand value = instruction.operand(1);
  if (field.name == "MODE")
    return writeMode(value, field.offset, field.size);
  if (!field.name.starts_with("FLAT_SCR_") || field.size != 32)
    unmodelled(instruction.name + " " + field.name);
  unsigned index = FlatScratch + field.name.ends_with("HI");
  return [=](Wave &wave) { wave.scalars[index] = wave.read(value); };
}

Step getRegister(Instruction &instruction, const Chip &) {
  HardwareField field = hardwareField(instruction, 1);
  bool isMode = field.name == "MODE";
  if (!isMode && field.name != "SH_MEM_BASES")
    unmodelled(instruction.name + " " + field.name);
  return [isMode, field, result = instruction.operand(0)](Wave &wave) {
    uint32_t bits = isMode ? wave.mode.bits : sharedAperture >> 32 | privateAperture >> 48;
    wave.write(result, arithmetic::extractField(bits, field.offset, field.size, 32, false));
  };
}

template <unsigned offset> Step setModeField(Instruction &instruction, const Chip &) {
  return writeMode(instruction.operand(0), offset, 4);
}

Step startIndexing(Instruction &instruction, const Chip &) {
  Operand index = instruction.operand(0);
  unsigned operands = 0;
  for (auto [bit, name] : llvm::enumerate(std::array{"SRC0", "SRC1", "SRC2", "DST"}))
    operands |= instruction.operands.back().text.contains(name) << bit;
  return [=](Wave &wave) {
    wave.indexedOperands = operands;
    wave.scalars[M0] = (wave.scalars[M0] & ~0xF0FF) | operands << 12 | (wave.read(index) & 0xFF);
  };
}

/// Out of range, a source is register 0 and a result is dropped.
Step moveRelative(Instruction &instruction, const Chip &) {
  StringRef which = StringRef(instruction.name).split("movrel").second.split('_').first;
  return [result = instruction.operand(0), source = instruction.operand(1),
          movesSource = which.contains('s'), movesResult = which.contains('d')](Wave &wave) {
    auto offset = [&](Operand &operand) {
      uint64_t index = uint64_t{operand.index} + wave.scalars[M0];
      bool fits =
          index + operand.count <= (operand.kind == Operand::Kind::Vector ? firstAgpr : Vcc);
      operand.index = fits ? index : 0;
      return fits;
    };
    Operand from = source, to = result;
    if (movesSource)
      offset(from);
    if (movesResult && !offset(to))
      return;
    if (to.kind != Operand::Kind::Vector)
      return wave.write(to, wave.read(from));
    for (unsigned lane : wave.activeLanes())
      wave.vector(to.index)[lane] = wave.read(from, lane);
  };
}

} // namespace

Step bindControl(Instruction &instruction, const Chip &chip) {
  // clang-format off
  static const NameTable<Binder> table = {
    {"{s,v,ds}_nop s_{sleep,setprio,clause,delay_alu,inst_prefetch,set_inst_prefetch_distance} "
     "s_waitcnt{,_vscnt,_vmcnt,_lgkmcnt,_expcnt,_depctr} s_wait_{alu,idle} "
     "s_wait_{load,store,sample,bvh,exp,ds,km}cnt s_wait_{load,store}cnt_dscnt "
     "s_barrier{,_signal,_wait} s_{icache,dcache,gl1}_inv s_dcache_{wb,inv_vol,wb_vol} "
     "s_prefetch_{inst,data}{,_pc_rel} s_{inc,dec}perflevel "
     "buffer_{wbinvl1,wbinvl1_vol,gl0_inv,gl1_inv,wbl2,invl2,inv} global_{inv,wb,wbinv}", ignore},
    {"s_sendmsg", sendMessage},
    {"s_trap", trap},
    {"s_code_end v_illegal", [](Instruction &, const Chip &) -> Step { return [](Wave &) { fault("runs outside its code"); }; }},
    {"s_endpgm", [](Instruction &, const Chip &) -> Step { return [](Wave &wave) { wave.ended = true; }; }},
    {"s_branch", branch<always, true>},
    {"s_cbranch_scc0", branch<sccSet, false>},
    {"s_cbranch_scc1", branch<sccSet, true>},
    {"s_cbranch_vccz", branch<anyVcc, false>},
    {"s_cbranch_vccnz", branch<anyVcc, true>},
    {"s_cbranch_execz", branch<anyExec, false>},
    {"s_cbranch_execnz", branch<anyExec, true>},
    {"s_getpc_b64", transfer<true, false>},
    {"s_setpc_b64", transfer<false, true>},
    {"s_swappc_b64", transfer<true, true>},
    {"s_setreg{,_imm32}_b32", setRegister},
    {"s_getreg_b32", getRegister},
    {"s_round_mode", setModeField<ModeRegister::roundingShift>},
    {"s_denorm_mode", setModeField<ModeRegister::denormalShift>},
    {"s_set_gpr_idx_on", startIndexing},
    {"s_set_gpr_idx_off", [](Instruction &, const Chip &) -> Step { return [](Wave &wave) { wave.indexedOperands = 0; }; }},
    {"s_movrel{s,d}_b{32,64} v_movrel{s,d,sd}_b32", moveRelative},
  };
  // clang-format on
  const Binder *binder = table.find(instruction.name);
  return binder ? binder->bind(instruction, chip) : nullptr;
}

} // namespace lanefuzz::amdgpu
