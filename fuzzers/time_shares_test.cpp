#include "fuzzers/time_shares.h"

#include <gtest/gtest.h>

namespace lanefuzz {
namespace {

/// The first choice's share of 400 seconds, where it takes `cost` times as long as the second.
double shareOfFirst(bool firstPays, bool secondPays, double cost = 1) {
  TimeShares shares;
  shares.add(0.2);
  shares.add(0.2);
  double spent[2] = {};
  while (spent[0] + spent[1] < 400) {
    size_t choice = shares.neediest();
    double seconds = choice == 0 ? 0.01 * cost : 0.01;
    shares.record(choice, seconds, choice == 0 ? firstPays : secondPays);
    spent[choice] += seconds;
  }
  return spent[0] / (spent[0] + spent[1]);
}

TEST(TimeShares, GoToWhatPaysOffButStarveNothing) {
  EXPECT_NEAR(shareOfFirst(true, false), 0.8, 0.02);
  EXPECT_NEAR(shareOfFirst(false, true), 0.2, 0.02);
}

TEST(TimeShares, CountTimeAndNotTries) { EXPECT_NEAR(shareOfFirst(false, false, 10), 0.5, 0.02); }

} // namespace
} // namespace lanefuzz
