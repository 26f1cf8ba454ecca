// MIR is reduced as text: that works for any llc's MIR, and llc's parser rejects what goes wrong.

#include "triage/reductions/mir.h"

#include "oracles/execute.h"
#include "triage/reductions/reductions.h"
#include "triage/text.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

bool isFiller(StringRef line, Filler filler) {
  return line.ends_with("IMPLICIT_DEF") || line == filled(line, filler);
}

/// Whether a later instruction is likely to be invalid without it.
bool isTied(StringRef line, Filler filler) {
  return line.contains("ADJCALLSTACK") || line.ends_with("{") || line.trim() == "}" ||
         (filler == Filler::Zero &&
          (line.contains("implicit-def $") || line.ltrim().starts_with("$")));
}

/// A result that is still read is left defined, so that each line is a choice of its own. Tied
/// lines have a sweep to themselves, or they would spoil every large step.
template <Filler filler, bool tied> void dropInstructions(Lines &lines, Sites &sites) {
  llvm::DenseSet<const std::string *> chosen;
  forBodyLines(lines, [&](std::string &line) {
    if (isControl(line) || isExit(line) || isTied(line, filler) != tied)
      return;
    std::string rest = filled(line, filler);
    bool lacksFiller =
        filler == Filler::Zero && rest.empty() && !tied && StringRef(line).ltrim().starts_with("%");
    if (lacksFiller || rest == line || line.ends_with("IMPLICIT_DEF") || !sites.take())
      return;
    if (filler == Filler::Undefined && !tied)
      chosen.insert(&line);
    else
      line = rest;
  });
  if (!chosen.empty())
    fillKeepingDefined(lines, chosen);
  if (!sites.tookAny())
    return;
  hoistPhis(lines);
  llvm::StringMap<unsigned> mentions;
  forBodyLines(lines, [&](StringRef line) {
    for (StringRef name : registersIn(line))
      ++mentions[name];
  });
  forBodyLines(lines, [&](std::string &line) {
    llvm::SmallVector<StringRef> names = registersIn(line);
    if (names.size() == 1 && mentions[names[0]] == 1 && isFiller(line, filler))
      line.clear();
  });
}

/// A call goes with the setting up of its frame and its arguments.
template <Filler filler> void dropCalls(Lines &lines, Sites &sites) {
  bool isTaken = false;
  forBodyLines(lines, [&](std::string &line) {
    if (StringRef(line).contains("ADJCALLSTACKUP"))
      isTaken = sites.take();
    bool isLast = StringRef(line).contains("ADJCALLSTACKDOWN");
    if (isTaken && !isControl(line))
      line = filled(line, filler);
    isTaken &= !isLast;
  });
}

/// Drops at once all that no store, branch or physical register depends on, loops of phis too.
void dropDeadCode(Lines &lines, Sites &sites) {
  if (!sites.take())
    return;
  llvm::StringMap<std::vector<std::string *>> unneeded;
  std::vector<std::string *> needed, results;
  forBodyLines(lines, [&](std::string &line) {
    auto [left, right] = StringRef(line).split(" = ");
    llvm::SmallVector<StringRef> names = registersIn(left);
    bool hasEffect = right.empty() || left.contains('$') || isControl(line) ||
                     right.contains("implicit-def $") || right.contains("store ");
    (hasEffect ? needed : results).push_back(&line);
    for (StringRef name : hasEffect ? llvm::ArrayRef<StringRef>() : names)
      unneeded[name].push_back(&line);
  });
  llvm::DenseSet<std::string *> kept;
  while (!needed.empty()) {
    std::string *line = needed.back();
    needed.pop_back();
    kept.insert(line);
    for (StringRef name : registersIn(*line))
      llvm::append_range(needed, std::exchange(unneeded[name], {}));
  }
  for (std::string *line : results)
    if (!kept.contains(line))
      line->clear();
}

void dropControlLines(Lines &lines, Sites &sites) {
  forBodyLines(lines, [&](std::string &line) {
    bool isLabel = StringRef(line).ltrim().starts_with("bb.");
    if (((isControl(line) && !isLabel) || line.ends_with("IMPLICIT_DEF")) && sites.take())
      line.clear();
  });
}

/// llc works them out from the branches.
void dropSuccessorLists(Lines &lines, Sites &sites) {
  forBodyLines(lines, [&](std::string &line) {
    if (StringRef(line).ltrim().starts_with("successors:") && sites.take())
      line.clear();
  });
}

