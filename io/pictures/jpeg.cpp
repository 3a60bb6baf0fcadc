#include "io/pictures/jpeg.h"

#include <fmt/core.h>
#include <jpeglib.h>
// It needs jpeglib.h first.
#include <jerror.h>

#include <algorithm>
#include <array>
#include <csetjmp>

#include "io/pictures/readers.h"
#include "io/source/chunks.h"

namespace ks::io {
namespace {

// A progressive file of endless tiny scans would take minutes. Encoders write about ten.
constexpr int max_jpeg_scans = 500;

// libjpeg-turbo at work on one picture, with the settings that OpenCV uses.
class JpegDecoder {
 public:
  // Reads the header.
  JpegDecoder(const InputFile& file, std::int64_t offset, std::stop_token stop = {})
      : file_(file), offset_(offset), stop_(std::move(stop)) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = [](j_common_ptr jpeg) { self(jpeg).leave(); };
    errors_.emit_message = [](j_common_ptr jpeg, int level) {
      if (level < 0) self(jpeg).note_warning();
    };
    source_.init_source = source_.term_source = [](j_decompress_ptr) {};
    source_.fill_input_buffer = [](j_decompress_ptr jpeg) { return self(jpeg).fill(); };
    source_.skip_input_data = [](j_decompress_ptr jpeg, long count) { self(jpeg).skip(count); };
    source_.resync_to_restart = jpeg_resync_to_restart;
    progress_.progress_monitor = [](j_common_ptr jpeg) {
      JpegDecoder& decoder = self(jpeg);
      decoder.note_place();
      if (decoder.stop_.stop_requested() || decoder.jpeg_.input_scan_number > max_jpeg_scans) decoder.leave();
    };
    guarded([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_.src = &source_;
      jpeg_.progress = &progress_;
      for (const int marker : {JPEG_APP0 + 1, JPEG_APP0 + 2}) jpeg_save_markers(&jpeg_, marker, 0xFFFF);
      jpeg_read_header(&jpeg_, TRUE);
    });
  }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() = default;

  const jpeg_decompress_struct& header() const { return jpeg_; }
  Shape shape() const {
    return {static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height),
            jpeg_.num_components == 1 ? 1 : 3};
  }
  // Where in the file the decoder stands.
  std::int64_t place() const { return offset_ - static_cast<std::int64_t>(source_.bytes_in_buffer); }

  // The first application segment that begins with `name`, or else nothing.
  std::string_view segment(std::string_view name) const {
    for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view content(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (content.starts_with(name)) return content;
    }
    return {};
  }

  Decoded decode() {
    const bool inks = jpeg_.num_components == 4;
    if (jpeg_.num_components > 1) jpeg_.out_color_space = inks ? JCS_CMYK : JCS_RGB;
    const Buffer picture(shape());
    const MutablePixels pixels = picture.mutable_pixels();
    std::vector<JSAMPLE> ink_row(inks ? std::size_t{4} * pixels.width : 0);
    guarded([&] {
      jpeg_start_decompress(&jpeg_);
      for (int y = 0; y < pixels.height; ++y) {
        JSAMPROW row = inks ? ink_row.data() : pixels.row(y);
        jpeg_read_scanlines(&jpeg_, &row, 1);
        if (inks) convert_inks(ink_row.data(), pixels, y);
      }
    });
    note_place();
    // Webcams leave out the end mark, which loses nothing.
    if ((ran_out_ && (!damage_.empty() || lacks_scans())) || decoded_filling())
      throw Error("the JPEG is cut short; save or copy it again");
    if (damage_.empty()) return {picture};
    return {picture, fmt::format("the JPEG is damaged ({}), so a part of the picture may be wrong", damage_),
            true};
  }

 private:
  template <class Jpeg>
  static JpegDecoder& self(Jpeg* jpeg) {
    return *static_cast<JpegDecoder*>(jpeg->client_data);
  }

  // Adobe stores the inks inverted.
  static void convert_inks(const JSAMPLE* inks, MutablePixels pixels, int y) {
    for (int x = 0; x < pixels.width; ++x, inks += 4) {
      for (int channel = 0; channel < 3; ++channel)
        pixels(x, y, channel) = static_cast<std::uint8_t>(inks[3] - ((255 - inks[channel]) * inks[3] >> 8));
    }
  }

  // libjpeg reports an error by a jump, so `work` must hold nothing that has a destructor.
  template <class Work>
  void guarded(const Work& work) {
    if (setjmp(exit_) != 0) refuse();  // NOLINT(cert-err52-cpp,modernize-avoid-setjmp-longjmp)
    work();
  }
  // NOLINTNEXTLINE(cert-err52-cpp,modernize-avoid-setjmp-longjmp)
  [[noreturn]] void leave() { std::longjmp(exit_, 1); }

