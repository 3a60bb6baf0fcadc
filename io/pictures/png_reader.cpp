#include <fmt/core.h>
#include <spng.h>

#include <utility>

#include "io/pictures/packed_pixels.h"
#include "io/pictures/readers.h"
#include "io/source/chunks.h"
#include "io/source/warnings.h"

namespace ks::io {
namespace {

// A PNG without what libspng would refuse though viewers show it: many notes, or a palette with more colours
// than a pixel can name.
class PixelChunks {
 public:
  explicit PixelChunks(const InputFile& file) : file_(file) {}

  // libspng reads a chunk's head by itself, and never reads across the end of a chunk.
  static int read(spng_ctx* /*context*/, void* self, void* bytes, std::size_t count) noexcept {
    try {
      const std::string part = static_cast<PixelChunks*>(self)->take(static_cast<std::int64_t>(count));
      if (part.size() != count) return SPNG_IO_EOF;
      std::ranges::copy(part, static_cast<char*>(bytes));
      return SPNG_OK;
    } catch (const std::exception&) {
      return SPNG_IO_ERROR;
    }
  }

 private:
  static constexpr int head_bytes = 8;
  static constexpr int checksum = 4;
  static constexpr int end_of_header = 33;

  std::string take(std::int64_t count) {
    if (place_ >= end_) return next_head();
    return file_.bytes(std::exchange(place_, place_ + count), count);
  }

  std::string next_head() {
    while (true) {
      std::string head = file_.bytes(next_, head_bytes);
      if (head.size() < head_bytes) return head;
      std::int64_t length = number_at(head, 0, 4, true);
      place_ = next_ + head_bytes;
      next_ = place_ + length + checksum;
      const bool is_note = head[4] >= 'a' && !head.ends_with("tRNS");
      if (is_note) continue;
      if (head.ends_with("PLTE")) {
        length = std::min<std::int64_t>(length, 3 << std::min(number_at(file_.head(25), 24, 1, true), 8U));
        head.replace(0, 4, {0, 0, static_cast<char>(length >> 8), static_cast<char>(length)});
      }
      end_ = place_ + length + checksum;
      return head;
    }
  }

  const InputFile& file_;
  std::int64_t place_ = 0;
  std::int64_t end_ = end_of_header;   // of what is passed on of this chunk
  std::int64_t next_ = end_of_header;  // the next chunk's start
};

class PngDecoder {
 public:
  // Checksums are not checked, since viewers show a file whose only fault is there.
  explicit PngDecoder(const InputFile& file)
      : chunks_(file), context_(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free) {
    if (!context_) throw std::bad_alloc();

    check(spng_set_crc_action(context_.get(), SPNG_CRC_USE, SPNG_CRC_USE));
    check(spng_set_png_stream(context_.get(), PixelChunks::read, &chunks_));
    check(spng_get_ihdr(context_.get(), &header_));
  }

  Shape shape() const {
    const bool is_grey = (header_.color_type & SPNG_COLOR_TYPE_TRUECOLOR) == 0;
    return {static_cast<int>(header_.width), static_cast<int>(header_.height), is_grey ? 1 : 3,
            header_.bit_depth == 16 ? ValueType::f32 : ValueType::u8};
  }
  bool has_palette() const { return header_.color_type == SPNG_COLOR_TYPE_INDEXED; }

  Decoded decode() {
    const Buffer picture(shape());
    const int channels = picture.shape().channels;
    const bool deep = header_.bit_depth == 16;
    const bool has_alpha = (header_.color_type & SPNG_COLOR_TYPE_GRAYSCALE_ALPHA) != 0;
    spng_trns clear_colours{};
    const int found = spng_get_trns(context_.get(), &clear_colours);
    if (found != SPNG_ECHUNKAVAIL) check(found);
    const bool has_clear_colours = !has_alpha && found == SPNG_OK;
    if (!deep && !has_alpha && !has_clear_colours) {
      read_rows(channels == 1 ? SPNG_FMT_G8 : SPNG_FMT_RGB8, picture);
      return {picture, ""};
    }
    const int step = has_clear_colours ? 4 : channels + (has_alpha ? 1 : 0);
    const spng_format with_alpha = deep ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8;
    const spng_format format = has_clear_colours ? with_alpha : SPNG_FMT_PNG;
    const bool opaque = deep ? read_packed<std::uint16_t>(format, step, picture.view<float>())
                             : read_packed<std::uint8_t>(format, step, picture.mutable_pixels());
    return {picture, std::string(opaque ? "" : alpha_warning)};
  }

 private:
  static void check(int status) {
    if (status == SPNG_OK || status == SPNG_EOI) return;
    if (status == SPNG_IO_EOF) throw Error("the PNG is cut short; save or copy it again");
    if (status == SPNG_IO_ERROR) throw Error("the PNG cannot be read; check the disk that it is on");
    throw Error(fmt::format("the PNG is damaged, cut short or of an unusual kind ({}); save or copy it again",
                            spng_strerror(status)));
  }

  // An interlaced picture visits its rows several times.
  void read_rows(spng_format format, const Buffer& picture) {
    check(spng_decode_image(context_.get(), nullptr, 0, format, SPNG_DECODE_PROGRESSIVE));
    for (spng_row_info next{}; spng_get_row_info(context_.get(), &next) == SPNG_OK;) {
      check(spng_decode_row(context_.get(), picture.row(static_cast<int>(next.row_num)),
                            picture.shape().row_bytes()));
    }
  }

  // Returns whether all pixels are opaque.
  template <class Stored, class Value>
  bool read_packed(spng_format format, int step, View<Value> picture) {
    std::vector<Stored> values(std::size_t{header_.width} * header_.height * step);
    check(spng_decode_image(context_.get(), values.data(), values.size() * sizeof(Stored), format,
                            SPNG_DECODE_TRNS));
    return copy_colours(values.data(), step, picture);
  }

  PixelChunks chunks_;
  std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context_;
  spng_ihdr header_{};
};

}  // namespace

Pictures read_png(const std::shared_ptr<const InputFile>& file) {
  // The limit comes first, since libspng would call some oversized PNGs damaged.
  const std::string head = file->head(24);
  const auto side = [&](int offset) {
    return static_cast<int>(std::min(number_at(head, offset, 4, true), 0x7FFFFFFFU));
  };
  if (head.size() == 24) check_size({side(16), side(20)});
  const PngDecoder header(*file);
  const Shape shape = header.shape();
  const Orientation orientation = exif_orientation(*file, png_chunks(*file), "eXIf");
  const SourceInfo info{.size = orientation.upright_size(shape.size()),
                        .channels = shape.channels,
                        .format = "PNG",
                        .deep = shape.type != ValueType::u8};
  const auto decode = [=](int /*frame*/, const std::stop_token& /*stop*/) {
    PngDecoder decoder(*file);
    if (decoder.shape() != shape) throw Error("the PNG has changed since it was opened; open it again");
    Decoded decoded = decoder.decode();
    decoded.picture = upright(decoded.picture, orientation);
    return decoded;
  };
  return header.has_palette() ? from_palette(info, decode(0, {})) : Pictures{info, decode};
}

}  // namespace ks::io
