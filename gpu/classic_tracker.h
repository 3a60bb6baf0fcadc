#pragma once

#include "core/op/variant.h"
#include "core/operations/classic_tracking.h"
#include "gpu/runtime/runtime.h"

namespace ks::gpu {

// The state of the classic tracker in device memory, as kernels take it.
struct ClassicState {
  TrackParameters track;
  int count = 0;
  classic::Follower* followers = nullptr;
  classic::TemplateValue* templates = nullptr;

  KS_HOST_DEVICE classic::TemplateValue* template_of(std::ptrdiff_t point) const {
    return templates + point * classic::template_area(track);
  }
};

// What the CUDA variants of the classic tracker share: copying the points to the device and back.
class ClassicTracker : public Tracker {
 public:
  explicit ClassicTracker(const Parameters& parameters) : state_{.track = parameters.as<TrackParameters>()} {}

  void start(const Buffer& frame, const Contours& contours) final;
  void step(const Buffer& frame) final;
  std::vector<TrackedPoint> points() final;

 private:
  // Takes the templates from the frame, and whatever else the steps need from the pool.
  virtual void queue_start(const ClassicState& state, Pixels frame, BufferPool& pool) = 0;
  virtual void queue_step(const ClassicState& state, Pixels frame, bool update_templates) = 0;

  BufferPool pool_ = device_pool();
  Buffer followers_;
  Buffer templates_;
  ClassicState state_;
  int steps_ = 0;
};

}  // namespace ks::gpu
