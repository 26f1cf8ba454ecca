#include "emulators/ir/interpreter.h"

#include "emulators/ir/convergence.h"
#include "emulators/ir/float_sets.h"
#include "emulators/ir/promises.h"

namespace lanefuzz::ir {
namespace {

using llvm::Instruction;

/// The emitted code's stack is finite too.
constexpr size_t maxCallDepth = 16;
/// After this many lanes have run out of steps, the rest are likely to.
constexpr unsigned maxExhaustedLanes = 2;
/// Setting up and comparing this much memory costs about one step.
constexpr unsigned bytesPerStep = 128;

unsigned generationOf(const Case &program) {
  const Gpu *gpu = findGpu(program.flag("mcpu").value_or(""));
  return gpu ? gpu->generation : 0;
}

unsigned chosenSuccessor(const Operation &op) {
  if (op.step.opcode == Instruction::CallBr ||
      (op.step.opcode == Instruction::Br && op.step.edges.size() == 1))
    return 0;
  const llvm::APInt &condition = decided(op[0][0], "a branch condition");
  if (op.step.opcode == Instruction::Br)
    return condition.isZero();
  for (const auto &each : llvm::cast<llvm::SwitchInst>(op.step.source)->cases())
    if (each.getCaseValue()->getValue() == condition)
      return each.getSuccessorIndex();
  return 0;
}

/// Whether a call and its callee agree on how a value travels.
bool passesAlike(llvm::AttributeSet atCall, llvm::AttributeSet inCallee) {
  using enum llvm::Attribute::AttrKind;
  return atCall == inCallee ||
         llvm::all_of(std::array{ZExt, SExt, InReg, ByVal, StackAlignment}, [&](auto kind) {
           return atCall.getAttribute(kind) == inCallee.getAttribute(kind);
         });
}

/// Applies the promises of an intrinsic's call. It may be given poison, but not made to see it.
void checkArguments(const Operation &op) {
  auto *call = llvm::dyn_cast<llvm::CallBase>(op.step.source);
  for (unsigned index = 0; call && index < call->arg_size(); ++index) {
    llvm::AttributeSet attributes = call->getParamAttributes(index);
    if (!attributes.hasAttributes())
      continue;
    llvm::SmallVector<Datum, 1> values(op[index]);
    keepPromises(op.world, attributes, op.step.operands[index].type, values);
    for (auto [kept, given] : llvm::zip(values, op[index]))
      if (kept.poison && !given.poison)
        stop(Stop::Undetermined, "an argument breaks its attributes");
  }
}

} // namespace

const Stop *Expectation::stop() const {
  for (const LaneResult &lane : lanes)
    if (lane.stop)
      return &*lane.stop;
  return nullptr;
}

Interpreter::Interpreter(const llvm::Module &module, const Case &program, unsigned waveSize)
    : world{module.getTargetTriple().isNVPTX() ? Backend::NVPTX : Backend::AMDGPU,
            module.getDataLayout(), waveSize, generationOf(program)},
      decoder(module, program, world) {}

Expectation Interpreter::run(const Trial &trial, const RunOptions &options) {
  world.atomicOrderShows = false;
  Expectation expectation = runOnce(trial, options);
  // The first lanes took what their atomics found for certain; the second time none does.
  if (world.atomicOrderShows)
    expectation = runOnce(trial, options);
  expectation.steps += world.heap.bytesTouched() / bytesPerStep;
  return expectation;
}

Expectation Interpreter::runOnce(const Trial &trial, const RunOptions &options) {
  world.heap.reset();
  world.lanes = trial.launch.lanes;
  world.failWeakExchange = options.failWeakExchange;
  world.weakExchanges = 0;
  world.uniformValues.clear();
  Expectation expectation{std::vector<LaneResult>(world.lanes), &world.heap,
                          world.heap.firstInputId()};
  for (const Buffer &buffer : trial.buffers)
    world.heap.add({.address = buffer.address,
                    .size = buffer.bytes.size(),
                    .origin = buffer.parameter,
                    .owner = buffer.lane.value_or(everyLane),
                    .hidden = false,
                    .input = buffer.bytes});
  for (const Trial::Link &link : trial.links)
    for (Byte &byte : world.heap.contents(world.heap[expectation.firstBuffer + link.holder],
                                          link.offset, sizeof(uint64_t)))
      byte.object = expectation.firstBuffer + link.target;
  lanes.resize(std::max<size_t>(lanes.size(), world.lanes));
  llvm::MutableArrayRef<Lane> active(lanes.data(), world.lanes);

  Convergence convergence;
  unsigned exhausted = 0;
  for (bool starting = true;; starting = false) {
    for (auto [id, lane] : llvm::enumerate(active)) {
      try {
        if (expectation.steps > options.stepsInAll || exhausted == maxExhaustedLanes)
          stop(Stop::OutOfSteps, "it runs too long");
        if (starting) {
          lane.id = id;
          start(lane, trial.launch);
        }
        advance(lane, options.stepsPerLane, expectation);
      } catch (const Stop &reason) {
        expectation.lanes[id].stop = reason;
        expectation.lanes[id].wordsRead = std::move(lane.wordsRead);
        exhausted += reason.kind == Stop::OutOfSteps;
        if (reason.kind == Stop::Race)
          return expectation;
        if (exhausted == maxExhaustedLanes || reason.kind == Stop::Unsupported) {
          for (LaneResult &later : llvm::drop_begin(expectation.lanes, id))
            later.stop = reason;
          return expectation;
        }
      }
    }
    try {
      if (!expectation.complete() || !convergence.release(world, active))
        break;
    } catch (const Stop &reason) {
      for (LaneResult &lane : expectation.lanes)
        lane.stop = reason;
      break;
    }
  }
  expectation.weakExchanges = world.weakExchanges;
  return expectation;
}

void Interpreter::start(Lane &lane, const Launch &launch) {
  lane.frames.clear();
  lane.steps = lane.path = 0;
  lane.usedUndefined = false;
  lane.wordsRead.clear();
  inFlight.clear();
  for (auto [parameter, scalars] : llvm::zip(launch.function->args(), launch.arguments[lane.id]))
    for (auto [leaf, scalar] : llvm::zip(decoder.leaves(parameter.getType()), scalars)) {
      Datum &value = inFlight.emplace_back(Datum::of(scalar.bits));
      if (leaf.type->isPointerTy())
        value.object = world.heap.findInput(world.kindOf(leaf.type).decode(value.bits), lane.id);
    }
  enter(lane, *launch.function, inFlight);
}

void Interpreter::advance(Lane &lane, uint64_t stepLimit, Expectation &expectation) {
  while (!lane.frames.empty()) {
    Operation op = nextOperation(world, lane);
    const Step &step = op.step;
    if (!step.obstacle.empty())
      stop(Stop::Unsupported, step.obstacle);
    uint64_t before = lane.steps;
    if (before > stepLimit)
      stop(Stop::OutOfSteps, "it runs too long");
    if (step.meaning) {
      if (step.promises)
        checkArguments(op);
      if (step.meaning->together) {
        expectation.steps += step.work;
        expectation.work += step.work;
        return;
      }
      perform(op);
      if (step.promises)
        keepMetadata(op);
      ++lane.frames.back().next;
    } else if (step.opcode == Instruction::Call) {
      call(op);
    } else if (step.opcode == Instruction::Ret) {
      leave(op, expectation.lanes[lane.id]);
    } else if (step.opcode == Instruction::Unreachable) {
      stop(Stop::UndefinedBehaviour, "it reaches unreachable");
    } else {
      jump(op);
    }
    expectation.work += step.work + (lane.steps - before);
    lane.steps += 1 + step.result.count / 4;
    expectation.steps += lane.steps - before;
  }
}

void Interpreter::jump(const Operation &op) {
  const Edge &edge = op.step.edges[chosenSuccessor(op)];
  inFlight.clear();
  for (const Edge::Copy &copy : edge.copies)
    llvm::append_range(inFlight, op.valuesOf(copy.from));
  Datum *value = inFlight.data();
  for (const Edge::Copy &copy : edge.copies)
    for (unsigned index = 0; index < copy.from.count; ++index, ++value) {
      constrain(*value, copy.from.type, copy.rules);
      op.registers[copy.to + index] = std::move(*value);
    }
  op.lane.frames.back().next = edge.target;
  op.lane.path = (op.lane.path + edge.target + 1) * 0x9E37'79B9'7F4A'7C15;
  op.lane.path ^= op.lane.path >> 32;
}

void Interpreter::call(const Operation &op) {
  auto &source = llvm::cast<llvm::CallInst>(*op.step.source);
  const Datum &target = op[source.arg_size()][0];
  const llvm::Function *callee = nullptr;
  if (target.object && decided(target, "a callee") == world.heap[target.object].address.offset)
    callee = llvm::dyn_cast<llvm::Function>(world.heap[target.object].origin);
  if (!callee || callee->getFunctionType() != source.getFunctionType() ||
      callee->getCallingConv() != source.getCallingConv() || isKernel(*callee))
    stop(Stop::UndefinedBehaviour, "a call does not match its callee");
  if (callee->isDeclarationForLinker())
    stop(Stop::Unsupported, "a call of a function that is defined elsewhere");
  if (callee->isVarArg())
    stop(Stop::Unsupported, "a call of a variadic function");
  if (op.lane.frames.size() == maxCallDepth)
    stop(Stop::OutOfSteps, "its calls nest too deeply");

  inFlight.clear();
  for (const llvm::Argument &parameter : callee->args()) {
    unsigned index = parameter.getArgNo();
    if (!passesAlike(source.getParamAttributes(index), parameter.getAttributes()))
      stop(Stop::UndefinedBehaviour, "a call does not match its callee");
    if (parameter.hasInRegAttr() && world.backend == Backend::AMDGPU)
      op.requireUniform(index);
    llvm::append_range(inFlight, op[index]);
    llvm::MutableArrayRef<Datum> values =
        llvm::MutableArrayRef(inFlight).take_back(op[index].size());
    keepPromises(world, source.getParamAttributes(index), op.step.operands[index].type, values);
  }
  if (!passesAlike(source.getRetAttributes(), callee->getAttributes().getRetAttrs()))
    stop(Stop::UndefinedBehaviour, "a call does not match its callee");
  op.lane.path += target.object;
  enter(op.lane, *callee, inFlight);
}

void Interpreter::enter(Lane &lane, const llvm::Function &function,
                        llvm::MutableArrayRef<Datum> arguments) {
  const Routine &routine = decoder.routine(function);
  // Copies are read with the caller's rights, before the callee's promises begin.
  llvm::SmallVector<llvm::ArrayRef<Byte>, 2> originals;
  for (auto [parameter, operand] : llvm::zip(function.args(), routine.parameters))
    if (llvm::Type *type = copiedType(parameter))
      originals.push_back(Operation{world, lane, routine.steps[0], nullptr}.access(
          arguments[operand.slot], operand.type, world.layout.getTypeAllocSize(type),
          parameter.getParamAlign().value_or(world.layout.getABITypeAlign(type)), {.reads = true}));

  size_t base =
      lane.frames.empty() ? 0 : lane.frames.back().base + lane.frames.back().routine->registerCount;
  lane.frames.push_back({&routine, 0, base, world.heap.lastId()});
  lane.registers.resize(std::max(lane.registers.size(), base + routine.registerCount));
  const llvm::ArrayRef<Byte> *original = originals.begin();
  for (auto [parameter, operand] : llvm::zip(function.args(), routine.parameters)) {
    llvm::MutableArrayRef<Datum> values = arguments.slice(operand.slot, operand.count);
    if (llvm::Type *type = copiedType(parameter)) {
      llvm::Align alignment =
          parameter.getParamAlign().value_or(world.layout.getABITypeAlign(type));
      values[0] =
          pushObject(world, lane,
                     {.size = original->size(),
                      .alignment = alignment.value(),
                      .origin = &parameter,
                      .readOnly = parameter.hasByRefAttr() ||
                                  parameter.getAttributes().hasAttribute("nvvm.grid_constant"),
                      .bytes = original->vec()},
                     operand.type);
      ++original;
    }
    keepPromises(world, parameter.getAttributes(), operand.type, values);
    std::move(values.begin(), values.end(), lane.registers.begin() + base + operand.slot);
  }
}

void Interpreter::leave(const Operation &op, LaneResult &result) {
  Lane &lane = op.lane;
  const Frame &frame = lane.frames.back();
  const llvm::Function &function = *frame.routine->function;
  if (function.doesNotReturn())
    stop(Stop::UndefinedBehaviour, "a noreturn function returns");
  inFlight.clear();
  if (!op.step.operands.empty()) {
    llvm::append_range(inFlight, op[0]);
    llvm::AttributeSet attributes = function.getAttributes().getRetAttrs();
    keepPromises(world, attributes, op.step.operands[0].type, inFlight);
    if (attributes.hasAttribute(llvm::Attribute::InReg) && world.backend == Backend::AMDGPU)
      op.requireUniform(0);
    for (auto [parameter, operand] : llvm::zip(function.args(), frame.routine->parameters))
      if (parameter.hasReturnedAttr())
        for (auto [given, returned] : llvm::zip(op.valuesOf(operand), inFlight))
          if (!Datum::either(given, returned).exact())
            stop(Stop::Undetermined, "a function may not return its `returned` argument");
    // The emitted code extends such a value, which is arithmetic.
    lane.usedUndefined |= inFlight.size() == 1 && inFlight[0].undef;
  }
  for (uint32_t id : frame.stackObjects)
    world.heap[id].alive = false;
  lane.frames.pop_back();

  if (lane.frames.empty()) {
    for (auto [value, leaf] : llvm::zip(inFlight, op.step.leaves))
      result.returned.push_back(forgetPayload(world.heap.visible(value), leaf.type));
    result.wordsRead = lane.wordsRead;
    result.usedUndefined = lane.usedUndefined;
    return;
  }
  Operation caller = nextOperation(world, lane);
  for (auto [to, value, leaf] : llvm::zip(caller.result(), inFlight, caller.step.leaves)) {
    to = std::move(value);
    constrain(to, leaf.type, caller.step.rules);
  }
  if (caller.step.promises)
    keepMetadata(caller);
  ++lane.frames.back().next;
}

} // namespace lanefuzz::ir
