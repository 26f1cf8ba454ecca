#pragma once

#include "store/finding.h"
#include "triage/blame.h"

#include <map>

namespace lanefuzz {

/// What an llc makes of a reduced case.
struct VersionRow {
  std::string version;
  Judgement judgement;
};

/// The files of a finding's folder but `finding.json`, by name: the original and reduced cases, the
/// lit tests and `report.md`. `others` are for the report's table of versions.
std::map<std::string, std::string> writeUp(const Finding &finding, const Case &original,
                                           const Judged &reduced, const Blame &blamed,
                                           llvm::ArrayRef<VersionRow> others, Checker &checker);

} // namespace lanefuzz