  [[noreturn]] void refuse() {
    throw_if_stopped(stop_);
    if (jpeg_.input_scan_number > max_jpeg_scans)
      throw Error(fmt::format("the JPEG is past the limit of {} scans; save it again", max_jpeg_scans));
    if (ran_out_) throw Error("the JPEG is cut short; save or copy it again");
    switch (errors_.msg_code) {
      case JERR_OUT_OF_MEMORY:
        throw std::bad_alloc();
      case JERR_BAD_PRECISION:
      case JERR_SOF_UNSUPPORTED:
        throw Error(
            "this is a lossless, 12-bit or hierarchical JPEG, which cannot be read; save it as an 8-bit "
            "JPEG, or as PNG or TIFF");
      default:
        throw Error(fmt::format("the JPEG is damaged ({}); save or copy it again", message()));
    }
  }

  std::string message() {
    std::array<char, JMSG_LENGTH_MAX> text{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), text.data());
    return text.data();
  }

  // The other warnings, such as of stray bytes between segments, leave the picture as it was.
  void note_warning() {
    constexpr std::array harmful{JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_MUST_RESYNC,
                                 JWRN_BOGUS_PROGRESSION};
    if (damage_.empty() && std::ranges::count(harmful, errors_.msg_code) > 0) damage_ = message();
  }

  void note_place() {
    if (!ran_out_) decoded_up_to_ = place();
  }

  // Whether the picture ends in the zeros that an interrupted copy leaves, which decode without a warning.
  bool decoded_filling() const {
    constexpr int past_reading_ahead = 16;
    constexpr std::size_t enough = 1 << 16;
    return file_.bytes(decoded_up_to_ - past_reading_ahead, enough).find_first_not_of('\0') ==
           std::string::npos;
  }

  bool lacks_scans() const {
    if (jpeg_.progressive_mode == FALSE) return false;
    return std::ranges::any_of(
        std::span(jpeg_.coef_bits, jpeg_.num_components),
        [](const auto& missing_bits) { return std::ranges::count(missing_bits, 0) < DCTSIZE2; });
  }

  boolean fill() {
    std::int64_t got = file_.read_at(offset_, buffer_);
    offset_ += std::max<std::int64_t>(got, 0);
    if (got <= 0) {
      ran_out_ = true;
      got = std::ranges::copy(std::string_view("\xFF\xD9"), buffer_.begin()).out - buffer_.begin();
    }
    source_.next_input_byte = reinterpret_cast<const JOCTET*>(buffer_.data());
    source_.bytes_in_buffer = got;
    return TRUE;
  }

  void skip(long count) {
    offset_ = place() + std::max(count, 0L);
    source_.bytes_in_buffer = 0;
  }

  const InputFile& file_;
  std::int64_t offset_;
  std::stop_token stop_;
  std::array<char, 1 << 14> buffer_{};
  bool ran_out_ = false;
  std::int64_t decoded_up_to_ = 0;
  std::string damage_;
  std::jmp_buf exit_{};
  jpeg_error_mgr errors_{};
  jpeg_source_mgr source_{};
  jpeg_progress_mgr progress_{};
  jpeg_decompress_struct jpeg_{};
  std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> ending_{
      &jpeg_, jpeg_destroy_decompress};
};

}  // namespace

bool is_jpeg_stream(const InputFile& file) {
  constexpr std::size_t largest_frame = std::size_t{16} << 20;
  constexpr std::size_t most_padding = 256;
  const JpegDecoder first(file, 0);
  if (!first.segment("MPF").empty()) return false;  // a photo with a depth map or a second view
  const std::string rest = file.bytes(first.place(), largest_frame);
  const std::size_t end = rest.find("\xFF\xD9");
  return end != std::string::npos && rest.substr(end, most_padding).find("\xFF\xD8\xFF") != std::string::npos;
}

bool is_ycbcr_jpeg(const InputFile& file, std::int64_t offset) {
  try {
    const JpegDecoder decoder(file, offset);
    const jpeg_decompress_struct& header = decoder.header();
    // With no mark at all, libjpeg guesses YCbCr even for components that are not numbered as YCbCr's are.
    return header.jpeg_color_space == JCS_YCbCr &&
           (header.saw_JFIF_marker != FALSE || header.saw_Adobe_marker != FALSE ||
            header.comp_info[0].component_id == 1 || header.max_h_samp_factor > 1);
  } catch (const Error&) {
    return false;  // decoding the frame will report it
  }
}

Pictures read_jpeg(const std::shared_ptr<const InputFile>& file) {
  const JpegDecoder header(*file, 0);
  const Shape shape = header.shape();
  check_size(shape.size());
  const Orientation orientation = exif_orientation(header.segment("Exif"));
  return {{.size = orientation.upright_size(shape.size()), .channels = shape.channels, .format = "JPEG"},
          [=](int /*frame*/, const std::stop_token& stop) {
            JpegDecoder decoder(*file, 0, stop);
            if (decoder.shape() != shape) throw Error("it has changed; open it again");
            Decoded decoded = decoder.decode();
            decoded.picture = upright(decoded.picture, orientation);
            return decoded;
          }};
}

}  // namespace ks::io
