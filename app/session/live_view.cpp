#include "app/session/live_view.h"

#include <fmt/core.h>

#include "io/file/output_plan.h"
#include "io/file/paths.h"
#include "io/results/result_writer.h"
#include "io/video/video_writer.h"

namespace ks::app {
namespace {

constexpr double silent_seconds = 10;  // after which a camera counts as gone

}  // namespace

struct LiveView::ShownFrame {
  Buffer get() {
    const std::scoped_lock lock(mutex);
    return picture;
  }
  void set(const Buffer& newest) {
    const std::scoped_lock lock(mutex);
    picture = newest;
  }

  std::mutex mutex;
  Buffer picture;
};

// A picture whose pixels are the shown frame's, whichever frame is asked for.
class LiveView::Source final : public FrameSource {
 public:
  explicit Source(std::shared_ptr<ShownFrame> shown) : shown_(std::move(shown)) {
    const Shape shape = shown_->get().shape();
    info_ = {
        .size = shape.size(), .channels = shape.channels, .format = "camera", .uncropped_size = shape.size()};
  }

  const SourceInfo& info() const override { return info_; }
  Buffer read(int /*frame*/, Colour /*colour*/, BufferPool& /*pool*/) override { return shown_->get(); }
  std::unique_ptr<FrameSource> clone() const override { return std::make_unique<Source>(shown_); }

 private:
  std::shared_ptr<ShownFrame> shown_;
  SourceInfo info_;
};

void LiveView::turn_on(const std::string& name) {
  turn_off();
  prompts_.dismiss_notice();
  camera_ = std::make_unique<io::Camera>(name, [&queue = queue_] { queue.post([] {}); });
  state_ = {.device = camera_->device(), .is_saving = is_saving_};
  shown_ = std::make_shared<ShownFrame>();
  newest_ = 0;
  since_newest_ = {};
}

void LiveView::turn_off() {
  camera_.reset();
  state_.reset();
  input_.end_live();
}

bool LiveView::update(bool ready) {
  if (!state_) return false;
  io::Camera::Status status = camera_->status();
  if (std::exchange(newest_, status.newest.number) != status.newest.number) since_newest_ = {};
  if (since_newest_.milliseconds() > 1000 * silent_seconds)
    status.failure =
        fmt::format("it has given no picture for {} s; is it unplugged, or in use?", silent_seconds);
  if (!status.failure.empty()) {
    prompts_.tell({fmt::format("Camera {}: {}", state_->device, status.failure)});
    turn_off();
    return true;
  }
  const bool is_first = state_->frame == 0;
  if (newest_ == state_->frame || (!ready && !is_first)) return false;
  shown_->set(status.newest.picture);
  if (is_first) input_.show_live(std::make_shared<Source>(shown_), state_->device);
  if (!is_first) state_->dropped += newest_ - state_->frame - 1;
  state_->frame = newest_;
  state_->frames_per_second = status.frames_per_second;
  return true;
}

void LiveView::capture(bool as_clip) {
  if (!state_ || state_->frame == 0 || state_->is_saving) return;
  if (folder_.empty())
    throw Error("there is no home folder to keep the camera's pictures in; use Export instead");
  const std::filesystem::path path =
      io::new_dated_path(folder_ / "captures", "camera", as_clip ? "avi" : "png");
  is_saving_ = state_->is_saving = true;
  saving_.start(
      [path, picture = shown_->get(), rate = std::round(state_->frames_per_second),
       frames = as_clip ? camera_->last_frames()
                        : std::deque<io::Camera::Frame>{}](const Job::Progress& progress) {
        io::OutputPlan plan({path});
        io::OutputFile& file = plan.open(path);
        if (frames.empty()) {
          io::write_picture(file, picture);
        } else {
          io::VideoWriter writer(file, rate, 1);
          for (const io::Camera::Frame& frame : frames) {
            throw_if_stopped(progress.stop);
            writer.write(frame.picture);
          }
          writer.finish();
        }
        plan.commit();
      },
      [this, path, camera = shown_](const std::string& failure) {
        is_saving_ = false;
        if (state_) state_->is_saving = false;
        if (!failure.empty()) return prompts_.tell({failure});
        if (!state_ || camera != shown_) return prompts_.confirm("Saved " + path.string());
        opener_.open({.source = path},
                     [this, path] { prompts_.confirm("The camera is off. Saved " + path.string()); });
      });
}

}  // namespace ks::app
