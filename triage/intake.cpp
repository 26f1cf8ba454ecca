#include "triage/intake.h"

#include "core/error.h"
#include "triage/intake/backlog.h"

#include <llvm/Support/raw_ostream.h>

namespace lanefuzz {
namespace {

/// How many of a symptom's latest cases wait in memory to be screened.
constexpr size_t mostUnscreened = 8;
/// How many more cases of a specific symptom are reduced for its list of variants.
constexpr unsigned variantsInCampaign = 1;
/// Bytes of IR; a larger case is not worth reducing for a variant.
constexpr size_t largestVariant = 8000;
/// A case that this many processes died on is published as it is.
constexpr unsigned triesBeforeSkippingReduction = 3;
/// In multiples of the time limit.
constexpr double hangsWaitFor = 12;

} // namespace

class Intake::State {
public:
  State(const Campaign &campaign, Checker &checker, const IntakeSettings &settings)
      : campaign(campaign), pending(campaign), checker(checker), exhaustive(settings.exhaustive),
        investigator(campaign, checker, settings), ledger(campaign),
        backlog(campaign, ledger, investigator, turns, exhaustive) {
    backlog.refresh();
  }

  bool offer(const Case &program, const Judgement &judgement) {
    if (backlog.sinceRefresh() > Seconds(2)) {
      backlog.refresh();
      ledger.writeHits();
    }
    Symptom &symptom = ledger.symptomOf(judgement, program);
    const Finding *cause = symptom.guess(program, Clock::now() - started);
    if (exhaustive || !cause) {
      if (!backlog.keep(symptom, program, judgement) && !symptom.generic)
        ++symptom.earlyHits;
      return false;
    }
    ledger.count(*cause);
    if (symptom.generic) {
      if (symptom.unscreened.size() == mostUnscreened)
        symptom.unscreened.pop_front();
      symptom.unscreened.push_back({{program, judgement}, cause});
    } else if (!symptom.causes.empty() && !judgement.minor &&
               symptom.repeats < variantsInCampaign && program.language == Language::IR &&
               program.body.size() <
                   (symptom.sample ? symptom.sample->body.size() : largestVariant)) {
      symptom.sample = program;
    }
    return true;
  }

  bool hasUnseenSymptom() {
    auto isUrgent = [&](const PendingCase &each) {
      return isDue(each) && (finishing || !turns.isSlow(each.fileName));
    };
    return llvm::any_of(candidates(), isUrgent) || nextToScreen() || nextToAudit().first;
  }

  bool triageOne(const std::function<bool()> &stop) {
    if (stop())
      return false;
    // What may waste time is rationed, so it goes first: new symptoms could otherwise starve it.
    bool screened = false;
    for (; Symptom *symptom = nextToScreen(); screened = true)
      screenOne(*symptom);
    std::vector<PendingCase> cases = backlog.countSettled(candidates());
    auto takeFirst = [&](bool onlyGeneric) {
      for (PendingCase &each : cases) {
        Symptom &symptom = ledger.symptoms[each.symptom];
        if ((!onlyGeneric ||
             (symptom.generic && !symptom.ownAccount && !turns.isSlow(each.fileName))) &&
            isDue(each) && pending.claim(each)) {
          takePending(each, symptom, stop);
          return true;
        }
      }
      return false;
    };
    return (!exhaustive && takeFirst(true)) || auditOne(stop) || takeFirst(false) ||
           addOneVariant(stop) || screened;
  }

  void noteTimeOnOldCause(Seconds time) {
    timeOnOldCauses += time;
    budget.chargeAll(time);
  }

  double secondsOnOldCauses() const { return timeOnOldCauses.count(); }

  void flush() {
    backlog.countSettled(candidates());
    ledger.writeHits();
    campaign.fold();
  }

  void beginFinishing() { finishing = true; }

  void review() { investigator.review(); }

private:
  struct Outcome {
    const Finding *cause = nullptr;
    /// If it was stopped, the best case so far.
    std::optional<Case> unfinished;
    bool isNew = false;
  };

  std::vector<PendingCase> candidates() {
    // A hang holds a job for several times the limit, which a young campaign cannot spare.
    bool hangsWait =
        !exhaustive && Clock::now() - started < Seconds(checker.settings().timeout * hangsWaitFor);
    return backlog.candidates(hangsWait);
  }

  bool mayWaste(const Symptom &symptom, Work work) const {
    return budget.allows(symptom.accountFor(work), Clock::now() - started);
  }

  /// Books time that found nothing new: it led to an old cause, or, with none, nowhere.
  void charge(Symptom &symptom, Work work, Seconds time, const Finding *cause) {
    budget.charge(symptom.accountFor(work), time);
    if (work != Work::Screening)
      symptom.wasted += time;
    if (cause)
      timeOnOldCauses += time;
  }

