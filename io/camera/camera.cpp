#include "io/camera/camera.h"

#include <condition_variable>
#include <mutex>

#include "core/base/error.h"
#include "core/base/timing.h"
#include "io/camera/camera_input.h"

namespace ks::io {

struct Camera::Shared {
  std::mutex mutex;
  std::condition_variable_any changed;
  std::function<void()> on_news;
  std::deque<Frame> frames;
  std::string failure;
  bool has_ended = false;

  void add(Frame frame) {
    if (!frames.empty() && frames.back().picture.shape() != frame.picture.shape())
      throw Error("its pictures have changed their size; turn it on again");
    const std::size_t most = std::max<std::size_t>(kept_bytes / frame.picture.shape().bytes(), 2);
    while (frames.size() >= most ||
           (frames.size() > 1 && frames.front().seconds < frame.seconds - kept_seconds))
      frames.pop_front();
    frames.push_back(std::move(frame));
    if (on_news) on_news();
  }

  void read(const std::string& device, const std::stop_token& stop) {
    CameraInput input(device, stop);
    CameraInput::Frame frame = input.next();
    const Stopwatch clock;
    const double start = frame.seconds;
    for (std::int64_t number = 1;; ++number, frame = input.next()) {
      std::unique_lock lock(mutex);
      // A device keeps its own time. Anything else would run as fast as it is read.
      const double early = input.is_device() ? 0 : frame.seconds - start - clock.milliseconds() / 1000;
      changed.wait_for(lock, stop, std::chrono::duration<double>(std::clamp(early, 0.0, 1.0)),
                       [] { return false; });
      add({frame.picture, number, clock.milliseconds() / 1000});
    }
  }
};

Camera::Camera(const std::string& name, std::function<void()> on_news)
    : device_(camera_device(name)), shared_(std::make_shared<Shared>()) {
  shared_->on_news = std::move(on_news);
  thread_ = std::jthread([shared = shared_, device = device_](const std::stop_token& stop) {
    try {
      shared->read(device, stop);
    } catch (const std::exception& error) {
      const std::scoped_lock lock(shared->mutex);
      shared->failure = message_of(error);
      shared->has_ended = true;
      shared->changed.notify_all();
      if (shared->on_news) shared->on_news();
    }
  });
}

// Nothing interrupts the wait for a pipe that nobody writes to, so that thread is left to end by itself.
Camera::~Camera() {
  thread_.request_stop();
  std::unique_lock lock(shared_->mutex);
  shared_->on_news = nullptr;
  shared_->frames.clear();
  if (!shared_->changed.wait_for(lock, std::chrono::milliseconds(500), [this] { return shared_->has_ended; }))
    thread_.detach();
}

Camera::Status Camera::status() const {
  const std::scoped_lock lock(shared_->mutex);
  const std::deque<Frame>& frames = shared_->frames;
  if (frames.empty()) return {.failure = shared_->failure};
  const double span = frames.back().seconds - frames.front().seconds;
  return {frames.back(), span > 0 ? static_cast<double>(frames.size() - 1) / span : 0, shared_->failure};
}

std::deque<Camera::Frame> Camera::last_frames() const {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->frames;
}

}  // namespace ks::io
