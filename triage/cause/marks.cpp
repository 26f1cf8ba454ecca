#include "triage/cause.h"
#include "triage/cause/words.h"
#include "triage/reductions/reductions.h"

#include <llvm/IR/ModuleSlotTracker.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

/// What a case of the cause is sure to have.
Essence needsOf(const Finding &cause) {
  Key key(cause.operations);
  Words rare = rareTraits(cause.traits), passed = passedTraits(rare);
  Essence needs{.traits = passed.empty() ? rare : passed};
  if (key.weight == Weight::Telling || rare.empty())
    needs.operations = key.operations;
  return needs;
}

template <class Printable> std::string printed(StringRef lead, const Printable &printable) {
  std::string text = lead.str();
  llvm::raw_string_ostream(text) << printable;
  return text;
}

/// The case without the instructions, initializers, arguments and results that are marked.
/// With `sparesUsers`, an instruction that uses one which stayed stays too.
std::optional<Case> dropAllWhere(const Case &program,
                                 llvm::function_ref<bool(const Essence &)> marks, Caution caution,
                                 bool sparesUsers) {
  auto isMarked = [&](StringRef text) { return marks(essenceOf(text)); };
  // Without it, printing one instruction would number the whole module.
  std::optional<llvm::ModuleSlotTracker> slots;
  llvm::DenseSet<const llvm::Value *> stayed;
  return dropMarked(
      program, caution,
      [&](const llvm::Instruction &instruction) {
        if (!slots)
          slots.emplace(instruction.getModule());
        std::string text;
        llvm::raw_string_ostream out(text);
        instruction.print(out, *slots);
        auto hasStayed = [&](const llvm::Value *operand) { return stayed.contains(operand); };
        bool goes = isMarked(text) && llvm::none_of(instruction.operand_values(), hasStayed);
        if (sparesUsers && !goes)
          stayed.insert(&instruction);
        return goes;
      },
      [&](const llvm::Type &type) { return isMarked(printed("define ", type)); },
      [&](const llvm::GlobalVariable &global) {
        return isMarked(printed("@g = ", *global.getValueType()));
      });
}

std::optional<Case> dropAllWith(const Case &program, const Essence &marks) {
  auto hasAll = [&](const Essence &part) {
    return std::ranges::includes(part.operations, marks.operations) &&
           std::ranges::includes(part.traits, marks.traits);
  };
  return dropAllWhere(program, hasAll, Caution::PlainSignatures, /*sparesUsers=*/false);
}

} // namespace

bool mayHave(const Essence &program, const Finding &cause) {
  Essence needs = needsOf(cause);
  return std::ranges::includes(program.operations, needs.operations) &&
         std::ranges::includes(program.traits, needs.traits) &&
         (!usesGlobalISel(cause.traits) || usesGlobalISel(program.traits));
}

bool needsIrreducibleLoop(const Finding &cause) {
  return llvm::is_contained(cause.clues, "loop: irreducible");
}

bool isBroad(const Finding &cause) {
  return Key(cause.operations).weight != Weight::Telling && rareTraits(cause.traits).empty();
}

std::optional<Case> without(const Case &program, const Finding &cause) {
  if (llvm::is_contained(cause.operations, "callbr"))
    return changeEverywhere(asmGotosToSwitches, program);
  if (needsIrreducibleLoop(cause))
    return changeEverywhere(makeReducible, program);
  Essence needs = needsOf(cause);
  // Other branches cannot be taken out.
  for (StringRef terminator : {"br", "switch", "unreachable"})
    std::erase(needs.operations, terminator);
  if (needs.operations.empty())
    return needs.traits.empty() ? std::nullopt : dropAllWith(program, needs);

  // The cause needs them all, so it goes with the rarest, and the fewest other faults go too.
  std::map<std::string, unsigned> counts;
  for (StringRef line : llvm::split(program.body, '\n'))
    for (const std::string &operation : essenceOf(line).operations)
      ++counts[operation];
  auto rarest = std::ranges::min(needs.operations, {}, [&](auto &each) { return counts[each]; });
  return dropAllWith(program, {.operations = {rarest}});
}

std::optional<Case> withOnly(const Case &program, const Essence &needs) {
  auto isNeedless = [&](const Essence &part) {
    return !std::ranges::includes(needs.operations, part.operations) ||
           !std::ranges::includes(needs.traits, part.traits);
  };
  return dropAllWhere(program, isNeedless, Caution::None, /*sparesUsers=*/true);
}

void dropNeedlessPassing(Finding &finding, const Judged &reduced, Checker &checker) {
  if (reduced.program.language != Language::IR || finding.verdict == Verdict::Hang)
    return;
  for (const std::string &trait : passedTraits(finding.traits)) {
    std::optional<Case> rest = dropAllWith(reduced.program, {.traits = {trait}});
    if (rest && !llvm::is_contained(essenceOf(*rest).traits, trait) &&
        sameSymptom(checker.check(*rest, narrowedTo(reduced.judgement, checker.settings())),
                    reduced.judgement))
      std::erase(finding.traits, trait);
  }
}

} // namespace lanefuzz
