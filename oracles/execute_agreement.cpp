#include "emulators/compare.h"
#include "emulators/inputs/trials.h"
#include "oracles/execute.h"

namespace lanefuzz {
namespace {

std::vector<unsigned> widthsOf(llvm::Type *type, const llvm::DataLayout &layout) {
  std::vector<unsigned> widths;
  for (const ir::Leaf &leaf : ir::leavesOf(type, layout))
    widths.push_back(leaf.width);
  return widths;
}

/// Whether both take and return the same bits, as after a pass that turns a pointer into a struct.
bool callableAlike(const llvm::Function &a, const llvm::Function &b) {
  return llvm::equal(a.getFunctionType()->subtypes(), b.getFunctionType()->subtypes(),
                     [&](llvm::Type *left, llvm::Type *right) {
                       return widthsOf(left, a.getDataLayout()) ==
                              widthsOf(right, b.getDataLayout());
                     });
}

/// The interpreter's results in the form that an emulator gives them.
Outcome asOutcome(const ir::Trial &trial, const ir::Expectation &run) {
  Outcome outcome{.memory = trial.launch.memory};
  for (const ir::LaneResult &lane : run.lanes) {
    Scalars &scalars = outcome.returned.emplace_back();
    for (const ir::Datum &value : lane.returned)
      scalars.push_back({value.bits, ~value.loose});
  }
  ir::Heap &heap = *run.heap;
  for (uint32_t id = heap.firstVariableId(); id < run.firstBuffer + trial.buffers.size(); ++id) {
    ir::Object &object = heap[id];
    if (object.bytes.empty())
      continue;
    Address address = object.address;
    if (id < run.firstBuffer) {
      address.offset = outcome.memory.allocate(address.space, object.size, 1).base;
      outcome.globals[object.origin->getName()] = address;
    }
    std::vector<uint8_t> bytes, known;
    for (const ir::Byte &byte : heap.contents(object)) {
      bytes.push_back(byte.value);
      known.push_back(heap.isHidden(byte) ? 0 : ~byte.loose);
    }
    outcome.memory.write(address, object.owner, bytes, known);
  }
  return outcome;
}

Agreement functionsAgree(const llvm::Function &before, const llvm::Function &after,
                         const Case &program) {
  if (!callableAlike(before, after))
    return Agreement::CannotTell;
  bool ran = false, doubt = false;
  Case own = withTargetOf(before, program);
  unsigned waveSize = own.target()->waveSize();
  ir::Interpreter first(*before.getParent(), own, waveSize);
  ir::Interpreter second(*after.getParent(), own, waveSize);
  ir::Trials trials(first, before, *program.target(), waveSize, /*quick=*/false);
  while (trials.next()) {
    ir::Trial &trial = trials.trial;
    trial.launch.function = &after;
    ir::Expectation run = second.run(trial);
    trial.launch.function = &before;
    ran = true;
    if (!run.complete()) {
      doubt = true;
      continue;
    }
    std::optional<ir::Mismatch> mismatch =
        ir::judge(first, trial, trials.expectation, asOutcome(trial, run));
    if (mismatch && mismatch->kind == ir::Mismatch::WrongValue)
      return Agreement::Differs;
    // Open bits in `after` may only mean that the interpreter lost track of them.
    doubt |= mismatch.has_value();
  }
  if (!ran)
    ir::stop(ir::Stop::Unsupported, trials.obstacle);
  return doubt ? Agreement::CannotTell : Agreement::Agrees;
}

} // namespace

Agreement agrees(const Case &program, const llvm::Module &before, const llvm::Module &after) {
  bool anyAgrees = false, anyDoubt = false;
  for (const llvm::Function &function : llvm::make_filter_range(before, ir::isEntryPoint)) {
    const llvm::Function *changed = after.getFunction(function.getName());
    Agreement agreement = Agreement::CannotTell;
    try {
      if (changed && !changed->isDeclaration())
        agreement = functionsAgree(function, *changed, program);
    } catch (const ir::Stop &) {
      // No oracle can have judged a function that cannot be run.
      continue;
    }
    if (agreement == Agreement::Differs)
      return agreement;
    (agreement == Agreement::Agrees ? anyAgrees : anyDoubt) = true;
  }
  return anyAgrees && !anyDoubt ? Agreement::Agrees : Agreement::CannotTell;
}

} // namespace lanefuzz
