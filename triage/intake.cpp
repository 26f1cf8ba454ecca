#include "triage/intake.h"

#include "compiler/tools.h"
#include "core/error.h"
#include "store/pending.h"
#include "triage/cause.h"
#include "triage/investigator.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/raw_ostream.h>

#include <chrono>

namespace lanefuzz {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// How many cases of one symptom may wait on disk in a campaign.
constexpr size_t mostWaiting = 3;
/// How many more cases of a specific symptom are reduced for its list of variants.
constexpr unsigned variantsInCampaign = 1, variantsInPile = 12;
/// The share of a campaign's time that may go into cases that turn out to be nothing new.
constexpr double repeatShare = 0.08, variantShare = 0.02;
/// Time on top of that share, since early in a campaign most doubts are worth following.
constexpr Seconds repeatAllowance(4);
/// Bytes of IR; a larger case is not worth reducing for a variant.
constexpr size_t largestVariant = 8000;
/// A symptom that led nowhere this often no longer counts as unseen.
constexpr unsigned mostMisses = 3;
/// A case that this many processes died on is published as it is, and then left alone.
constexpr unsigned triesBeforeSkippingReduction = 3, mostTries = 5;
/// One explained case in this many is reduced anyway: a new cause may need the same operations.
constexpr unsigned doubtEvery = 16;

/// In multiples of the time limit.
constexpr double hangsWaitFor = 12;

struct Symptom {
  bool isHang = false;
  /// The findings that cases with it came down to.
  std::vector<const Finding *> causes;
  bool generic = false, minor = false;
  /// Hits that came before there was a finding to count them for.
  uint64_t earlyHits = 0;
  size_t waiting = 0;
  unsigned repeats = 0, misses = 0, explained = 0;
  Seconds wasted{};
  /// A case that probably has an old cause, kept in memory in case there is time for it.
  std::optional<Case> sample;

  bool isUnseen() const { return causes.empty() && misses < mostMisses; }
};

} // namespace

class Intake::State {
public:
  State(const Campaign &campaign, Checker &checker, const IntakeSettings &settings)
      : campaign(campaign), pending(campaign), checker(checker), exhaustive(settings.exhaustive),
        investigator(campaign, checker, settings) {
    refresh();
  }

  void offer(const Case &program, const Judgement &judgement) {
    if (Clock::now() - lastRefresh > Seconds(2)) {
      refresh();
      writeHits();
    }
    Symptom &symptom = symptoms[PendingCases::hashOf(keyOf(judgement))];
    symptom.generic = isGeneric(judgement);
    symptom.minor = judgement.minor;
    symptom.isHang = judgement.verdict == Verdict::Hang;
    const Finding *cause = likelyCause(symptom, program);
    if (exhaustive || (!cause && symptom.waiting < mostWaiting)) {
      pending.add(keyOf(judgement), program);
      ++symptom.waiting;
      return;
    }
    if (cause)
      count(*cause);
    else if (symptom.causes.empty() && !symptom.generic)
      ++symptom.earlyHits;
    bool wanted = symptom.generic ||
                  (!judgement.minor && symptom.repeats < variantsInCampaign &&
                   program.language == Language::IR && program.body.size() < largestVariant);
    if (wanted && (!symptom.sample || program.body.size() < symptom.sample->body.size()))
      symptom.sample = program;
  }

  bool hasUnseenSymptom() {
    return llvm::any_of(candidates(), [&](const PendingCase &each) {
      const Symptom &symptom = symptoms[each.symptom];
      return symptom.isUnseen() ||
             (symptom.generic && !symptom.causes.empty() && mayRepeat(symptom));
    });
  }

  bool triageOne(const std::function<bool()> &stop) {
    if (stop())
      return false;
    for (PendingCase &each : countSettled(candidates())) {
      Symptom &symptom = symptoms[each.symptom];
      if ((symptom.isUnseen() || exhaustive || mayRepeat(symptom)) && pending.claim(each)) {
        takePending(each, symptom, stop);
        return true;
      }
    }
    Symptom *thriftiest = nullptr;
    for (auto &[hash, symptom] : symptoms)
      if (symptom.sample && !symptom.causes.empty() && mayRepeat(symptom) &&
          (!thriftiest || symptom.wasted < thriftiest->wasted))
        thriftiest = &symptom;
    if (!thriftiest)
      return false;
    Case sample = *std::exchange(thriftiest->sample, std::nullopt);
    // Its hit was counted when it was offered.
    investigate(sample, sample, *thriftiest, stop);
    return true;
  }

