#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "core/image/buffer.h"

namespace ks::io {

// Reads a camera on a thread of its own for as long as it exists, and keeps the last frames.
class Camera {
 public:
  static constexpr double kept_seconds = 5;
  static constexpr std::size_t kept_bytes = 400 << 20;

  struct Frame {
    Buffer picture{};
    std::int64_t number = 0;  // from 1
    double seconds = 0;       // since the first
  };
  struct Status {
    Frame newest{};  // with no picture until the first has come
    double frames_per_second = 0;
    std::string failure{};  // why no more will come
  };

  // `on_news` is called on the camera's thread after each frame and on a failure, and never once the
  // destructor has begun.
  Camera(const std::string& name, std::function<void()> on_news);
  Camera(const Camera&) = delete;
  Camera& operator=(const Camera&) = delete;
  ~Camera();

  const std::string& device() const { return device_; }
  Status status() const;
  // The oldest first.
  std::deque<Frame> last_frames() const;

 private:
  struct Shared;

  std::string device_;
  std::shared_ptr<Shared> shared_;
  std::jthread thread_;
};

}  // namespace ks::io
