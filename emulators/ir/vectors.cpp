// Operations that move the scalars of vectors and aggregates about.

#include "emulators/ir/float_sets.h"

#include <llvm/IR/InlineAsm.h>

namespace lanefuzz::ir {
namespace {

void fillWithPoison(const Operation &op) {
  for (auto [value, leaf] : llvm::zip(op.result(), op.step.leaves))
    value = Datum::poisoned(leaf.width);
}

void select(const Operation &op) {
  for (auto [index, result] : llvm::enumerate(op.result())) {
    const Datum &condition = op[0][op[0].size() == 1 ? 0 : index];
    op.lane.usedUndefined |= condition.undef;
    if (condition.exact())
      result = op[condition.bits.isOne() ? 1 : 2][index];
    else if (condition.poison)
      result = Datum::poisoned(op[1][index].width());
    else
      result = Datum::either(op[1][index], op[2][index]);
    result.undef |= condition.undef && !result.exact();
    constrain(result, op.step.leaves[index].type, op.step.rules);
    // A select may become a minimum or maximum, which reads both sides and flushes.
    const FloatRules &rules = op.step.rules;
    if (!op.step.result.type->isFloatingPointTy() || !(rules.noNaNs || rules.mayFlush))
      continue;
    const llvm::fltSemantics &format = op.step.result.type->getFltSemantics();
    if (Corners(op[1][index], format, rules).poison || Corners(op[2][index], format, rules).poison)
      result = Datum::poisoned(result.width());
    allowFlush(result, format, rules);
  }
}

void freeze(const Operation &op) {
  for (auto [result, value] : llvm::zip(op.result(), op[0])) {
    op.lane.usedUndefined |= value.undef;
    result = value;
    result.poison = result.undef = false;
  }
}

/// Assembly with no instructions, which may hold a value in a register by tying it to the result.
void emptyAssembly(const Operation &op) {
  if (op.result().empty())
    return;
  auto *assembly =
      llvm::cast<llvm::InlineAsm>(llvm::cast<llvm::CallBase>(op.step.source)->getCalledOperand());
  llvm::InlineAsm::ConstraintInfoVector constraints = assembly->ParseConstraints();
  if (op.step.operands.size() != 1 || constraints[0].MatchingInput != 1 ||
      op.step.source->getType() != op.step.source->getOperand(0)->getType())
    stop(Stop::Unsupported, "inline assembly");
  llvm::StringRef registers = llvm::StringRef(constraints[0].Codes[0]).ltrim('{');
  bool perLane =
      registers.starts_with("a") || (registers.starts_with("v") && !registers.starts_with("vcc"));
  if (op.world.backend == Backend::AMDGPU && !perLane)
    op.requireUniform(0);
  llvm::copy(op[0], op.result().begin());
}

/// Nothing if the index may be out of range. One that is open but in range counts as such too.
std::optional<unsigned> elementIndex(const Operation &op, unsigned operand) {
  const Datum &index = op[operand][0];
  if (index.exact() && index.bits.ult(op[0].size()))
    return index.bits.getZExtValue();
  op.lane.usedUndefined = true;
  return std::nullopt;
}

void extractElement(const Operation &op) {
  std::optional<unsigned> index = elementIndex(op, 1);
  if (!index)
    return fillWithPoison(op);
  op.result()[0] = op[0][*index];
}

void insertElement(const Operation &op) {
  std::optional<unsigned> index = elementIndex(op, 2);
  if (!index)
    return fillWithPoison(op);
  llvm::copy(op[0], op.result().begin());
  op.result()[*index] = op[1][0];
}

void shuffle(const Operation &op) {
  auto *instruction = llvm::dyn_cast<llvm::ShuffleVectorInst>(op.step.source);
  if (!instruction)
    stop(Stop::Unsupported, "a shufflevector constant");
  int count = op[0].size();
  for (auto [result, index] : llvm::zip(op.result(), instruction->getShuffleMask()))
    result = index < 0 ? Datum::poisoned(op[0][0].width()) : op[index / count][index % count];
}

unsigned scalarsIn(llvm::Type *type) {
  if (auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type))
    return vector->getNumElements();
  if (type->isArrayTy())
    return type->getArrayNumElements() * scalarsIn(type->getArrayElementType());
  if (!type->isStructTy())
    return 1;
  unsigned count = 0;
  for (llvm::Type *field : type->subtypes())
    count += scalarsIn(field);
  return count;
}

unsigned firstScalar(llvm::Type *type, llvm::ArrayRef<unsigned> indices) {
  unsigned position = 0;
  for (unsigned index : indices) {
    if (type->isArrayTy()) {
      type = type->getArrayElementType();
      position += index * scalarsIn(type);
      continue;
    }
    for (llvm::Type *field : type->subtypes().take_front(index))
      position += scalarsIn(field);
    type = type->getStructElementType(index);
  }
  return position;
}

void extractValue(const Operation &op) {
  unsigned first = firstScalar(op.step.operands[0].type,
                               llvm::cast<llvm::ExtractValueInst>(op.step.source)->getIndices());
  llvm::copy(op[0].slice(first, op.result().size()), op.result().begin());
}

void insertValue(const Operation &op) {
  unsigned first = firstScalar(op.step.operands[0].type,
                               llvm::cast<llvm::InsertValueInst>(op.step.source)->getIndices());
  llvm::copy(op[0], op.result().begin());
  llvm::copy(op[1], op.result().begin() + first);
}

void extractVector(const Operation &op) {
  llvm::copy(op[0].slice(op.number(1), op.result().size()), op.result().begin());
}

void insertVector(const Operation &op) {
  llvm::copy(op[0], op.result().begin());
  llvm::copy(op[1], op.result().begin() + op.number(2));
}

void bitcast(const Operation &op) {
  llvm::SmallVector<Datum, 4> from;
  for (const Datum &value : op[0])
    from.push_back(forgetPayload(value, op.step.operands[0].type));
  if (from.size() == op.result().size()) {
    for (auto [result, value] : llvm::zip(op.result(), from)) {
      result = value;
      result.nan = false;
    }
    return;
  }
  unsigned fromWidth = from[0].width(), width = op.step.leaves[0].width;
  Datum whole = Datum::of(fromWidth * from.size(), 0);
  for (auto [index, value] : llvm::enumerate(from)) {
    whole.bits.insertBits(value.bits, index * fromWidth);
    whole.loose.insertBits(value.loose, index * fromWidth);
  }
  for (auto [index, result] : llvm::enumerate(op.result())) {
    unsigned low = index * width;
    result = {whole.bits.extractBits(width, low), whole.loose.extractBits(width, low)};
    for (unsigned part = low / fromWidth; part * fromWidth < low + width; ++part) {
      result.undef |= from[part].undef && !result.exact();
      if (from[part].poison)
        result = Datum::poisoned(width);
    }
  }
}

constexpr const char *reducers[] = {"add",         "mul",          "and",         "or",
                                    "xor",         "llvm.smin",    "llvm.smax",   "llvm.umin",
                                    "llvm.umax",   "fadd",         "fmul",        "llvm.minnum",
                                    "llvm.maxnum", "llvm.minimum", "llvm.maximum"};

consteval int reducer(std::string_view name) {
  return std::find(std::begin(reducers), std::end(reducers), name) - std::begin(reducers);
}

/// The operands' scalars are combined in order, so a start value comes first.
void reduce(const Operation &op) {
  std::optional<Datum> total;
  for (const Operand &operand : op.step.operands)
    for (const Datum &value : op.valuesOf(operand))
      total = total ? combine(op, reducers[op.variant()], operand.type, {&*total, &value},
                              op.step.rules)
                    : value;
  constrain(*total, op.step.result.type, op.step.rules);
  op.result()[0] = *total;
}

} // namespace

