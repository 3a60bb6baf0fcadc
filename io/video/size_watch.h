#pragma once

#include <optional>

#include "core/image/shape.h"
#include "io/video/ffmpeg.h"

namespace ks::io {

// Notices, at little cost, whether the pictures of a stream may change their size. It knows the codecs that
// are indexed without decoding and can do so.
class SizeWatch {
 public:
  explicit SizeWatch(const AVCodecParameters& codec);

  void look_at(const AVPacket& packet);
  bool saw_a_change() const { return changed_; }

 private:
  Size size_in(const AVPacket& packet);

  std::unique_ptr<AVCodecContext, ReleaseIndirectly<avcodec_free_context>> context_;
  std::unique_ptr<AVCodecParserContext, void (*)(AVCodecParserContext*)> parser_{nullptr, av_parser_close};
  std::optional<Size> first_;
  bool changed_ = false;
};

}  // namespace ks::io
