#include "platform/camera.h"

namespace ks::platform {

const char* camera_format() {
  return "v4l2";
}

std::string camera_device(int number) {
  return "/dev/video" + std::to_string(number);
}

std::optional<std::string> camera_address(const std::string& device) {
  return device;
}

}  // namespace ks::platform