  void flush() {
    countSettled(candidates());
    writeHits();
    campaign.fold();
  }

  void review() { investigator.review(); }

private:
  struct Outcome {
    const Finding *cause = nullptr;
    /// If it was stopped, the best case so far.
    std::optional<Case> unfinished;
  };

  static std::string keyOf(const Judgement &judgement) {
    return judgement.signature + (judgement.minor ? " (minor)" : "");
  }

  void count(const Finding &finding, uint64_t more = 1) {
    hits[finding.id] += more;
    hitsChanged = true;
  }

  void writeHits() {
    if (std::exchange(hitsChanged, false))
      campaign.writeHits(writer, hits);
  }

  void link(Symptom &symptom, const Finding &cause) {
    if (!llvm::is_contained(symptom.causes, &cause))
      symptom.causes.push_back(&cause);
    if (symptom.earlyHits)
      count(cause, std::exchange(symptom.earlyHits, 0));
  }

  std::vector<PendingCase> refresh() {
    lastRefresh = Clock::now();
    investigator.refresh();
    for (const auto &[id, finding] : investigator.findings()) {
      Judgement judgement{finding.verdict, finding.symptom, "", "", finding.minor};
      Symptom &symptom = symptoms[PendingCases::hashOf(keyOf(judgement))];
      symptom.generic = isGeneric(judgement);
      link(symptom, finding);
    }
    std::vector<PendingCase> cases = pending.list();
    for (auto &[hash, symptom] : symptoms)
      symptom.waiting = 0;
    for (const PendingCase &each : cases)
      ++symptoms[each.symptom].waiting;
    return cases;
  }

  const Finding *likelyCause(const Symptom &symptom, const Case &program) const {
    if (!symptom.generic || symptom.causes.empty())
      return symptom.causes.empty() ? nullptr : symptom.causes.front();
    Essence essence = essenceOf(program.body, program.language);
    auto found = llvm::find_if(symptom.causes, [&](const Finding *cause) {
      return !cause->plant.empty() || mayHave(essence, *cause);
    });
    return found == symptom.causes.end() ? nullptr : *found;
  }

  /// Whether one more case with the symptom is only a hit.
  bool isSettled(const Symptom &symptom) const {
    return !symptom.generic && !symptom.causes.empty() &&
           (!exhaustive || symptom.repeats >= variantsInPile);
  }

  bool mayRepeat(const Symptom &symptom) const {
    Seconds elapsed = Clock::now() - started;
    return wasted <=
           (symptom.generic ? repeatAllowance + repeatShare * elapsed : variantShare * elapsed);
  }

  /// The pending cases that this process may take, the most promising first.
  std::vector<PendingCase> candidates() {
    std::vector<PendingCase> cases = refresh();
    llvm::StringSet<> inHand;
    for (const PendingCase &each : cases)
      if (each.claimed && symptoms[each.symptom].causes.empty())
        inHand.insert(each.symptom);
    // A hang holds a job for several times the limit, which a young campaign cannot spare.
    bool hangsWait =
        !exhaustive && Clock::now() - started < Seconds(checker.settings().timeout * hangsWaitFor);
    llvm::erase_if(cases, [&](const PendingCase &each) {
      return each.claimed || each.tries >= mostTries ||
             (hangsWait && symptoms[each.symptom].isHang) || inHand.contains(each.symptom);
    });
    auto rank = [&](const PendingCase &each) {
      const Symptom &symptom = symptoms[each.symptom];
      // Time would make the order of a pile differ from run to run.
      return std::tuple(!symptom.isUnseen(), symptom.minor, exhaustive ? Seconds() : symptom.wasted,
                        each.bytes, llvm::StringRef(each.fileName));
    };
    llvm::sort(cases,
               [&](const PendingCase &a, const PendingCase &b) { return rank(a) < rank(b); });
    return cases;
  }

  /// Turns the cases that need no triage into hits, and gives back the rest.
  std::vector<PendingCase> countSettled(std::vector<PendingCase> cases) {
    llvm::erase_if(cases, [&](PendingCase each) {
      const Symptom &symptom = symptoms[each.symptom];
      if (isSettled(symptom) && pending.claim(each)) {
        count(*symptom.causes.front());
        pending.remove(each);
      }
      return isSettled(symptom);
    });
    return cases;
  }

