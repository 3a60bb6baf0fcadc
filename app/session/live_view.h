#pragma once

#include "app/session/file_opener.h"
#include "core/base/timing.h"
#include "io/camera/camera.h"

namespace ks::app {

// Shows a camera in place of the open input, which stays as it is and comes back afterwards.
class LiveView {
 public:
  // Frozen pictures and clips are saved in `folder`.
  LiveView(UiQueue& queue, Prompts& prompts, OpenInput& input, FileOpener& opener,
           std::filesystem::path folder)
      : queue_(queue),
        prompts_(prompts),
        input_(input),
        opener_(opener),
        folder_(std::move(folder)),
        saving_(queue) {}

  // Empty while the camera is off.
  const std::optional<ui::CameraState>& state() const { return state_; }

  bool is_saving() const { return is_saving_; }

  void turn_on(const std::string& name);
  void turn_off();
  // Saves the shown frame as a picture, or the last seconds as a clip, and opens that if the camera is still
  // on.
  void capture(bool as_clip);
  // Notices a failure, and if `ready` moves on to the newest frame. Returns whether the state has changed.
  bool update(bool ready);

 private:
  struct ShownFrame;
  class Source;

  UiQueue& queue_;
  Prompts& prompts_;
  OpenInput& input_;
  FileOpener& opener_;
  std::filesystem::path folder_;
  std::optional<ui::CameraState> state_;
  std::shared_ptr<ShownFrame> shown_;
  bool is_saving_ = false;  // which outlasts the camera
  std::int64_t newest_ = 0;
  Stopwatch since_newest_;
  std::unique_ptr<io::Camera> camera_;
  Job saving_;
};

}  // namespace ks::app
