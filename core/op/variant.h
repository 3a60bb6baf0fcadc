#pragma once

#include <any>
#include <memory>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

#include "core/image/buffer_pool.h"
#include "core/op/operation.h"
#include "core/tracking/tracks.h"

namespace ks {

// One run of a kernel. Every buffer is in the memory of the variant's processor.
struct Run {
  const Parameters& parameters;
  const Buffer& input;
  std::span<const Buffer> outputs;  // as Operation::outputs describes them
  BufferPool& scratch;
  std::any& kept;  // the kernel's own, from its last run
  int threads;
  std::stop_token stop;  // a slow kernel may give up when this asks, and leave its outputs unfinished
  Size cuda_block{};     // for a variant with a plan; 0x0 for its default

  // State that is too costly to make for every run.
  template <class State>
  State& state() const {
    if (!kept.has_value()) kept.emplace<State>();
    return std::any_cast<State&>(kept);
  }
};

// On the GPU a kernel, like a tracker's step, only queues its work.
using Kernel = void (*)(const Run&);

// Follows points through grey frames, which are in the memory of the variant's processor.
class Tracker {
 public:
  virtual ~Tracker() = default;

  // Takes this frame as the key frame. It may be called again, to restart from another.
  virtual void start(const Buffer& frame, const Contours& contours) = 0;
  virtual void step(const Buffer& frame) = 0;
  // Where the points are in the last frame given, in the order of all_points.
  virtual std::vector<TrackedPoint> points() = 0;
};

using TrackerFactory = std::unique_ptr<Tracker> (*)(const Parameters&, int threads);

inline bool runs_on_gpu(std::string_view variant_name) {
  return variant_name.starts_with("cuda");
}

struct Launch;
// The launches that a textbook CUDA variant makes with that block, worked out with no GPU.
// Throws Error if the block does not suit.
using Planner = std::vector<Launch> (*)(const Parameters&, const Shape& input, Size block);

// One way to compute one operation. A list of variants is in rising order of speed.
struct Variant {
  std::string_view operation;
  std::string_view name;
  Kernel kernel = nullptr;
  TrackerFactory make_tracker = nullptr;
  bool (*only_if)(const Parameters&) = nullptr;  // null if it computes the operation with any parameters
  Planner plan = nullptr;

  bool takes_block() const { return plan != nullptr; }
  bool supports(const Parameters& parameters) const { return only_if == nullptr || only_if(parameters); }
  Memory memory() const { return runs_on_gpu(name) ? Memory::device : Memory::host; }
};

// The variant with which all others must agree.
inline constexpr std::string_view oracle_variant = "cpu-serial";

}  // namespace ks