void dropDecorations(Lines &lines, Sites &sites) {
  static const llvm::Regex decorations[] = {
      llvm::Regex("(killed|renamable|nofpexcept|nsw|nuw|exact|disjoint) "),
      llvm::Regex(" :: \\(.*\\)$"), llvm::Regex(",? debug-location [^ ,]+"),
      llvm::Regex("\\(0x[0-9a-f]{8}\\)"), llvm::Regex("^ *;.*")};
  for (const llvm::Regex &decoration : decorations)
    forBodyLines(lines, [&](std::string &line) {
      if (decoration.match(line) && sites.take())
        line = replaceAll(decoration, "", line);
    });
}

/// Drops those of a list's items that `mayGo`. The list follows the first `lead` in the line.
void dropItems(std::string &line, StringRef lead, Sites &sites,
               llvm::function_ref<bool(StringRef)> mayGo) {
  auto [head, list] = StringRef(line).split(lead);
  llvm::SmallVector<StringRef> kept;
  for (StringRef item : llvm::split(list, ','))
    if (!mayGo(item.trim()) || !sites.take())
      kept.push_back(item.trim());
  line = StringRef((head + lead + " " + llvm::join(kept, ", ")).str()).rtrim().str();
}

/// The registers that calls and returns pass.
void dropPassedRegisters(Lines &lines, Sites &sites) {
  forBodyLines(lines, [&](std::string &line) {
    for (StringRef opcode : {"SI_RETURN", "SI_CALL_ISEL", "SI_CALL", "SI_TCRETURN"})
      if (StringRef(line).contains((opcode + " ").str()))
        dropItems(line, opcode, sites,
                  [](StringRef item) { return item.starts_with("implicit "); });
  });
}

/// Those that the code does not name go together.
void dropLiveIns(Lines &lines, Sites &sites) {
  llvm::StringSet<> named;
  auto isList = [](StringRef line) { return line.ltrim().starts_with("liveins:"); };
  forBodyLines(lines, [&](StringRef line) {
    for (StringRef rest : llvm::drop_begin(llvm::split(isList(line) ? "" : line, '$')))
      for (StringRef part :
           llvm::split(rest.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; }), '_'))
        named.insert(part);
  });
  forBodyLines(lines, [&](std::string &line) {
    if (!isList(line))
      return;
    dropItems(line, "liveins:", sites,
              [&](StringRef item) { return !named.contains(item.ltrim('$').split('_').first); });
    if (line.ends_with(":"))
      line.clear();
  });
}

/// Numbers blocks and registers in order. A name that somebody chose, with no digit, stays.
void renumber(Lines &lines, Sites &sites) {
  if (llvm::count(lines, "---") > 1 || !sites.take())
    return;
  llvm::StringMap<size_t> registers, blocks;
  auto numberIn = [](llvm::StringMap<size_t> &numbers, StringRef name) {
    return std::to_string(numbers.try_emplace(name, numbers.size()).first->second);
  };
  auto pick = [&](StringRef name) {
    return !name.empty() && llvm::isDigit(name.back()) ? numberIn(registers, name) : name.str();
  };
  forBodyLines(lines, [&](std::string &line) {
    if (StringRef label = StringRef(line).ltrim(); label.consume_front("bb."))
      numberIn(blocks, label.take_while(llvm::isDigit));
    line = renameRegisters(line, pick);
  });
  static const llvm::Regex listed("(\\{ id: )([0-9]+)(, class)|('%)([0-9]+)(')");
  for (std::string &line : lines)
    line = replaceAll(listed, line, [&](llvm::ArrayRef<StringRef> match) {
      match = match.drop_front(match[1].empty() ? 4 : 1);
      return match[0].str() + pick(match[1]) + match[2].str();
    });
  renumberBlocks(lines, [&](StringRef number) { return numberIn(blocks, number); });
}

void dropAnyLines(Lines &lines, Sites &sites) {
  for (std::string &line : lines)
    if (!line.empty() && sites.take())
      line.clear();
}

/// How many branches turn lanes off with nothing to turn them on again.
size_t countUnendedBranches(StringRef body) {
  llvm::StringMap<unsigned> mentions;
  for (StringRef name : registersIn(body.split("\nbody:").second))
    ++mentions[name];
  return llvm::count_if(llvm::split(body, '\n'), [&](StringRef line) {
    return (line.contains(" = SI_IF ") || line.contains(" = SI_ELSE ")) &&
           llvm::any_of(registersIn(line.split(" = ").first),
                        [&](StringRef name) { return mentions[name] == 1; });
  });
}

using LineReduction = void (*)(Lines &, Sites &);

