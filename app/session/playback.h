#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include "ui/model/scene.h"

namespace ks::app {

// Moves through a clip at its own rate. It skips no frame, so a slow variant slows it down.
class Playback {
 public:
  using Clock = std::chrono::steady_clock;

  static std::optional<int> next_frame(const ui::Controls& controls, int frames) {
    if (controls.frame + 1 < frames) return controls.frame + 1;
    return controls.loop && frames > 1 ? std::optional(0) : std::nullopt;
  }

  // Moves to the next frame if it is due. `ready` says whether the current frame is on screen and the next
  // may be asked for. Returns whether it changed the controls.
  bool advance(ui::Controls& controls, const SourceInfo& info, bool ready, Clock::time_point now) {
    constexpr double usual_rate = 25;
    const auto period = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(
        1 / (info.frames_per_second > 0 ? info.frames_per_second : usual_rate)));
    waiting_ = controls.playing && ready;
    if (!controls.playing) due_.reset();
    if (!waiting_) return false;
    if (!due_) due_ = now + period;
    if (now < *due_) return false;

    due_ = std::max(*due_ + period, now);
    const std::optional<int> next = next_frame(controls, info.frames);
    controls.playing = next.has_value();
    controls.frame = next.value_or(controls.frame);
    waiting_ = false;
    return true;
  }

  // The time until the next frame is due. Nothing if playback is waiting for a result or for the user.
  std::optional<double> seconds_until_due(Clock::time_point now) const {
    if (!waiting_ || !due_) return std::nullopt;
    return std::chrono::duration<double>(*due_ - now).count();
  }

 private:
  std::optional<Clock::time_point> due_;
  bool waiting_ = false;
};

}  // namespace ks::app
