#pragma once

#include "triage/intake.h"
#include "triage/known_causes.h"

namespace lanefuzz {

/// Takes one case with a finding's verdict to its cause: an old finding, or a new one on disk.
class Investigator {
public:
  Investigator(Campaign campaign, Checker &checker, IntakeSettings settings);

  /// By id, set aside or superseded or not. Entries stay where they are.
  const std::map<std::string, Finding> &findings() const { return byId; }
  /// Reads the findings that other processes have published.
  void refresh() { campaign.loadNewFindings(byId); }

  struct Filed {
    const Finding *finding;
    bool isNew;
  };
  /// Blames, groups and, if the cause is new, writes up and publishes.
  Filed file(const Case &original, Reduced reduced);

  /// Where LLVM corrupts memory, what happens depends on the process. Our worker may be hurt by an
  /// earlier case, and a signal may not come in stock llc, which is all that a maintainer has.
  bool showsElsewhere(const Reduced &finding) const;

  /// See `Intake::review`.
  void review();

private:
  void review(Finding &finding, const std::string &version);
  const Finding *findCause(const Finding &candidate);
  void takeInMilderFaces(const Finding &worse);
  const std::string &versionOf(const std::string &llc);

  Campaign campaign;
  Checker &checker;
  IntakeSettings settings;
  KnownCauses known;
  /// As `Finding::firstSeen`.
  int64_t started;
  std::map<std::string, Finding> byId;
  std::map<std::string, std::string> versions;
};

} // namespace lanefuzz
