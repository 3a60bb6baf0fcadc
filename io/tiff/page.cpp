#include "io/tiff/page.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "io/source/warnings.h"

namespace ks::io {
namespace {

int side_of(const TiffFile& tiff, std::uint32_t tag, std::uint32_t otherwise = 0) {
  return static_cast<int>(std::min<std::uint32_t>(tiff.tag(tag, otherwise), std::numeric_limits<int>::max()));
}

SampleType sample_type(const TiffFile& tiff) {
  const auto format = tiff.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  SampleType type{.bits = tiff.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1)};
  if (format == SAMPLEFORMAT_INT) type.kind = NumberKind::signed_whole;
  if (format == SAMPLEFORMAT_IEEEFP) type.kind = NumberKind::real;
  if (format > SAMPLEFORMAT_VOID || !type.is_known())
    throw Error(fmt::format(
        "its kind of {}-bit values cannot be read; save it with 8 or 16 bits, or as float", type.bits));
  return type;
}

Palette palette_of(const TiffFile& tiff, int bits) {
  std::array<std::uint16_t*, 3> tables{};
  if (bits > 16 || TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, tables.data(), &tables[1], &tables[2]) == 0)
    tiff.refuse_broken();
  Palette palette(std::size_t{1} << bits);
  // Some programs write 8-bit entries where 16-bit ones belong.
  const bool wide = std::ranges::any_of(tables, [&](const std::uint16_t* table) {
    return std::ranges::max(std::span(table, palette.size())) > 255;
  });
  for (std::size_t entry = 0; entry < palette.size(); ++entry) {
    for (int channel = 0; channel < 3; ++channel)
      palette[entry][channel] = static_cast<std::uint8_t>(tables[channel][entry] >> (wide ? 8 : 0));
  }
  return palette;
}

void describe_colours(const TiffFile& tiff, TiffPage& page) {
  auto colours = tiff.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC,
                                         page.samples >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  if (colours == PHOTOMETRIC_YCBCR && !page.planar &&
      tiff.tag<std::uint16_t>(TIFFTAG_COMPRESSION, 0) == COMPRESSION_JPEG) {
    TIFFSetField(tiff.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    colours = PHOTOMETRIC_RGB;
  }
  page.is_rgb = colours == PHOTOMETRIC_RGB && page.samples >= 3;
  page.through_rgba = colours > PHOTOMETRIC_PALETTE;
  page.info.channels = page.is_rgb || page.through_rgba ? 3 : 1;
  if (page.through_rgba) return;
  if (colours == PHOTOMETRIC_PALETTE) {
    page.palette = palette_of(tiff, page.type.bits);
    page.info.channels = channels_of(page.palette);
  } else if (page.type.bits > 8 || page.type.kind != NumberKind::whole) {
    page.info.deep = true;
    page.info.inverted = colours == PHOTOMETRIC_MINISWHITE;
  } else {
    page.palette = grey_ramp(page.type.bits, colours == PHOTOMETRIC_MINISWHITE);
  }
}

void refuse_unknown_coding(const TiffFile& tiff) {
  constexpr std::uint16_t linear_raw = 34892;
  const auto colours = tiff.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC, 0);
  if (colours == PHOTOMETRIC_CFA || colours == linear_raw)
    throw Error("it is a camera's raw file, which cannot be read; develop it to TIFF or JPEG");
  const auto compression = tiff.tag<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  if (TIFFIsCODECConfigured(compression) == 0)
    throw Error(
        fmt::format("its kind of TIFF compression (number {}) cannot be read; save it with LZW, ZIP or none",
                    compression));
}

// Samples beyond the colours are an alpha channel, or further channels of a measurement.
void describe_extra_samples(const TiffFile& tiff, TiffPage& page) {
  if (page.through_rgba) return;
  std::uint16_t extras = 0;
  const std::uint16_t* kinds = nullptr;
  TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
  const int colours = page.is_rgb ? 3 : 1;
  if (page.samples == colours + 1 && extras == 1 && kinds[0] != EXTRASAMPLE_UNSPECIFIED) {
    page.alpha = colours;
  } else if (!page.is_rgb) {
    page.grey_channels = page.samples;
  } else if (page.samples > 3) {
    page.info.warnings.push_back(
        fmt::format("a pixel has {} channels, and only the first three are used", page.samples));
  }
}

Buffer decode_through_rgba(const TiffFile& tiff, const TiffPage& page) {
  const auto [width, height] = page.stored;
  std::vector<std::uint32_t> rgba(std::size_t{1} * width * height);
  // Asking for the file's own orientation leaves the rows as they are stored.
  if (TIFFReadRGBAImageOriented(tiff.get(), width, height, rgba.data(),
                                tiff.tag<std::uint16_t>(TIFFTAG_ORIENTATION, 1), 1) == 0)
    tiff.refuse_broken();
  Buffer picture({width, height, 3});
  const MutablePixels pixels = picture.mutable_pixels();
  auto packed = rgba.begin();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x, ++packed) {
      for (int channel = 0; channel < 3; ++channel)
        pixels(x, y, channel) = static_cast<std::uint8_t>(*packed >> 8 * channel);
    }
  }
  return picture;
}

