#pragma once

#include <any>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/image/buffer_pool.h"
#include "core/op/parameters.h"
#include "core/op/schedule.h"
#include "core/tracking/tracks.h"

namespace ks {

// One run of a kernel. Every buffer is in the memory of the variant's processor.
struct Run {
  const Parameters& parameters;
  const Buffer& input;
  std::span<const Buffer> outputs;  // as Operation::outputs describes them
  BufferPool& scratch;
  std::any& kept;  // the kernel's own state, kept from its last run
  int threads;
  std::stop_token stop;  // a slow kernel may give up when this asks, and leave its outputs unfinished
  Size cuda_block{};     // for a variant with a plan; 0x0 for its default
  // A slow kernel may call this while its first output is partly filled, with the share that is done.
  // Optional.
  std::function<void(double)> on_progress{};
  // For a kernel that knows its own time better than a clock around it does.
  std::optional<double>* milliseconds = nullptr;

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

  // Takes this frame as the key frame. Calling it again restarts from another frame.
  virtual void start(const Buffer& frame, const Contours& contours) = 0;
  virtual void step(const Buffer& frame) = 0;
  // Where the points are in the last frame given, in the order of all_points.
  virtual std::vector<TrackedPoint> points() = 0;
};

using TrackerFactory = std::unique_ptr<Tracker> (*)(const Parameters&, int threads);

// The launches that a textbook CUDA variant makes with that block, worked out with no GPU.
// Throws Error if the block does not suit.
using Planner = std::vector<Launch> (*)(const Parameters&, const Shape& input, Size block);

// What runs a variant.
struct Backend {
  Memory memory = Memory::host;  // where the kernels get their buffers
  bool on_gpu = false;           // may be true with host buffers, if another process uses the GPU
  // Why the backend cannot run on this machine; empty if it can. The call may wait for a driver to start.
  // Optional.
  std::function<std::string()> unavailable_reason{};
};

struct SourceFile {
  std::string path;
  std::string_view text;  // lives as long as the variant
};

// What a student is told about a variant.
struct VariantNotes {
  std::string summary{};              // two sentences on what the variant does differently
  std::vector<SourceFile> sources{};  // the kernel's own file first
};

// One way to compute one operation. It has a kernel or a tracker, and the other functions are optional.
struct Variant {
  std::string name;
  Backend backend{};
  std::function<void(const Run&)> kernel{};
  std::function<std::unique_ptr<Tracker>(const Parameters&, int threads)> make_tracker{};
  std::function<bool(const Parameters&)> only_if{};  // for a variant that lacks some of the operation's modes
  std::function<std::vector<Launch>(const Parameters&, const Shape& input, Size block)> plan{};
  std::function<VariantNotes(const Parameters&)> notes{};
  bool only_if_asked = false;  // it is never chosen for the user, nor by a saved file

  bool takes_block() const { return plan != nullptr; }
  bool supports(const Parameters& parameters) const { return !only_if || only_if(parameters); }
  Memory memory() const { return backend.memory; }
  std::string unavailable_reason() const {
    return backend.unavailable_reason ? backend.unavailable_reason() : "";
  }
};

}  // namespace ks