  bool isDue(const PendingCase &each) {
    if (!finishing && turns.isResting(each.fileName))
      return false;
    const Symptom &symptom = ledger.symptoms[each.symptom];
    // A slow case may be what its family is out of time for, and only its end can pay that back.
    if (!exhaustive && !finishing && !turns.isSlow(each.fileName) && symptom.family &&
        symptom.family->guess(Clock::now() - started))
      return false;
    // Once fuzzing is over, a case that no cause accounts for takes no time from it.
    return exhaustive || symptom.isWorthAnotherTry(Clock::now() - started) ||
           (finishing && symptom.generic && !symptom.ownAccount) ||
           (!backlog.isSettled(symptom) && mayWaste(symptom, Work::Unexplained));
  }

  /// Symptoms take turns, so that a rare one is screened in full beside a frequent one.
  Symptom *nextToScreen() {
    Symptom *next = nullptr;
    for (auto &[hash, symptom] : ledger.symptoms)
      if (!symptom.unscreened.empty() && !Backlog::isFull(symptom) &&
          mayWaste(symptom, Work::Screening) && (!next || symptom.screened < next->screened))
        next = &symptom;
    return next;
  }

  void screenOne(Symptom &symptom) {
    Clock::time_point began = Clock::now();
    auto [finding, guess] = std::move(symptom.unscreened.back());
    symptom.unscreened.pop_back();
    ++symptom.screened;
    ledger.uncount(*guess);
    const Finding *cause = symptom.suspects.screen(finding, checker);
    if (cause) {
      ledger.count(*cause);
      symptom.suspects.doubt(*cause, std::move(finding.program));
    } else {
      backlog.keep(symptom, finding.program, finding.judgement);
    }
    charge(symptom, Work::Screening, Clock::now() - began, guess);
  }

  std::pair<Symptom *, Suspects::Audit> nextToAudit() {
    std::pair<Symptom *, Suspects::Audit> next{};
    for (auto &[hash, symptom] : ledger.symptoms)
      if (std::optional<Suspects::Audit> audit = symptom.suspects.bestAudit();
          audit && audit->promise > next.second.promise && mayWaste(symptom, Work::Audit))
        next = {&symptom, *audit};
    return next;
  }

  /// Says to stop when `stop` does, or the case's turn is over. A hang has a limit of its own.
  std::function<bool()> forOneTurn(const std::function<bool()> &stop, const Symptom &symptom,
                                   const std::string &name = "") const {
    if (exhaustive || symptom.ownAccount == Work::Hang)
      return stop;
    auto end = Clock::now() + turns.lengthFor(name, Clock::now() - started);
    return [&stop, end] { return stop() || Clock::now() > end; };
  }

  bool auditOne(const std::function<bool()> &stop) {
    auto [symptom, audit] = nextToAudit();
    if (!symptom)
      return false;
    Case program = symptom->suspects.takeDoubt(*audit.cause);
    Clock::time_point began = Clock::now();
    Outcome outcome =
        investigate(program, program, *symptom, Work::Audit, forOneTurn(stop, *symptom));
    if (outcome.unfinished) {
      charge(*symptom, Work::Audit, Clock::now() - began, audit.cause);
      symptom->suspects.doubt(*audit.cause, std::move(*outcome.unfinished));
    }
    return true;
  }

  bool addOneVariant(const std::function<bool()> &stop) {
    for (auto &[hash, symptom] : ledger.symptoms) {
      if (symptom.sample && mayWaste(symptom, Work::Variant)) {
        Case sample = *std::exchange(symptom.sample, std::nullopt);
        Clock::time_point began = Clock::now();
        if (investigate(sample, sample, symptom, Work::Variant, forOneTurn(stop, symptom))
                .unfinished)
          charge(symptom, Work::Variant, Clock::now() - began, symptom.causes.front());
        return true;
      }
    }
    return false;
  }

