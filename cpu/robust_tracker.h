#pragma once

#include "core/op/variant.h"
#include "core/operations/robust/stages.h"

namespace ks::cpu {

// A team of one thread. `Loops` has the three loops of patch.h, which are all that the CPU variants do
// differently.
template <class Loops>
struct Alone : Loops {
  template <class Work>
  void each(int count, const Work& work) const {
    robust::OneByOne::each(count, work);
  }

  template <class Work>
  void grid(int width, int height, const Work& work) const {
    robust::OneByOne::grid(width, height, work);
  }

  template <class Pair>
  void dots(int count, const Pair& pair, float* sums) const {
    for (int i = 0; i < count; ++i) sums[i] = Loops::dot(*pair(i).first, *pair(i).second);
  }
};

enum class RobustStage : std::uint8_t { begin, measure_step, measure_drift, settle };
using RunStage = void (*)(RobustStage, robust::Scratch&, const robust::State&, const robust::Frames&,
                          robust::Task);

template <class Loops>
void run_stage(RobustStage stage, robust::Scratch& work, const robust::State& state,
               const robust::Frames& frames, robust::Task task) {
  const Alone<Loops> team;
  switch (stage) {
    case RobustStage::begin:
      return robust::begin(team, work, state, frames, task);
    case RobustStage::measure_step:
      return robust::measure_step(team, work, state, frames, task);
    case RobustStage::measure_drift:
      return robust::measure_drift(team, work, state, frames, task);
    case RobustStage::settle:
      return robust::settle(team, work, state, frames, task);
  }
}

std::unique_ptr<Tracker> make_robust_tracker(const Parameters& parameters, int threads, RunStage run_stage);

}  // namespace ks::cpu
