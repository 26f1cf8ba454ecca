#include "triage/investigator.h"

#include "compiler/tools.h"
#include "core/case_file.h"
#include "core/error.h"
#include "store/quoting.h"
#include "triage/baseline.h"
#include "triage/cause.h"
#include "triage/report.h"

#include <ctime>

namespace lanefuzz {
namespace {

std::string describeVariantOf(const Finding &cause, const Finding &variant, const Case &reduced) {
  return describeVariant(reduced) +
         (variant.symptom == cause.symptom ? "" : " (" + commentText(variant.symptom) + ")");
}

} // namespace

Investigator::Investigator(Campaign campaign, Checker &checker, IntakeSettings settings)
    : campaign(std::move(campaign)), checker(checker), settings(std::move(settings)),
      known(knownFolder(this->settings.known), checker), started(std::time(nullptr)) {
  refresh();
}

const std::string &Investigator::versionOf(const std::string &llc) {
  if (!versions.contains(llc))
    versions[llc] = llvmVersion(llc);
  return versions[llc];
}

const Finding *Investigator::findCause(const Finding &candidate) {
  refresh();
  const Finding *cause = nullptr;
  if (auto same = byId.find(candidate.id); same != byId.end())
    cause = &same->second;
  for (auto isRelated : {isRepeatOf, isAnotherFaceOf})
    for (const auto &[id, finding] : byId)
      if (!cause && isRelated(candidate, finding))
        cause = &finding;
  while (cause && !cause->supersededBy.empty())
    cause = &byId.at(cause->supersededBy);
  return cause;
}

void Investigator::takeInMilderFaces(const Finding &worse) {
  for (auto &[id, milder] : byId) {
    // What an earlier run listed stays where its user saw it.
    if (milder.firstSeen < started || milder.isSetAside() || !milder.supersededBy.empty() ||
        !outranks(worse, milder) || !isAnotherFaceOf(milder, worse) ||
        !campaign.supersede(milder, worse))
      continue;
    Case reduced = readCase(milder.caseFile("reduced"));
    campaign.addVariant(worse, describeVariantOf(worse, milder, reduced), reduced);
  }
}

Investigator::Filed Investigator::file(const Case &original, Reduced reduced) {
  Blame blamed = blame(reduced, checker);
  Finding finding = examineCause(reduced, blamed, checker);
  auto asVariantOf = [&](const Finding *earlier) {
    std::string description = describeVariantOf(*earlier, finding, withRevealingFlags(reduced));
    unlessMoved(*earlier, [&] {
      if (description != describeVariant(readCase(earlier->caseFile("reduced"))))
        campaign.addVariant(*earlier, description, withRevealingFlags(reduced));
    });
    return Filed{earlier, false};
  };
  if (const Finding *earlier = findCause(finding))
    return asVariantOf(earlier);

  settleHang(reduced, checker);
  finding.llvm = versionOf(checker.settings().llc);
  finding.known = known.find(finding);
  finding.firstSeen = std::time(nullptr);
  finding.hits = 1;
  std::vector<VersionRow> others;
  if (!settings.baseline.empty()) {
    others.push_back(
        {versionOf(settings.baseline), checkWith(settings.baseline, reduced, checker)});
    finding.baseline = compareWithBaseline(reduced.judgement, others.back().judgement);
  }
  for (const std::string &llc : settings.otherLlcs)
    if (llc != settings.baseline)
      others.push_back({versionOf(llc), checkWith(llc, reduced, checker)});
  std::map<std::string, std::string> files =
      writeUp(finding, original, reduced, blamed, others, checker);

  // Another process may have got there in the meantime.
  if (const Finding *earlier = findCause(finding))
    return asVariantOf(earlier);
  bool isNew = campaign.publish(finding, files);
  const Finding &published = byId[finding.id] = finding;
  if (isNew)
    takeInMilderFaces(published);
  return {&published, isNew};
}

bool Investigator::showsElsewhere(const Reduced &finding) const {
  CheckSettings narrow = narrowedTo(finding.judgement, checker.settings());
  if (!narrow.llc.empty() || finding.judgement.verdict == Verdict::Hang)
    return true;
  if (isSignal(finding.judgement.signature) && narrow.plant.empty())
    return !finding.sparesStockLlc;
  return Checker(narrow).check(finding.program).verdict == finding.judgement.verdict;
}

void Investigator::review() {
  const std::string &version = versionOf(checker.settings().llc);
  for (Finding &finding : campaign.findings())
    if (finding.plant.empty())
      unlessMoved(finding, [&] { review(finding, version); });
}

void Investigator::review(Finding &finding, const std::string &version) {
  Finding before = finding, current = finding;
  // A hang would cost its time limit, and has only clues that need no compile.
  bool isOutdated = finding.rules < currentRules && finding.verdict != Verdict::Hang;
  // A development build keeps its version from one commit to the next.
  bool mayHaveChanged =
      version != finding.llvm || !finding.fixedIn.empty() || !checker.settings().llc.empty();
  if (isOutdated || mayHaveChanged) {
    Judged old{readCase(finding.caseFile("reduced")), {finding.verdict}};
    Judgement now = checkWith(checker.settings().llc, old, checker);
    Baseline standing = compareWithBaseline(old.judgement, now);
    if (mayHaveChanged && standing != Baseline::Unjudged)
      finding.fixedIn = standing == Baseline::Shared ? "" : version;
    // Known cases are replayed with this llc, so the finding is compared as this llc shows it.
    if (standing == Baseline::Shared && (finding.isNew() || isOutdated)) {
      old.judgement = now;
      current = examineCause(old, blameAgain(old, finding.verdict, finding.pass, checker), checker);
    }
    current.llvm = version;
  }
  if (isOutdated) {
    finding.rules = currentRules;
    if (current.symptom == finding.symptom)
      std::tie(finding.operations, finding.traits, finding.clues, finding.brokenBy) =
          std::tie(current.operations, current.traits, current.clues, current.brokenBy);
  }
  if (finding.isNew() && finding.fixedIn.empty())
    finding.known = known.find(current);
  if (isOutdated || finding.known != before.known || finding.fixedIn != before.fixedIn) {
    campaign.update(finding);
    byId[finding.id] = finding;
  }
}

} // namespace lanefuzz
