#pragma once

#include <vector>

namespace lanefuzz {

/// Divides time between choices. Each gets a least share however badly it does, and the rest goes
/// by how often each has lately reached something new.
class TimeShares {
public:
  /// The shares must sum to at most 1. Choices are numbered in the order that they are added.
  void add(double leastShare) { choices.push_back({leastShare}); }

  /// The choice that is furthest behind its share.
  size_t neediest() const;

  void record(size_t choice, double seconds, bool wasNovel);

private:
  struct Choice {
    double leastShare;
    /// Both fade, so that they tell of the last minute or so.
    double seconds = 0, novelties = 0;
  };

  std::vector<Choice> choices;
};

} // namespace lanefuzz
