#pragma once

#include <optional>
#include <stop_token>

#include "io/video/decoder.h"
#include "io/video/frame_converter.h"

namespace ks::io {

// The device that a name stands for. An empty name is the first camera, and a number another.
std::string camera_device(const std::string& name);

// An open camera. In place of a device it takes a pipe that carries video, or "lavfi:" and a graph of
// FFmpeg's. Errors say what to do, and do not name it.
class CameraInput {
 public:
  struct Frame {
    Buffer picture;
    double seconds = 0;  // by the source's own clock
  };

  // Loads libavdevice, which brings some sixty libraries with it. Throws Cancelled once `stop` asks.
  CameraInput(const std::string& device, std::stop_token stop);
  CameraInput(const CameraInput&) = delete;
  CameraInput& operator=(const CameraInput&) = delete;

  // Waits for the next frame. Throws Error once the camera gives no more.
  Frame next();
  bool is_device() const { return is_device_; }

 private:
  PacketPtr next_packet();

  std::stop_token stop_;
  bool is_device_ = false;
  std::unique_ptr<AVFormatContext, ReleaseIndirectly<avformat_close_input>> context_;
  int stream_ = 0;
  std::optional<Decoder> decoder_;
  FrameConverter converter_;
  BufferPool pool_;
};

}  // namespace ks::io
