#pragma once

#include "store/finding.h"
#include "triage/reduce.h"

namespace lanefuzz {

/// What another llc says of a finding's case, with no plant.
Judgement checkWith(const std::string &llc, const Judged &finding, Checker &checker);

/// Whether a finding is a regression, given what the baseline says of its case.
Baseline compareWithBaseline(const Judgement &finding, const Judgement &baseline);

} // namespace lanefuzz