llvm::ArrayRef<Meaning> vectorMeanings() {
  static const Meaning table[] = {
      {"select", select},
      {"freeze", freeze},
      {"empty inline assembly", emptyAssembly},
      {"bitcast", bitcast},
      {"extractelement", extractElement},
      {"insertelement", insertElement},
      {"shufflevector", shuffle},
      {"extractvalue", extractValue},
      {"insertvalue", insertValue},
      {"llvm.vector.extract", extractVector},
      {"llvm.vector.insert", insertVector},
      {"llvm.vector.reverse",
       [](const Operation &op) { llvm::copy(llvm::reverse(op[0]), op.result().begin()); }},
      {"llvm.vector.reduce.add", reduce, reducer("add")},
      {"llvm.vector.reduce.mul", reduce, reducer("mul")},
      {"llvm.vector.reduce.and", reduce, reducer("and")},
      {"llvm.vector.reduce.or", reduce, reducer("or")},
      {"llvm.vector.reduce.xor", reduce, reducer("xor")},
      {"llvm.vector.reduce.smin", reduce, reducer("llvm.smin")},
      {"llvm.vector.reduce.smax", reduce, reducer("llvm.smax")},
      {"llvm.vector.reduce.umin", reduce, reducer("llvm.umin")},
      {"llvm.vector.reduce.umax", reduce, reducer("llvm.umax")},
      {"llvm.vector.reduce.fadd", reduce, reducer("fadd")},
      {"llvm.vector.reduce.fmul", reduce, reducer("fmul")},
      {"llvm.vector.reduce.fmin", reduce, reducer("llvm.minnum")},
      {"llvm.vector.reduce.fmax", reduce, reducer("llvm.maxnum")},
      {"llvm.vector.reduce.fminimum", reduce, reducer("llvm.minimum")},
      {"llvm.vector.reduce.fmaximum", reduce, reducer("llvm.maximum")},
  };
  return table;
}

} // namespace lanefuzz::ir