bool sweep(Search &search, LineReduction reduction) {
  static const llvm::Regex padding("^([A-Za-z]+:) +");
  auto change = [&](const Case &best, Sites &sites) {
    Lines lines;
    for (StringRef line : llvm::split(best.body, '\n'))
      lines.push_back(
          line.starts_with("#") && !line.starts_with(referenceLead) ? "" : line.rtrim().str());
    reduction(lines, sites);
    if (!sites.tookAny())
      return std::optional<Case>();
    forgetDroppedRegisters(lines);
    Case candidate{best.language, best.flags};
    for (StringRef line : lines) {
      bool startsBlock = line.starts_with("  bb.") && !candidate.body.ends_with("|\n");
      if (!line.trim().empty())
        candidate.body += (startsBlock ? "\n" : "") +
                          (line[0] == ' ' ? line.str() : padding.sub("\\1 ", line)) + "\n";
    }
    bool isRun = candidate.body.starts_with(referenceLead);
    if (isRun && countUnendedBranches(candidate.body) > countUnendedBranches(best.body))
      return std::optional<Case>();
    return std::optional(candidate);
  };
  return search.sweep(change, Step::Halving);
}

bool sweepAll(Search &search, std::initializer_list<LineReduction> reductions) {
  bool changed = false;
  for (LineReduction reduction : reductions)
    changed |= sweep(search, reduction);
  return changed;
}

/// What is left after these is little, and the others try it piece by piece.
template <Filler filler> bool sweepCoarsely(Search &search) {
  auto join = [](Lines &lines, Sites &sites) { joinBlocks(lines, sites, filler); };
  return sweepAll(
      search, {dropDocuments, dropEmbeddedIR, emptyEmbeddedFunctions, dropPlainRegisterEntries,
               dropDeadCode, dropSuccessorLists, join, dropDeadCode, dropCalls<filler>, unbundle,
               dropInstructions<filler, false>, dropUnreadFillers, dropInstructions<filler, true>});
}

template <Filler filler> bool sweepFinely(Search &search) {
  auto merge = [](Lines &lines, Sites &sites) { mergeFillers(lines, sites, filler); };
  return sweepAll(search, {dropUnreadFillers, dropUnusedStackSlots, dropKeys, dropSubkeys,
                           dropEmbeddedDetails, dropEmbeddedAttributes, dropDecorations,
                           bypassCopies, bypassSequences, dropDeadCode, bypassMachineInstructions,
                           merge, fillersToLiveIns, dropLiveIns});
}

} // namespace

void reduceMIR(Search &search) {
  // One pass makes a better test than the rest of the pipeline, and is far quicker to try.
  if (std::optional<StringRef> first = search.best().flag("start-before")) {
    Case alone = search.best();
    alone.eraseFlag("start-before");
    alone.setFlag("run-pass", first->split(',').first);
    search.attempt(alone);
  }
  // Each step that keeps a hang costs its time limit, so the largest come first.
  sweep(search, dropDocuments);
  sweep(search, dropReference);
  // A hang may run out of time before the end.
  sweep(search, renumber);
  for (bool changed = true; changed;) {
    changed = sweepCoarsely<Filler::Undefined>(search);
    changed |= search.sweep(dropFlags, Step::Halving);
    changed |= sweep(search, dropPassedRegisters);
    changed |= sweepFinely<Filler::Undefined>(search);
    changed = changed || sweep(search, dropControlLines);
  }
  sweep(search, renumber);
}

void reduceRunningMIR(Search &search) {
  auto sweepReference = [&](std::initializer_list<void (*)(Edit &)> reductions) {
    bool changed = false;
    for (auto apply : reductions)
      changed |= search.sweep(
          [&](const Case &best, Sites &sites) { return changeReference(apply, best, sites); },
          Step::Halving);
    return changed;
  };
  for (bool changed = true; changed;) {
    changed = search.sweep(dropFlags, Step::Halving);
    changed |= sweepReference({allowAnyOutputs, ruleOutBlocks});
    changed |= sweepCoarsely<Filler::Zero>(search);
    changed |= sweepReference({dropEffects, takeFirstSuccessors, takeLastSuccessors, mergeBlocks,
                               dropFunctions, dropGlobals});
    changed |= sweepFinely<Filler::Zero>(search);
  }
  sweep(search, renumber);
}

void tidyMIR(Search &search) {
  sweepAll(search, {dropReference, dropEmbeddedIR, emptyEmbeddedFunctions, dropPlainRegisterEntries,
                    dropKeys, dropSubkeys, renumber});
}

void reduceLines(Search &search) {
  while (sweep(search, dropAnyLines) || search.sweep(dropFlags, Step::Halving)) {
  }
}

} // namespace lanefuzz
