#pragma once

#include "store/campaign.h"
#include "triage/intake/symptom.h"

#include <llvm/ADT/StringSet.h>

namespace lanefuzz {

/// One process's record of which causes each symptom has, and of the hits on each cause.
class Ledger {
public:
  explicit Ledger(Campaign campaign) : campaign(std::move(campaign)) {}

  /// What pending cases are filed under.
  static std::string keyOf(const Judgement &judgement, const Case &program);

  Symptom &symptomOf(const Judgement &judgement, const Case &program);

  /// Notes that a case with the symptom came down to the cause.
  void link(Symptom &symptom, const Finding &cause);
  /// Links each finding that is new here to its own symptom. The findings must stay where they are.
  void linkNew(const std::map<std::string, Finding> &findings);

  void count(const Finding &finding, uint64_t more = 1);
  /// Takes back a hit that was counted on a guess.
  void uncount(const Finding &finding);
  void writeHits();

  /// By the hash of their key.
  std::map<std::string, Symptom> symptoms;

private:
  Symptom &symptomOf(const Judgement &judgement, Backend backend, Language language);

  Campaign campaign;
  llvm::StringSet<> linked;
  std::map<std::string, Family> families;
  std::string writer = uniqueName();
  std::map<std::string, uint64_t> hits;
  bool hitsChanged = false;
};

} // namespace lanefuzz
