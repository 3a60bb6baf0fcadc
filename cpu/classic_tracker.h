#pragma once

#include <span>

#include "core/op/variant.h"
#include "core/operations/classic_tracking.h"

namespace ks::cpu {

// Scores every candidate of one point. This is all that the CPU variants do differently.
using ScoreCandidates = void (*)(const TrackParameters&, Pixels frame, const classic::Follower&,
                                 const classic::TemplateValue* values, double* scores);

std::unique_ptr<Tracker> make_classic_tracker(const Parameters& parameters, int threads,
                                              ScoreCandidates score);

}  // namespace ks::cpu
