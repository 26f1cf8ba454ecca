#pragma once

#include "triage/cause.h"

namespace lanefuzz {

/// The causes found so far behind one generic symptom, and what has been learnt of how to tell
/// their cases from those of a new cause. No such test is proof, so each keeps a case for an audit.
class Suspects {
public:
  /// `form` describes a reduced case of the cause: its own, or a later one that looks different.
  void add(const Finding &cause, const Finding &form);

  /// The likeliest cause of those whose ingredients the case has, or null. It compiles nothing.
  const Finding *guess(const Case &program) const;

  /// Takes each cause's ingredients out of the case in turn, and gives the cause that takes the
  /// fault with it. If none does, the case is left without them all.
  const Finding *screen(Judged &finding, Checker &checker);

  /// A case that `screen` let through came down to this cause after all.
  void noteEscape(const Finding &cause);

  /// Keeps the case for an audit, in place of the last one that was put down to the cause.
  void doubt(const Finding &cause, Case program);

  struct Audit {
    const Finding *cause;
    /// The higher, the likelier that the case has a new cause, for the time spent so far.
    double promise;
  };
  std::optional<Audit> bestAudit() const;
  Case takeDoubt(const Finding &cause);

private:
  struct Suspect {
    const Finding *cause;
    std::vector<Finding> forms;
    unsigned tried = 0, explained = 0, escaped = 0, doubted = 0, audited = 0;
    std::optional<Case> doubtful;

    const Finding *formIn(const Essence &essence) const;
    /// Whether its ingredients cannot be taken out, so that screening says nothing.
    bool isSlippery() const { return escaped > 1 + explained / 2; }
  };

  Suspect &suspectFor(const Finding &cause);

  /// Those with narrow ingredients first, and then the likeliest.
  std::vector<Suspect> suspects;
};

} // namespace lanefuzz
