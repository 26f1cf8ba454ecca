#include "triage/reduce.h"

#include "compiler/tools.h"
#include "core/clock.h"
#include "core/error.h"
#include "oracles/execute.h"
#include "triage/cause.h"
#include "triage/llvm_reduce.h"
#include "triage/reductions/mir.h"
#include "triage/reductions/reductions.h"

#include <llvm/Support/SaveAndRestore.h>

#include <chrono>

namespace lanefuzz {
namespace {

/// Fractions and multiples of the time limit.
constexpr double candidateLimit = 0.2, hangCandidateLimit = 0.03, hangMargin = 3;
/// Seconds that a sound compile of a small case stays well under.
constexpr double shortestLimit = 0.25;
/// How many times longer than the original a candidate may take.
constexpr double slowdownLimit = 4;
/// Each step that keeps a hang costs the whole limit, so a small case gets a shorter one.
constexpr double hangSecondsAtLeast = 0.08, hangSecondsPerByte = 20e-6;
/// Bytes from which a result is too long to be all that its fault needs.
constexpr size_t longCase = 1500;
/// How many long candidates must get another such symptom before the heap is blamed. A second
/// fault in the module shows in only a few before it is dropped.
constexpr unsigned mostOtherSymptoms = 32;

std::optional<Case> tryTidying(const Case &program) {
  try {
    return tidyIR(program);
  } catch (const Error &) {
    return std::nullopt;
  }
}

/// A fault may look minor only because of a library call elsewhere in the module, so it may stop
/// being minor, but never start.
bool stillShows(const Judgement &before, const Judgement &seen) {
  return seen.verdict == before.verdict && seen.signature == before.signature &&
         (before.minor || !seen.minor);
}

/// Whether one stray access could give both: two signals or broken functions, or one and a failure
/// in the same pass.
bool mayBeOneFault(const Judgement &a, const Judgement &b) {
  auto fails = [](const Judgement &each) {
    return each.verdict == Verdict::Crash || each.verdict == Verdict::Verifier;
  };
  unsigned strays = mayFollowDamage(a) + mayFollowDamage(b);
  return fails(a) && fails(b) && (strays == 2 || (strays == 1 && a.pass == b.pass));
}

class Reducer {
public:
  Reducer(const Judged &finding, Checker &checker, const ReduceOptions &options)
      : wanted(finding), checker(checker), options(options), result{finding} {}

  /// Whether no reduced case showed the fault in a full check, so that the result is the original.
  bool failed = false;

  Reduced run() {
    CheckSettings narrow = narrowedTo(wanted.judgement, checker.settings());
    std::vector<CheckSettings> ladder = {narrow};
    if (narrow.oracles.execute)
      ladder.insert(ladder.begin(), narrow)->quickRuns = true;
    if (narrow.quickPtxas)
      ladder.emplace_back(narrow).quickPtxas = false;
    if (!isHang())
      ladder.emplace_back(checker.settings()).confirm = false;

    for (const CheckSettings &rung : ladder) {
      settings = rung;
      ownLimit.reset();
      static_cast<Judged &>(result) = wanted;
      result.trail = {wanted.program};
      if (!shrink(/*lastChance=*/&rung == &ladder.back()))
        continue;
      if (!result.finished || isHang())
        return result;
      // An oracle that was off may object to the result first.
      Judgement narrowed = std::exchange(result.judgement, checker.check(result.program));
      if (sameSymptom(result.judgement, narrowed) || mayBeOneFault(result.judgement, lastSeen))
        return result;
    }
    failed = true;
    static_cast<Judged &>(result) = wanted;
    return result;
  }

private:
  /// LLVM's verifier lets through much MIR that no pass could have made.
  bool staysWellFormed(const Case &candidate) {
    return !wasWellFormed || isWellFormed(candidate, checker);
  }

  bool isOutOfPatience() const {
    double limits = options.patient ? 20 : result.trail.back().body.size() > longCase ? 4 : 1;
    return isHang() && secondsSince(began) > checker.settings().timeout * limits;
  }

  /// A broken heap brings llc down wherever it happens to, and all the code has a say in where.
  bool showsFault(const Case &candidate, const Judgement &seen) {
    if (stillShows(result.judgement, seen))
      return true;
    if (!mayFollowDamage(seen) || !mayBeOneFault(result.judgement, seen))
      return false;
    // Damaged MIR has many ways of its own to crash a pass.
    if (candidate.language == Language::IR && candidate.body.size() > longCase)
      ++otherSymptoms;
    dependsOnHeap |= isFirstCandidate || otherSymptoms > mostOtherSymptoms;
    return dependsOnHeap;
  }