  void takePending(PendingCase &taken, Symptom &symptom, const std::function<bool()> &stop) {
    Outcome outcome;
    if (std::optional<Case> original = readOrDrop(taken)) {
      auto renewing = [&] {
        pending.renew(taken);
        return stop();
      };
      outcome = investigate(*original, pending.progressOf(taken).value_or(*original), symptom,
                            renewing, taken.tries <= triesBeforeSkippingReduction);
    }
    if (outcome.unfinished)
      return pending.release(taken, *outcome.unfinished);
    if (outcome.cause)
      count(*outcome.cause);
    writeHits();
    pending.remove(taken);
  }

  /// A file that holds no case must not stop the campaign.
  std::optional<Case> readOrDrop(const PendingCase &taken) const {
    try {
      return pending.read(taken);
    } catch (const Error &) {
      return std::nullopt;
    }
  }

  Outcome investigate(const Case &original, const Case &start, Symptom &symptom,
                      const std::function<bool()> &stop, bool mayReduce = true) {
    Clock::time_point began = Clock::now();
    auto repeated = [&](const Finding *cause) {
      symptom.wasted += Clock::now() - began;
      wasted += Clock::now() - began;
      ++(cause ? symptom.repeats : symptom.misses);
      return Outcome{cause};
    };

    // A hang's first sighting and this make two tries. After that, a short limit tells enough.
    CheckSettings settings = checker.settings();
    settings.confirm = false;
    if (!symptom.causes.empty() && symptom.causes.front()->verdict == Verdict::Hang)
      settings = narrowedTo({Verdict::Hang}, settings);
    Judged judged{start, checker.check(start, settings)};
    if (!isFinding(judged.judgement.verdict))
      return repeated(nullptr);

    // A full check may see something that a campaign's quick one did not.
    Symptom &actual = symptoms[PendingCases::hashOf(keyOf(judged.judgement))];
    if (&actual != &symptom && isSettled(actual)) {
      ++symptom.misses;
      return repeated(actual.causes.front());
    }
    if (actual.generic && !exhaustive && mayReduce) {
      const Finding *cause = investigator.explain(judged, actual.causes);
      if (cause && ++actual.explained % doubtEvery != 0)
        return repeated(cause);
    }

    Reduced reduced{judged, true, 0, {judged.program}};
    if (mayReduce)
      reduced = reduce(judged, checker, {stop});
    if (!reduced.finished)
      return {nullptr, reduced.judgement.verdict == Verdict::Hang ? start : reduced.program};
    if (!exhaustive && !showsElsewhere(reduced))
      return repeated(nullptr);
    auto [cause, isNew] = investigator.file(original, std::move(reduced));
    if (cause->minor == judged.judgement.minor)
      link(actual, *cause);
    return isNew ? Outcome{cause} : repeated(cause);
  }

  /// Where LLVM corrupts memory, what happens depends on the process. Our worker may be hurt by an
  /// earlier case, and a signal may not come in stock llc, which is all that a maintainer has.
  bool showsElsewhere(const Judged &finding) const {
    CheckSettings settings = narrowedTo(finding.judgement, checker.settings());
    if (!settings.llc.empty() || finding.judgement.verdict == Verdict::Hang)
      return true;
    if (isSignal(finding.judgement.signature) && settings.plant.empty())
      settings.llc = toolBeside("", "llc");
    return Checker(settings).check(finding.program).verdict == finding.judgement.verdict;
  }

  Campaign campaign;
  PendingCases pending;
  Checker &checker;
  bool exhaustive;
  Investigator investigator;

  /// By hash.
  std::map<std::string, Symptom> symptoms;
  std::string writer = uniqueName();
  std::map<std::string, uint64_t> hits;
  bool hitsChanged = false;
  Clock::time_point started = Clock::now(), lastRefresh;
  Seconds wasted{};
};

Intake::Intake(const Campaign &campaign, Checker &checker, const IntakeSettings &settings)
    : state(std::make_unique<State>(campaign, checker, settings)) {}

Intake::~Intake() {
  try {
    flush();
  } catch (const Error &error) {
    llvm::errs() << "lanefuzz: hit counts were not saved: " << error.what() << "\n";
  }
}

void Intake::offer(const Case &program, const Judgement &judgement) {
  state->offer(program, judgement);
}

bool Intake::hasUnseenSymptom() { return state->hasUnseenSymptom(); }

bool Intake::triageOne(const std::function<bool()> &stop) { return state->triageOne(stop); }

void Intake::flush() { state->flush(); }

void Intake::review() { state->review(); }

} // namespace lanefuzz
