#include "platform/camera.h"

namespace ks::platform {

const char* camera_format() {
  return "v4l2";
}

std::string camera_device(int number) {
  return "/dev/video" + std::to_string(number);
}

}  // namespace ks::platform
