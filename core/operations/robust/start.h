#pragma once

#include <span>
#include <vector>

#include "core/operations/robust/stages.h"

// The host's side of the robust tracker, which all variants share. Lists are in the order of all_points.
namespace ks::robust {

std::vector<Follower> followers_of(const Contours& contours);
std::vector<Neighbourhood> neighbourhoods_of(const Contours& contours);
std::vector<TrackedPoint> report(std::span<const Follower> followers);

}  // namespace ks::robust