// A page is stored in pieces: tiles, or strips of whole rows.
class PieceReader {
 public:
  PieceReader(const TiffFile& tiff, const TiffPage& page, int grey_channel)
      : tiff_(tiff),
        page_(page),
        grey_channel_(grey_channel),
        tiled_(TIFFIsTiled(tiff.get()) != 0),
        step_(page.planar ? 1 : page.samples),
        writer_(page.info, page.stored, page.palette) {
    const auto [width, height] = page.stored;
    piece_ = tiled_ ? Size{side_of(tiff, TIFFTAG_TILEWIDTH), side_of(tiff, TIFFTAG_TILELENGTH)}
                    : Size{width, std::min(side_of(tiff, TIFFTAG_ROWSPERSTRIP, height), height)};
    check_size(piece_);
    const std::int64_t row_samples = std::int64_t{piece_.width} * step_;
    pitch_ = divide_up<std::int64_t>(row_samples * page.type.bits, 8);
    if (row_samples > max_pixels || row_samples * piece_.height > 4 * max_pixels)
      throw Error("it has too many channels; save it as grey or RGB");
    // Left unset, so that a file which only claims to be large costs no memory.
    bytes_ = std::make_unique_for_overwrite<std::uint8_t[]>(pitch_ * piece_.height);
    samples_.resize(row_samples);
  }

  Decoded read_all() {
    for (int plane = 0; plane < (page_.planar ? page_.samples : 1); ++plane) {
      if (page_.planar && plane != page_.alpha && (page_.is_rgb ? plane >= 3 : plane != grey_channel_))
        continue;
      for (int y = 0; y < page_.stored.height; y += piece_.height) {
        for (int x = 0; x < page_.stored.width; x += piece_.width) read_piece(x, y, plane);
      }
    }
    return {writer_.picture(), std::string(alpha_varies_ ? alpha_warning : "")};
  }

 private:
  void read_piece(int x, int y, int plane) {
    TIFF* handle = tiff_.get();
    const int rows = std::min(piece_.height, page_.stored.height - y);
    const tmsize_t room = pitch_ * piece_.height;
    const tmsize_t got =
        tiled_ ? TIFFReadEncodedTile(handle, TIFFComputeTile(handle, x, y, 0, plane), bytes_.get(), room)
               : TIFFReadEncodedStrip(handle, TIFFComputeStrip(handle, y, plane), bytes_.get(), room);
    if (got < pitch_ * rows) tiff_.refuse_broken();
    for (int row = 0; row < rows; ++row) {
      unpack_samples(&bytes_[row * pitch_], page_.type, samples_);
      if (page_.no_data)
        std::ranges::replace(samples_, *page_.no_data, std::numeric_limits<float>::quiet_NaN());
      for (int channel = 0; channel < page_.info.channels; ++channel) {
        const std::span<const float> samples = row_of(page_.is_rgb ? channel : grey_channel_, plane);
        if (!samples.empty()) writer_.write(samples, step_, x, y + row, channel);
      }
      if (page_.alpha >= 0) look_at_alpha(row_of(page_.alpha, plane), page_.stored.width - x);
    }
  }

  // The unpacked row from that sample of its first pixel on. Empty if the sample lies in another plane.
  std::span<const float> row_of(int sample, int plane) const {
    if (page_.planar && sample != plane) return {};
    return std::span(samples_).subspan(page_.planar ? 0 : sample);
  }

  void look_at_alpha(std::span<const float> samples, std::size_t pixels) {
    for (std::size_t i = 0; i < std::min(samples.size(), pixels * step_); i += step_) {
      if (!first_alpha_) first_alpha_ = samples[i];
      alpha_varies_ |= samples[i] != *first_alpha_;
    }
  }

  const TiffFile& tiff_;
  const TiffPage& page_;
  int grey_channel_;
  bool tiled_;
  int step_;
  SampleWriter writer_;
  Size piece_;
  std::int64_t pitch_ = 0;
  std::unique_ptr<std::uint8_t[]> bytes_;
  std::vector<float> samples_;
  std::optional<float> first_alpha_;
  bool alpha_varies_ = false;
};

}  // namespace

TiffPage describe_page(const TiffFile& tiff) {
  refuse_unknown_coding(tiff);
  TiffPage page{.info = {.format = "TIFF"},
                .stored = {side_of(tiff, TIFFTAG_IMAGEWIDTH), side_of(tiff, TIFFTAG_IMAGELENGTH)},
                .orientation = orientation_of_tag(tiff.tag<std::uint16_t>(TIFFTAG_ORIENTATION, 1)),
                .type = sample_type(tiff),
                .samples = tiff.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1),
                .planar = tiff.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE};
  check_size(page.stored);
  page.info.size = page.orientation.upright_size(page.stored);
  describe_colours(tiff, page);
  describe_extra_samples(tiff, page);
  // GDAL marks the pixels that hold no measurement by one value.
  const std::optional<double> no_data = parse_real(trim(tiff.text(TIFFTAG_GDAL_NODATA)));
  if (no_data && page.info.deep) page.no_data = static_cast<float>(*no_data);
  // Dots per inch are a wish for printing and no calibration, but their ratio is the pixel's shape.
  const double aspect = double{tiff.tag(TIFFTAG_XRESOLUTION, 0.0F)} / tiff.tag(TIFFTAG_YRESOLUTION, 1.0F);
  if (aspect > 0.1 && aspect < 10 && tiff.tag(TIFFTAG_YRESOLUTION, 0.0F) > 0)
    page.info.pixel_aspect = page.orientation.transposed ? 1 / aspect : aspect;
  return page;
}

Decoded decode_page(const TiffFile& tiff, const TiffPage& page, int channel) {
  Decoded decoded = page.through_rgba ? Decoded{decode_through_rgba(tiff, page)}
                                      : PieceReader(tiff, page, channel).read_all();
  decoded.picture = upright(decoded.picture, page.orientation);
  return decoded;
}

}  // namespace ks::io
