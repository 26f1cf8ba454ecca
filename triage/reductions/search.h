#pragma once

#include "core/case.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringSet.h>

#include <functional>

namespace lanefuzz {

/// A reduction walks the places that it could change, in a fixed order, and asks at each.
class Sites {
public:
  Sites(size_t begin, size_t end) : begin(begin), end(end) {}

  /// Whether to change the next place.
  bool take() {
    size_t index = asked++;
    return index >= begin && index < end;
  }
  size_t count() const { return asked; }
  bool tookAny() const { return begin < std::min(end, asked); }

private:
  size_t begin, end, asked = 0;
};

enum class Step {
  /// All sites at once, then halves, quarters and so on.
  Halving,
  /// One half of the sites or else the other, and no more.
  OneHalf,
  /// One site at a time, first to last, because the sites are alternatives.
  Single
};

/// Holds the best case so far, and tries changes to it. The result does not depend on `width`.
class Search {
public:
  /// Gives the index of the first candidate that still shows the fault.
  using Judge = std::function<std::optional<size_t>(llvm::ArrayRef<Case> candidates)>;
  /// Changes the sites that it is told to take. Nothing if that gives no sound case.
  using Change = llvm::function_ref<std::optional<Case>(const Case &, Sites &)>;

  /// `width` candidates are judged at a time. Once `stop` says so, nothing more is tried.
  Search(Case start, Judge judge, unsigned width = 1, std::function<bool()> stop = nullptr);

  const Case &best() const { return current; }

  /// Both say whether the best case changed.
  bool attempt(const Case &candidate);
  bool sweep(Change change, Step step);

private:
  using Range = std::pair<size_t, size_t>;
  /// The index of the first range whose change is kept.
  std::optional<size_t> keepFirst(Change change, llvm::ArrayRef<Range> ranges);

  Case current;
  Judge judge;
  unsigned width;
  std::function<bool()> stop;
  bool wasStopped = false;
  /// Some changes make a case plainer but longer. This bound makes every search end.
  static constexpr unsigned mostKeptWithoutShrinking = 100;
  size_t shortest = SIZE_MAX;
  unsigned keptSinceShortest = 0;
  /// Hashes of cases that failed or were once the best, so that no walk goes in circles.
  llvm::StringSet<> settled;
};

} // namespace lanefuzz
