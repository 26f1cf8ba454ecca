#include "emulators/ir/operation.h"

#include <llvm/ADT/StringMap.h>

namespace lanefuzz::ir {
namespace {

bool isDivision(unsigned opcode) { return llvm::Instruction::isIntDivRem(opcode); }

Datum evaluate(const Element &element) {
  const Step &step = element.operation.step;
  bool undef = false, poison = false;
  for (const Datum *operand : element.operands) {
    undef |= operand->undef;
    poison |= operand->poison;
  }
  element.operation.lane.usedUndefined |= undef;
  // A division looks at poison itself, because there it can be undefined behaviour.
  if (poison && !isDivision(step.opcode))
    return element.poison();
  Datum result = step.meaning->elementwise ? step.meaning->elementwise(element)
                 : element.exact()         ? Datum::of(step.meaning->exact(element))
                                           : element.unknown();
  if (undef && !result.exact())
    result.undef = true;
  return result;
}

} // namespace

Meaning Meaning::like(const char *name, llvm::ArrayRef<Meaning> table, llvm::StringRef original) {
  Meaning row = *llvm::find_if(table, [&](const Meaning &each) { return each.name == original; });
  row.name = name;
  return row;
}

const Meaning *findMeaning(llvm::StringRef name) {
  static const llvm::StringMap<const Meaning *> byName = [] {
    llvm::StringMap<const Meaning *> map;
    for (llvm::ArrayRef<Meaning> table :
         {integerMeanings(), fixedPointMeanings(), floatMeanings(), vectorMeanings(),
          pointerMeanings(), memoryMeanings(), amdgpuMeanings(), amdgpuDispatchMeanings(),
          amdgpuWaveMeanings(), mfmaMeanings(), nvvmWarpMeanings(), nvvmMeanings()})
      for (const Meaning &meaning : table)
        map[meaning.name] = &meaning;
    return map;
  }();
  // A row whose name ends in a dot serves a whole family.
  const Meaning *found = byName.lookup(name);
  for (; !found && name.contains('.'); name = name.rsplit('.').first)
    found = byName.lookup(name.take_front(name.rfind('.') + 1));
  return found;
}

void perform(const Operation &operation) {
  const Step &step = operation.step;
  if (step.meaning->whole)
    return step.meaning->whole(operation);
  llvm::SmallVector<const Datum *, 6> operands(step.operands.size());
  Datum *result = operation.result().data();
  for (unsigned field = 0, position = 0; position < step.result.count; ++field)
    for (unsigned index = 0; index < step.elements; ++index, ++position) {
      for (unsigned each = 0; each < operands.size(); ++each) {
        llvm::ArrayRef<Datum> values = operation[each];
        // Metadata has no value.
        operands[each] = values.empty() ? operands[0] : &values[values.size() == 1 ? 0 : index];
      }
      const Leaf &leaf = step.leaves[position];
      result[position] = evaluate({operation, operands, step.rules, leaf.type, leaf.width, field});
    }
}

Datum combine(const Operation &operation, llvm::StringRef name, llvm::Type *type,
              llvm::ArrayRef<const Datum *> operands, const FloatRules &rules) {
  Step step{.source = operation.step.source, .meaning = findMeaning(name)};
  step.operands.assign(operands.size(), {.type = type});
  Operation inner{operation.world, operation.lane, step, operation.registers};
  return evaluate({inner, operands, rules, type, operands[0]->width()});
}

void Operation::requireUniform(unsigned index) const {
  if (world.lanes == 1)
    return;
  llvm::SmallVector<llvm::APInt, 1> now;
  for (const Datum &value : (*this)[index]) {
    if (!value.exact())
      stop(Stop::Race, "an operand that must be uniform is not determined");
    now.push_back(value.bits);
  }
  if (world.uniformValues.try_emplace(&step.operands[index], now).first->second != now)
    stop(Stop::Race, "an operand that must be uniform differs between lanes");
}

} // namespace lanefuzz::ir