  bool isHang() const { return wanted.judgement.verdict == Verdict::Hang; }

  /// MIR is run against the IR that it came from, so any damage to it would pass for wrong code.
  /// It must still be right when the optional passes, and any plant, leave it alone.
  bool keepsMeaning(Case candidate, const Judgement &seen) {
    if (candidate.language == Language::IR || wanted.judgement.verdict != Verdict::WrongCode)
      return true;
    if (clobbersSavedRegister(wanted.judgement.message))
      return clobbersSavedRegister(seen.message);
    CheckSettings plain = settings;
    if (std::exchange(plain.plant, "").empty())
      candidate.setFlag("opt-bisect-limit", "0");
    Judgement judgement = checker.check(candidate, plain);
    return judgement.verdict == Verdict::Ok && judgement.executed > 0;
  }

  std::optional<size_t> judge(llvm::ArrayRef<Case> candidates) {
    std::vector<Judgement> seen;
    Clock::time_point start = Clock::now();
    CheckSettings limited = settings;
    if (isHang())
      ownLimit = hangSecondsAtLeast + hangSecondsPerByte * double(result.trail.back().body.size());
    if (ownLimit)
      limited.timeout = std::min(settings.timeout, *ownLimit / timeLimitScale(candidates.front()));
    checker.checkAll(candidates, limited,
                     [&](size_t, Judgement judgement) { seen.push_back(std::move(judgement)); });
    std::optional<size_t> first;
    for (size_t index = 0; index < seen.size() && !first; ++index) {
      if (showsFault(candidates[index], seen[index]) &&
          keepsMeaning(candidates[index], seen[index]) && staysWellFormed(candidates[index])) {
        first = index;
        lastSeen = seen[index];
        result.judgement.minor = seen[index].minor;
      }
    }
    isFirstCandidate = false;
    // Some candidates hang, and one without the fault compiles to the end of a large module.
    if (first && !isHang() && !ownLimit)
      ownLimit = std::max(shortestLimit, slowdownLimit * secondsSince(start));
    result.attempts += first ? *first + 1 : candidates.size();
    if (first && isHang())
      result.trail.push_back(candidates[*first]);
    else if (first && options.improved)
      options.improved(candidates[*first]);
    return first;
  }

  void search(llvm::function_ref<void(Search &)> reductions) {
    Search search(
        result.program, [&](llvm::ArrayRef<Case> candidates) { return judge(candidates); },
        checker.jobs(),
        [&] {
          result.finished = !options.stop || !options.stop();
          return !result.finished || isOutOfPatience();
        });
    reductions(search);
    result.program = search.best();
  }

  bool adopt(const std::optional<Case> &candidate) {
    if (!candidate || !judge(*candidate))
      return false;
    result.program = *candidate;
    return true;
  }

  Case halved(Case program, Caution caution) {
    // Another signal in one half may be another fault.
    llvm::SaveAndRestore first(isFirstCandidate, false);
    llvm::SaveAndRestore whole(result.program, std::move(program));
    search([&](Search &search) { halveLargeIR(search, caution); });
    // That limit came from a far larger case.
    ownLimit.reset();
    return result.program;
  }

  /// False if the settings do not show the fault.
  bool shrink(bool lastChance) {
    if (result.program.language == Language::MIR) {
      if (!judge(result.program))
        return false;
      search(wanted.judgement.verdict == Verdict::WrongCode ? reduceRunningMIR : reduceMIR);
      return true;
    }
    std::optional<Case> tidy = tryTidying(result.program);
    bool reducedOutside = !tidy && !isHang() && adopt(runLlvmReduce(wanted, checker.settings()));
    if (reducedOutside)
      tidy = tryTidying(result.program);
    Caution caution =
        wanted.judgement.verdict == Verdict::WrongCode ? Caution::PlainSignatures : Caution::None;
    if (tidy)
      tidy = halved(*tidy, caution);
    if (adopt(tidy)) {
      search([&](Search &search) { reduceIR(search, caution); });
      if (std::exchange(settings.quickRuns, false))
        search([&](Search &search) { resumeReducingIR(search, caution); });
      return true;
    }
    if (!reducedOutside && ((tidy && !lastChance) || !judge(result.program)))
      return false;
    search(reduceLines);
    return true;
  }

