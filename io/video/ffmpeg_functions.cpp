#include "io/video/ffmpeg_functions.h"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

#include "core/base/error.h"

namespace ks::io {

platform::Library ffmpeg_library(FfmpegPart part) {
  constexpr std::array names{"avformat", "avcodec", "avutil", "swscale"};
  constexpr std::array versions{LIBAVFORMAT_VERSION_MAJOR, LIBAVCODEC_VERSION_MAJOR, LIBAVUTIL_VERSION_MAJOR,
                                LIBSWSCALE_VERSION_MAJOR};
  const auto index = static_cast<std::size_t>(part);
  try {
    return {names.at(index), versions.at(index)};
  } catch (const std::runtime_error& error) {
    throw Error(fmt::format("this needs FFmpeg's lib{} ({}); install it", names.at(index), error.what()));
  }
}

}  // namespace ks::io
