#include "triage/reductions/search.h"

#include "core/files.h"

namespace lanefuzz {

Search::Search(Case start, Judge judge, unsigned width, std::function<bool()> stop)
    : current(std::move(start)), judge(std::move(judge)), width(std::max(width, 1U)),
      stop(std::move(stop)) {
  settled.insert(contentHash(current.text()));
}

std::optional<size_t> Search::keepFirst(Change change, llvm::ArrayRef<Range> ranges) {
  for (size_t next = 0; next < ranges.size();) {
    std::vector<Case> batch;
    std::vector<std::pair<size_t, std::string>> origins;
    for (; next < ranges.size() && batch.size() < width; ++next) {
      wasStopped = wasStopped || (stop && stop());
      if (wasStopped)
        return std::nullopt;
      Sites sites(ranges[next].first, ranges[next].second);
      std::optional<Case> candidate = change(current, sites);
      if (!candidate)
        continue;
      if (keptSinceShortest >= mostKeptWithoutShrinking && candidate->body.size() >= shortest)
        continue;
      std::string hash = contentHash(candidate->text());
      if (settled.contains(hash) || llvm::is_contained(batch, *candidate))
        continue;
      batch.push_back(std::move(*candidate));
      origins.emplace_back(next, hash);
    }
    std::optional<size_t> kept = batch.empty() ? std::nullopt : judge(batch);
    // Those after the one kept were only a guess, and must leave no trace.
    for (size_t i = 0; i < (kept ? *kept + 1 : batch.size()); ++i)
      settled.insert(origins[i].second);
    if (kept) {
      current = std::move(batch[*kept]);
      keptSinceShortest = current.body.size() < shortest ? 0 : keptSinceShortest + 1;
      shortest = std::min(shortest, current.body.size());
      return origins[*kept].first;
    }
  }
  return std::nullopt;
}

bool Search::attempt(const Case &candidate) {
  auto give = [&](const Case &, Sites &) { return std::optional(candidate); };
  return keepFirst(give, Range(0, 0)).has_value();
}

bool Search::sweep(Change change, Step step) {
  auto countSites = [&]() -> size_t {
    Sites none(0, 0);
    if (!wasStopped)
      change(current, none);
    return none.count();
  };
  bool changed = false;
  size_t count = countSites();

  if (step == Step::OneHalf)
    return count > 1 && keepFirst(change, {{count / 2, count}, {0, count / 2}});

  if (step == Step::Single) {
    for (size_t from = 0;; changed = true, count = countSites()) {
      std::vector<Range> ranges;
      for (size_t site = from; site < count; ++site)
        ranges.emplace_back(site, site + 1);
      std::optional<size_t> kept = keepFirst(change, ranges);
      if (!kept)
        return changed;
      from += *kept;
    }
  }

  // From the last site to the first, so that a change leaves the numbers of those to come alone.
  for (size_t size = count; size > 0;) {
    for (size_t limit = count;; changed = true) {
      std::vector<Range> ranges;
      for (size_t end = std::min(limit, count); end > 0; end = ranges.back().first)
        ranges.emplace_back(end - std::min(end, size), end);
      std::optional<size_t> kept = keepFirst(change, ranges);
      if (!kept)
        break;
      limit = ranges[*kept].first;
      count = countSites();
    }
    size_t span = std::min(size, count);
    size = size == 1 ? 0 : span <= 4 ? std::min<size_t>(span, 1) : (span + 1) / 2;
  }
  return changed;
}

} // namespace lanefuzz
