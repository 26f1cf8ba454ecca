#pragma once

#include <algorithm>

namespace lanefuzz {

/// Where an MFMA instruction keeps its matrices in a wave of 64 lanes. For each of `blocks`
/// independent products it computes D = A * B + C, with A of m by k and B of k by n.
///
/// This holds when the broadcast and swizzle controls (cbsz, abid, blgp) are 0.
struct MfmaLayout {
  static constexpr unsigned lanes = 64;

  /// An element of one lane's operand, counted in elements: as in the IR's vector, or from the low
  /// bits of the first register.
  struct Place {
    unsigned lane;
    unsigned item;
  };

  unsigned m, n, k;
  /// How many elements of D one lane holds.
  unsigned resultItems;
  /// Whether the elements are doubles.
  bool wide;

  constexpr unsigned blocks() const { return resultItems * lanes / (m * n); }
  /// How many elements of A, and of B, one lane holds.
  constexpr unsigned inputItems() const { return m * k * blocks() / lanes; }

  constexpr Place a(unsigned block, unsigned row, unsigned step) const {
    return {row + m * (block + blocks() * (step / inputItems())), step % inputItems()};
  }
  constexpr Place b(unsigned block, unsigned step, unsigned column) const {
    return a(block, column, step);
  }
  /// C is laid out like D.
  constexpr Place d(unsigned block, unsigned row, unsigned column) const {
    if (wide && m == 4)
      return {column + 4 * block + 16 * row, 0};
    unsigned height = wide ? 1 : 4;
    unsigned blocksAcross = std::max(1U, lanes * height / (m * n));
    unsigned groupsAcross = lanes / blocksAcross / n;
    unsigned groupsDown = m / (height * groupsAcross);
    unsigned group = row / height;
    return {column + n * (group % groupsAcross + groupsAcross * (block % blocksAcross)),
            row % height + height * (group / groupsAcross + groupsDown * (block / blocksAcross))};
  }
};

} // namespace lanefuzz