  const Judged &wanted;
  Checker &checker;
  const ReduceOptions &options;
  CheckSettings settings;
  /// Seconds for any candidate, whatever its size, once a faulty one has been timed.
  std::optional<double> ownLimit;
  Reduced result;
  /// What the best case showed when it was kept.
  Judgement lastSeen;
  /// The first is the original or a half that showed its symptom, with at most other names.
  bool isFirstCandidate = true;
  unsigned otherSymptoms = 0;
  bool dependsOnHeap = false;
  Clock::time_point began = Clock::now();
  bool wasWellFormed =
      wanted.program.language == Language::MIR && isWellFormed(wanted.program, checker);
};

} // namespace

bool sameSymptom(const Judgement &a, const Judgement &b) {
  return a.verdict == b.verdict && a.signature == b.signature && a.minor == b.minor;
}

bool isWellFormed(Case mir, Checker &checker) {
  if (restoresUnsavedMask(mir.body))
    return false;
  for (const char *flag : {"start-before", "start-after", "stop-before", "stop-after", "passes"})
    mir.eraseFlag(flag);
  mir.setFlag("run-pass", "none");
  return checker.check(mir).verdict == Verdict::Ok;
}

CheckSettings narrowedTo(const Judgement &judgement, CheckSettings settings) {
  auto needs = [&](llvm::StringRef name) {
    return llvm::any_of(judgement.revealingFlags,
                        [&](llvm::StringRef flag) { return flagName(flag) == name; });
  };
  Oracles &on = settings.oracles;
  on.verifier &= judgement.verdict == Verdict::Verifier || needs("verify-machineinstrs");
  on.checkers &= judgement.verdict == Verdict::Checker;
  on.assembler &= judgement.verdict == Verdict::Assembler || needs("show-mc-encoding");
  on.execute &= judgement.verdict == Verdict::WrongCode || needs("filetype");
  settings.quickPtxas = on.assembler;
  settings.confirm = false;
  double share = judgement.verdict == Verdict::Hang ? hangCandidateLimit : candidateLimit;
  settings.timeout = std::min(settings.timeout, std::max(shortestLimit, settings.timeout * share));
  return settings;
}

Reduced reduce(const Judged &finding, Checker &checker, const ReduceOptions &options) {
  Reducer reducer(finding, checker, options);
  Reduced result = reducer.run();
  CheckSettings settings = narrowedTo(finding.judgement, checker.settings());
  if (!result.finished || !isSignal(result.judgement.signature) || !settings.llc.empty() ||
      !settings.plant.empty())
    return result;

  // A stray read may crash in our process only, and the test is for stock llc.
  settings.llc = toolBeside("", "llc");
  Checker stock(settings, checker.jobs());
  // With a broken heap, our process may not even crash twice in one place.
  if (!reducer.failed && stock.check(result.program).verdict == Verdict::Crash)
    return result;
  Judged outside{finding.program, stock.check(finding.program)};
  // The case may have begun with another verdict, and become a signal on the way down.
  result.sparesStockLlc = outside.judgement.verdict != finding.judgement.verdict;
  if (result.sparesStockLlc)
    return result;
  result = Reducer(outside, stock, options).run();
  result.judgement = finding.judgement;
  return result;
}

void settleHang(Reduced &reduced, Checker &checker, bool patient) {
  if (reduced.judgement.verdict != Verdict::Hang)
    return;
  CheckSettings settings = narrowedTo(reduced.judgement, checker.settings());
  settings.timeout = checker.settings().timeout * hangMargin;
  // An early step still has code beside what is slow, and the last shows which is which.
  Essence needs = essenceOf(reduced.trail.back());
  auto lasts = [&](size_t step) {
    Case &program = reduced.trail[step];
    if (std::optional<Case> bare =
            program.language == Language::IR ? withOnly(program, needs) : std::nullopt;
        bare && sameSymptom(checker.check(*bare, settings), reduced.judgement)) {
      program = std::move(*bare);
      return true;
    }
    return checker.check(program, settings).verdict == Verdict::Hang;
  };
  // An endless loop lasts to the end of the trail. Mere slowness lasts only part of the way.
  size_t good = 0, bad = reduced.trail.size();
  for (size_t step = bad - 1; step > good && (patient || good == 0); step = (good + bad) / 2)
    (lasts(step) ? good : bad) = step;
  reduced.program = reduced.trail[good];
}

Case withRevealingFlags(const Judged &finding) {
  Case program = finding.program;
  for (llvm::StringRef flag : finding.judgement.revealingFlags)
    program.setFlag(flagName(flag), flag.split('=').second);
  return program;
}

} // namespace lanefuzz
