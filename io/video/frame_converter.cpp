#include "io/video/frame_converter.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <vector>

#include "core/base/error.h"
#include "core/image/pixel_formulas.h"

namespace ks::io {
namespace {

AVPixelFormat format_of(const AVFrame& frame) {
  return static_cast<AVPixelFormat>(frame.format);
}
const AVPixFmtDescriptor& layout_of(const AVFrame& frame) {
  return *av_pix_fmt_desc_get(format_of(frame));
}

bool is_yuv(const AVFrame& frame) {
  return layout_of(frame).nb_components >= 3 && (layout_of(frame).flags & AV_PIX_FMT_FLAG_RGB) == 0;
}

bool is_float(const AVFrame& frame) {
  return (layout_of(frame).flags & AV_PIX_FMT_FLAG_FLOAT) != 0;
}

// The same layout without the range that its name implies, which swscale would apply over ours.
AVPixelFormat without_range(AVPixelFormat format) {
  switch (format) {
    case AV_PIX_FMT_YUVJ411P:
      return AV_PIX_FMT_YUV411P;
    case AV_PIX_FMT_YUVJ420P:
      return AV_PIX_FMT_YUV420P;
    case AV_PIX_FMT_YUVJ422P:
      return AV_PIX_FMT_YUV422P;
    case AV_PIX_FMT_YUVJ440P:
      return AV_PIX_FMT_YUV440P;
    case AV_PIX_FMT_YUVJ444P:
      return AV_PIX_FMT_YUV444P;
    default:
      return format;
  }
}

// Untagged YUV is limited, and untagged grey is not.
bool has_limited_range(const AVFrame& frame) {
  if (!is_yuv(frame)) return layout_of(frame).nb_components <= 2 && frame.color_range == AVCOL_RANGE_MPEG;
  return frame.color_range != AVCOL_RANGE_JPEG && without_range(format_of(frame)) == format_of(frame);
}

std::span<const std::uint32_t> palette_of(const AVFrame& frame) {
  return {reinterpret_cast<const std::uint32_t*>(frame.data[1]), AVPALETTE_COUNT};
}

std::array<std::uint8_t, 3> rgb_of(std::uint32_t entry) {
  return {static_cast<std::uint8_t>(entry >> 16), static_cast<std::uint8_t>(entry >> 8),
          static_cast<std::uint8_t>(entry)};
}

// swscale's way from a palette to grey is off by one for some values.
void expand_palette(const AVFrame& frame, MutablePixels output) {
  for (int y = 0; y < output.height; ++y) {
    const std::uint8_t* indices = frame.data[0] + std::ptrdiff_t{y} * frame.linesize[0];
    for (int x = 0; x < output.width; ++x) {
      const auto rgb = rgb_of(palette_of(frame)[indices[x]]);
      if (output.channels == 1) {
        output(x, y) = grey_of(rgb[0], rgb[1], rgb[2]);
      } else {
        std::ranges::copy(rgb, &output(x, y));
      }
    }
  }
}

void copy_luma(const AVFrame& frame, MutablePixels output) {
  const AVComponentDescriptor& luma = layout_of(frame).comp[0];
  const bool limited = has_limited_range(frame);
  std::array<std::uint8_t, 256> stretched{};
  for (int level = 0; level < 256; ++level) {
    stretched[level] =
        static_cast<std::uint8_t>(limited ? (std::clamp(level - 16, 0, 219) * 255 + 109) / 219 : level);
  }
  const std::ptrdiff_t step = luma.step;
  for (int y = 0; y < output.height; ++y) {
    const std::uint8_t* from =
        frame.data[luma.plane] + std::ptrdiff_t{y} * frame.linesize[luma.plane] + luma.offset;
    std::uint8_t* to = output.row(y);
    if (!limited && step == 1) {
      std::copy_n(from, output.width, to);
    } else {
      for (int x = 0; x < output.width; ++x) to[x] = stretched[from[x * step]];
    }
  }
}

}  // namespace

int FrameConverter::channels_of(const AVFrame& frame) {
  if (format_of(frame) != AV_PIX_FMT_PAL8) return layout_of(frame).nb_components <= 2 ? 1 : 3;
  const auto is_grey = [](std::uint32_t entry) { return (entry & 0xFFFF) == (entry >> 8 & 0xFFFF); };
  return std::ranges::all_of(palette_of(frame), is_grey) ? 1 : 3;
}

int FrameConverter::bits_of(const AVFrame& frame) {
  return layout_of(frame).comp[0].depth;
}

bool FrameConverter::has_transparency(const AVFrame& frame) {
  const AVPixFmtDescriptor& layout = layout_of(frame);
  if ((layout.flags & AV_PIX_FMT_FLAG_ALPHA) == 0) return false;
  std::array<const std::uint8_t*, 4> planes{frame.data[0], frame.data[1], frame.data[2], frame.data[3]};
  std::vector<std::uint32_t> row(frame.width);
  std::optional<std::uint32_t> first;
  // An alpha that is the same everywhere hides no drawing, and many programs leave it at 0.
  for (int y = 0; y < frame.height; ++y) {
    av_read_image_line2(row.data(), planes.data(), &frame.linesize[0], &layout, 0, y,
                        layout.nb_components - 1, frame.width, 0, sizeof(row[0]));
    for (std::uint32_t alpha : row) {
      if (format_of(frame) == AV_PIX_FMT_PAL8) alpha = palette_of(frame)[alpha] >> 24;
      if (!first) first = alpha;
      if (alpha != *first) return true;
    }
  }
  return false;
}

bool FrameConverter::stores_grey(const AVFrame& frame) {
  return is_yuv(frame) || channels_of(frame) == 1;
}

bool FrameConverter::is_deep(const AVFrame& frame) {
  const int bits = bits_of(frame);
  return !is_yuv(frame) && (is_float(frame) ? bits == 32 : bits > 8 && bits <= 16);
}

Buffer FrameConverter::original(const AVFrame& frame) {
  Buffer output({frame.width, frame.height, channels_of(frame), ValueType::f32});
  const View<float> values = output.view<float>();
  std::array<const std::uint8_t*, 4> planes{frame.data[0], frame.data[1], frame.data[2], frame.data[3]};
  std::vector<std::uint32_t> row(frame.width);
  const bool floats = is_float(frame);
  for (int y = 0; y < values.height; ++y) {
    for (int channel = 0; channel < values.channels; ++channel) {
      av_read_image_line2(row.data(), planes.data(), &frame.linesize[0], &layout_of(frame), 0, y, channel,
                          frame.width, 0, sizeof(row[0]));
      for (int x = 0; x < values.width; ++x)
        values(x, y, channel) = floats ? std::bit_cast<float>(row[x]) : static_cast<float>(row[x]);
    }
  }
  return output;
}

Buffer FrameConverter::convert(const AVFrame& frame, int channels, BufferPool& pool) {
  Buffer output = pool.take({frame.width, frame.height, channels});
  if (format_of(frame) == AV_PIX_FMT_PAL8) {
    expand_palette(frame, output.mutable_pixels());
  } else if (channels == 1 && stores_grey(frame) && bits_of(frame) == 8 &&
             format_of(frame) != AV_PIX_FMT_UYYVYY411) {
    copy_luma(frame, output.mutable_pixels());
  } else {
    scale(frame, output);
  }
  return output;
}

void FrameConverter::FreeScaler::operator()(SwsContext* scaler) const {
  sws_freeContext(scaler);
}

void FrameConverter::scale(const AVFrame& frame, const Buffer& output) {
  const AVPixelFormat target = output.shape().channels == 1 ? AV_PIX_FMT_GRAY8 : AV_PIX_FMT_RGB24;
  // The default, quicker rounding turns a neutral grey into a slightly green one.
  constexpr int exact = SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_BITEXACT;
  scaler_.reset(sws_getCachedContext(scaler_.release(), frame.width, frame.height,
                                     without_range(format_of(frame)), frame.width, frame.height, target,
                                     exact, nullptr, nullptr, nullptr));
  if (!scaler_)
    throw Error(
        fmt::format("its pixel format ({}) cannot be read; convert it to H.264", layout_of(frame).name));
  if (is_yuv(frame)) {
    const int* matrix = sws_getCoefficients(frame.colorspace);
    constexpr int unchanged = 1 << 16;
    sws_setColorspaceDetails(scaler_.get(), matrix, has_limited_range(frame) ? 0 : 1, matrix, 1, 0, unchanged,
                             unchanged);
  }
  const std::array<std::uint8_t*, 4> planes{output.mutable_pixels().data};
  const std::array<int, 4> pitches{static_cast<int>(output.pitch())};
  const int rows = sws_scale(scaler_.get(), &frame.data[0], &frame.linesize[0], 0, frame.height,
                             planes.data(), pitches.data());
  if (rows < 0) throw Error("a frame cannot be converted (" + ffmpeg_reason(rows) + ")");
}

}  // namespace ks::io