  void takePending(PendingCase &taken, Symptom &symptom, const std::function<bool()> &stop) {
    Clock::time_point began = Clock::now();
    Outcome outcome;
    if (std::optional<Case> original = backlog.readOrDrop(taken)) {
      std::function<bool()> renewing = [&] {
        pending.renew(taken);
        return stop();
      };
      outcome = investigate(*original, pending.progressOf(taken).value_or(*original), symptom,
                            Work::Unexplained, forOneTurn(renewing, symptom, taken.fileName),
                            taken.tries <= triesBeforeSkippingReduction);
    }
    Seconds turn = Clock::now() - began;
    if (Family *family = symptom.family) {
      family->wasted += outcome.isNew ? -turns.spentOn(taken.fileName) : turn;
      if (outcome.cause)
        family->usualCause = outcome.cause;
    }
    if (outcome.unfinished) {
      // It may be a repeat, so its account pays until that is known.
      budget.charge(symptom.accountFor(Work::Unexplained), turn);
      turns.interrupt(taken.fileName, turn);
      return pending.release(taken, *outcome.unfinished);
    }
    Seconds earlierTurns = turns.end(taken.fileName);
    if (outcome.isNew)
      budget.charge(symptom.accountFor(Work::Unexplained), -earlierTurns);
    else if (outcome.cause)
      timeOnOldCauses += earlierTurns;
    if (outcome.cause)
      ledger.count(*outcome.cause);
    ledger.writeHits();
    pending.remove(taken);
  }

  Outcome investigate(const Case &original, const Case &start, Symptom &symptom, Work work,
                      const std::function<bool()> &stop, bool mayReduce = true) {
    Clock::time_point began = Clock::now();
    auto repeated = [&](const Finding *cause) {
      charge(symptom, work, Clock::now() - began, cause);
      ++(cause ? symptom.repeats : symptom.misses);
      return Outcome{cause};
    };

    // A hang's first sighting and this make two tries. After that, a short limit tells enough.
    CheckSettings settings = checker.settings();
    settings.confirm = false;
    if (!symptom.causes.empty() && symptom.causes.front()->verdict == Verdict::Hang)
      settings = narrowedTo({Verdict::Hang}, settings);
    Judged judged{start, checker.check(start, settings)};
    // The progress of an earlier turn may have lost a fault that depends on the heap, or trip an
    // oracle that was off, with a fault that reduction made.
    if (start != original && (!isFinding(judged.judgement.verdict) ||
                              &ledger.symptomOf(judged.judgement, start) != &symptom))
      judged = {original, checker.check(original, settings)};
    if (!isFinding(judged.judgement.verdict))
      return repeated(nullptr);

    // A full check may see something that a campaign's quick one did not.
    Symptom &actual = ledger.symptomOf(judged.judgement, start);
    if (&actual != &symptom && backlog.isSettled(actual)) {
      ++symptom.misses;
      return repeated(actual.causes.front());
    }
    // Causes may have been found while the case waited.
    bool screens = actual.generic && work == Work::Unexplained && !exhaustive && mayReduce;
    if (const Finding *cause = screens ? actual.suspects.screen(judged, checker) : nullptr) {
      actual.suspects.doubt(*cause, std::move(judged.program));
      return repeated(cause);
    }

    Reduced reduced{judged, true, 0, {judged.program}};
    if (mayReduce)
      reduced = reduce(judged, checker, {stop});
    if (!reduced.finished)
      return {nullptr,
              reduced.judgement.verdict == Verdict::Hang ? judged.program : reduced.program};
    if (!exhaustive && !investigator.showsElsewhere(reduced))
      return repeated(nullptr);
    Finding form = describeCause(reduced);
    auto [cause, isNew] = investigator.file(original, std::move(reduced));
    if (form.minor == judged.judgement.minor)
      ledger.link(actual, *cause);
    if (isNew)
      return {cause, std::nullopt, true};
    if (actual.generic) {
      actual.suspects.add(*cause, form);
      if (screens)
        actual.suspects.noteEscape(*cause);
    } else if (form.symptom != cause->symptom) {
      campaign.noteCause(PendingCases::hashOf(Ledger::keyOf(judged.judgement, start)), *cause);
    }
    return repeated(cause);
  }

  Campaign campaign;
  PendingCases pending;
  Checker &checker;
  bool exhaustive;
  Investigator investigator;
  Ledger ledger;
  Turns turns;
  Backlog backlog;

  Clock::time_point started = Clock::now();
  WasteBudget budget;
  bool finishing = false;
  Seconds timeOnOldCauses{};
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

bool Intake::offer(const Case &program, const Judgement &judgement) {
  return state->offer(program, judgement);
}

bool Intake::hasUnseenSymptom() { return state->hasUnseenSymptom(); }

bool Intake::triageOne(const std::function<bool()> &stop) { return state->triageOne(stop); }

void Intake::noteTimeOnOldCause(double seconds) { state->noteTimeOnOldCause(Seconds(seconds)); }

double Intake::secondsOnOldCauses() const { return state->secondsOnOldCauses(); }

void Intake::beginFinishing() { state->beginFinishing(); }

void Intake::flush() { state->flush(); }

void Intake::review() { state->review(); }

} // namespace lanefuzz
