// What the AMDGPU runtime tells a kernel about its grid, which is one work-group along x.

#include "emulators/ir/routine.h"

#include <llvm/IR/Module.h>

namespace lanefuzz::ir {
namespace {

/// Stops if a call in progress has ruled out the input that the intrinsic reads.
void requirePassed(const Operation &op) {
  std::string promise = ("amdgpu-no-" + op.intrinsicName().substr(strlen("llvm.amdgcn."))).str();
  llvm::replace(promise, '.', '-');
  // A kernel always has its x ids, and LLVM's attributor marks it as if it read neither.
  if (promise.ends_with("-x") && isKernel(*op.lane.frames.back().routine->function))
    return;
  for (const Frame &frame : op.lane.frames)
    if (frame.routine->function->hasFnAttribute(promise))
      stop(Stop::UndefinedBehaviour, "a function reads an id that it promised not to");
}

void readId(const Operation &op) {
  requirePassed(op);
  op.give(op.variant() ? op.lane.id : 0);
}

struct Field {
  unsigned offset, size;
  uint64_t value;
};

/// Gives a pointer to constant memory whose other bytes may be anything.
void pointAt(const Operation &op, unsigned size, llvm::ArrayRef<Field> fields) {
  requirePassed(op);
  if (op.step.instruction().getModule()->getTargetTriple().getOS() != llvm::Triple::AMDHSA ||
      llvm::any_of(op.lane.frames, [](const Frame &frame) {
        const llvm::Function &function = *frame.routine->function;
        return function.getCallingConv() == llvm::CallingConv::AMDGPU_Gfx ||
               function.hasFnAttribute("amdgpu-implicitarg-num-bytes");
      }))
    stop(Stop::Unsupported, op.intrinsicName());
  std::vector<Byte> bytes(size, {.undef = false});
  for (const Field &field : fields)
    for (unsigned index = 0; index < field.size; ++index)
      bytes[field.offset + index] = {
          .value = static_cast<uint8_t>(field.value >> 8 * index), .loose = 0, .undef = false};
  uint32_t id = op.world.heap.add({.size = size,
                                   .alignment = 8,
                                   .origin = op.step.source,
                                   .readOnly = true,
                                   .bytes = std::move(bytes)});
  op.give(op.world.heap[id].address.offset);
  op.result()[0].object = id;
}

/// The group's size and the grid's, in `hsa_kernel_dispatch_packet_t`.
void pointAtPacket(const Operation &op) {
  uint64_t x = op.world.lanes;
  pointAt(op, 64, {{4, 2, x}, {6, 2, 1}, {8, 2, 1}, {12, 4, x}, {16, 4, 1}, {20, 4, 1}});
}

/// The group counts, sizes and remainders, the global offsets and the number of dimensions.
void pointAtHiddenArguments(const Operation &op) {
  auto *version = llvm::mdconst::extract_or_null<llvm::ConstantInt>(
      op.step.instruction().getModule()->getModuleFlag("amdhsa_code_object_version"));
  if (!version || version->getLimitedValue() < 500)
    stop(Stop::Unsupported, "hidden arguments, in a module that names no code object from 5 on");
  // clang-format off
  pointAt(op, 256, {{0, 4, 1}, {4, 4, 1}, {8, 4, 1}, {12, 2, op.world.lanes}, {14, 2, 1}, {16, 2, 1},
                    {18, 6, 0}, {40, 8, 0}, {48, 8, 0}, {56, 8, 0}, {64, 2, 1}});
  // clang-format on
}

} // namespace

llvm::ArrayRef<Meaning> amdgpuDispatchMeanings() {
  static const Meaning table[] = {
      {"llvm.amdgcn.workitem.id.x", readId, true},
      {"llvm.amdgcn.workitem.id.", readId, false},
      {"llvm.amdgcn.workgroup.id.", readId, false},
      {"llvm.amdgcn.dispatch.ptr", pointAtPacket},
      {"llvm.amdgcn.implicitarg.ptr", pointAtHiddenArguments},
  };
  return table;
}

} // namespace lanefuzz::ir
