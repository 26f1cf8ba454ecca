#pragma once

#include "store/campaign.h"

namespace lanefuzz {

/// A case that waits for triage. All of this is in its file's name.
struct PendingCase {
  std::string fileName;
  /// The hash of its symptom.
  std::string symptom;
  uint64_t bytes = 0;
  /// How many processes have taken it and not given it back.
  unsigned tries = 0;
  /// Whether a process that may be alive has it now.
  bool claimed = false;
  /// That process, if it is on this machine.
  pid_t holder = 0;
};

/// A campaign's `pending` folder. A process claims a case by renaming it, which only one can do.
/// The claim lapses when that process is dead, or has not renewed it for ten minutes.
class PendingCases {
public:
  explicit PendingCases(Campaign campaign) : campaign(std::move(campaign)) {}

  static std::string hashOf(llvm::StringRef symptom);

  void add(llvm::StringRef symptom, const Case &program) const;
  /// By symptom, then smallest first.
  std::vector<PendingCase> list() const;
  /// Nothing if the file is gone. Throws Error if it holds no case.
  std::optional<Case> read(const PendingCase &pending) const;

  /// False if another process was first.
  bool claim(PendingCase &pending) const;
  /// Cheap enough to call after every compile.
  void renew(PendingCase &pending) const;
  /// Gives a claimed case back, with a smaller case for the next process to go on from.
  void release(PendingCase &pending, const Case &progress) const;
  std::optional<Case> progressOf(const PendingCase &pending) const;
  void remove(const PendingCase &pending) const;

private:
  bool rename(PendingCase &pending, unsigned tries, bool claimed) const;
  std::string progressPath(const PendingCase &pending) const;

  Campaign campaign;
};

} // namespace lanefuzz
