#pragma once

#include "core/tracking/outline.h"

// A chamber's volume by the method of discs, from its outline in an apical view.
namespace ks {

inline constexpr int disc_count = 20;

// The chamber as a stack of equal discs along its long axis, which runs from between the outline's ends to
// its furthest point.
struct Discs {
  double length = 0;
  std::array<double, disc_count> diameters{};

  bool operator==(const Discs&) const = default;
};

// Nothing if the outline is closed, or encloses next to nothing.
std::optional<Discs> discs_of(const Outline& outline);
// The discs are ellipses with a diameter from each view, and the longer axis counts. A single plane gives its
// discs twice.
double volume_of(const Discs& one, const Discs& other);
// The same, for discs in mm.
inline double millilitres(const Discs& one, const Discs& other) {
  return volume_of(one, other) / 1000;
}

}  // namespace ks
