#include "triage/cause/experiments.h"

#include "oracles/signature.h"
#include "triage/bisect.h"
#include "triage/text.h"

#include <llvm/ADT/StringExtras.h>

namespace lanefuzz {
namespace {

using llvm::StringRef;

/// Flags that swap one part of the AMDGPU back end for another, where no pass can be turned off.
constexpr std::pair<StringRef, StringRef> remedies[] = {{"register halves", "-mattr=-real-true16"},
                                                        {"allocator", "-vgpr-regalloc=basic"},
                                                        {"level", "-O2"}};

bool hasTargetIntrinsic(const Case &program) {
  return matches("call .*@llvm\\.(amdgcn|nvvm)\\.", program.body);
}

/// The attributes that pick something by name, as they are written. One that gives a number only
/// sets the pressure under which any fault of the allocator's shows.
std::vector<StringRef> attributesOf(StringRef body) {
  std::vector<StringRef> attributes;
  for (StringRef line : llvm::split(body, '\n')) {
    if (!line.ltrim().starts_with("attributes #"))
      continue;
    for (StringRef word : llvm::split(line, ' '))
      if (matches(R"(^"[^"]+"="[a-z][^"]*"$)", word) && !llvm::is_contained(attributes, word))
        attributes.push_back(word);
  }
  return attributes;
}

/// Its name, and the first word of its value, which picks the code that reads the rest.
std::string settingOf(StringRef attribute) {
  auto [name, value] = attribute.split('=');
  return (name.trim('"') + "=" + value.trim('"').take_while(llvm::isAlpha)).str();
}

void tryWithoutAttributes(const Judged &reduced, Checker &checker, Words &clues) {
  // A case with more did not shrink.
  constexpr size_t mostAttributes = 6;
  std::vector<StringRef> attributes = attributesOf(reduced.program.body);
  if (attributes.size() > mostAttributes)
    return;
  for (StringRef attribute : attributes) {
    llvm::SmallVector<StringRef> pieces;
    StringRef(reduced.program.body).split(pieces, attribute);
    Case changed = reduced.program;
    // A group may not be empty.
    changed.body = llvm::join(pieces, "\"none\"");
    if (isCured(changed, reduced, checker))
      clues.push_back("setting: " + settingOf(attribute));
  }
}

void tryRemedies(const Judged &reduced, Checker &checker, Words &clues) {
  if (reduced.program.backend() != Backend::AMDGPU)
    return;
  for (auto [name, flag] : remedies) {
    Case changed = reduced.program;
    changed.addFlags({flag.str()});
    bool isNoChange = flagName(flag) == "O" && !reduced.program.flag("O");
    if (!isNoChange && isCured(changed, reduced, checker))
      clues.push_back("cure: " + name.str());
  }
}

/// Bisection alone may end on a pass that only happens to run before the one at fault.
void tryWithoutPasses(const Judged &reduced, Checker &checker, Words &clues) {
  if (reduced.program.backend() != Backend::AMDGPU || !hasTargetIntrinsic(reduced.program) ||
      matches("Instruction ?Select", reduced.judgement.pass))
    return;
  if (std::string pass = bisectPasses(reduced, checker); needsPass(reduced, pass, checker))
    clues.push_back("pass: " + pass);
}

void tryWithoutVerifier(const Judged &reduced, Checker &checker, Words &clues) {
  CheckSettings settings = narrowedTo(reduced.judgement, checker.settings());
  settings.oracles = checker.settings().oracles;
  settings.oracles.verifier = settings.oracles.checkers = false;
  settings.quickPtxas = true;
  Judgement now = checker.check(reduced.program, settings);
  if (isFinding(now.verdict) && !now.minor)
    clues.push_back(("unverified: " + name(now.verdict) + ": " + now.signature).str());
}

/// Wrong code outranks what the assembler says of it, but may only be that mistake once encoded.
void tryAssembler(const Judged &reduced, Checker &checker, Words &clues) {
  // PTX that ptxas rejects is still run as it is written, so that says nothing of the cause.
  if (reduced.program.backend() != Backend::AMDGPU)
    return;
  Judgement now =
      checker.check(reduced.program, narrowedTo({Verdict::Assembler}, checker.settings()));
  if (now.verdict == Verdict::Assembler)
    clues.push_back("rejected: " + now.signature);
}

void tryOtherBackEnd(const Judged &reduced, Checker &checker, Words &clues) {
  const Case &program = reduced.program;
  if (program.language != Language::IR || hasTargetIntrinsic(program))
    return;
  static const llvm::Regex convention("(amdgpu|ptx)_[a-z_]+ ");
  bool toNvptx = program.backend() == Backend::AMDGPU;
  Case moved{Language::IR,
             {"-mtriple=" + defaultTriple(toNvptx ? Backend::NVPTX : Backend::AMDGPU).str(),
              toNvptx ? "-mcpu=sm_90" : "-mcpu=gfx942"},
             replaceAll(convention, "", program.body)};
  if (std::optional<StringRef> level = program.flag("O"))
    moved.setFlag("O", *level);
  if (sameSymptom(checker.check(moved, narrowedTo(reduced.judgement, checker.settings())),
                  reduced.judgement))
    clues.emplace_back("back ends: both");
}

} // namespace

Words cluesFromExperiments(const Judged &reduced, Checker &checker) {
  Verdict verdict = reduced.judgement.verdict;
  // Each try at a hang may cost its time limit, and a checker has said all that there is to say.
  if (verdict == Verdict::Hang || verdict == Verdict::Checker || reduced.judgement.minor)
    return {};
  Words clues;
  if (std::optional<Judgement> breach = earlierBreach(reduced, checker))
    clues.push_back("breach: " + breach->signature);
  tryWithoutAttributes(reduced, checker, clues);
  if (verdict == Verdict::WrongCode) {
    tryRemedies(reduced, checker, clues);
    tryAssembler(reduced, checker, clues);
  } else {
    tryWithoutPasses(reduced, checker, clues);
  }
  if (verdict == Verdict::Verifier)
    tryWithoutVerifier(reduced, checker, clues);
  if (verdict == Verdict::Crash)
    tryOtherBackEnd(reduced, checker, clues);
  return clues;
}

} // namespace lanefuzz
