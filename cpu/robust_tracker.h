#pragma once

#include "core/op/variant.h"
#include "core/operations/robust/stages.h"

namespace ks::cpu {

// The loops of patch.h. They are all that the CPU variants do differently.
struct PatchLoops {
  void (*sample)(Pixels frame, const robust::Pose&, robust::Patch&);
  float (*dot)(const robust::Patch&, const robust::Patch&);
  void (*score)(const robust::SearchInput&, robust::Patch& scores);
};

std::unique_ptr<Tracker> make_robust_tracker(int threads, const PatchLoops& loops);

}  // namespace ks::cpu
