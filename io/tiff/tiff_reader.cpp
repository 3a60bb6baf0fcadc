#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/pictures/readers.h"
#include "io/pictures/samples.h"
#include "io/source/orientation.h"
#include "io/tiff/tiff_file.h"

namespace ks::io {
namespace {

struct Page {
  SourceInfo info;
  Size stored{};
  Orientation orientation{};
  SampleType type{};
  int samples = 1;  // of a pixel, alpha included
  bool planar = false;
  bool is_rgb = false;
  bool through_rgba = false;  // CMYK, Lab and the like, which libtiff converts
  Palette palette{};
};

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

void describe_colours(const TiffFile& tiff, Page& page) {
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

Page describe_page(const TiffFile& tiff) {
  Page page{.info = {.format = "TIFF"},
            .stored = {side_of(tiff, TIFFTAG_IMAGEWIDTH), side_of(tiff, TIFFTAG_IMAGELENGTH)},
            .orientation = orientation_of_tag(tiff.tag<std::uint16_t>(TIFFTAG_ORIENTATION, 1)),
            .type = sample_type(tiff),
            .samples = tiff.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1),
            .planar = tiff.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE};
  check_size(page.stored);
  page.info.size = page.orientation.upright_size(page.stored);
  describe_colours(tiff, page);
  if (page.samples > (page.is_rgb || page.through_rgba ? 5 : 2)) {
    page.info.warnings.push_back(fmt::format("a pixel has {} channels, and only the first {} used",
                                             page.samples, page.info.channels == 1 ? "is" : "three are"));
  }
  // Dots per inch are a wish for printing and no calibration, but their ratio is the pixel's shape.
  const double aspect = double{tiff.tag(TIFFTAG_XRESOLUTION, 0.0F)} / tiff.tag(TIFFTAG_YRESOLUTION, 1.0F);
  if (aspect > 0.1 && aspect < 10 && tiff.tag(TIFFTAG_YRESOLUTION, 0.0F) > 0)
    page.info.pixel_aspect = page.orientation.transposed ? 1 / aspect : aspect;
  return page;
}

bool is_all_there(const TiffFile& tiff) {
  const std::uint32_t pieces =
      TIFFIsTiled(tiff.get()) != 0 ? TIFFNumberOfTiles(tiff.get()) : TIFFNumberOfStrips(tiff.get());
  const auto size = static_cast<std::uint64_t>(tiff.size());
  const std::uint64_t start = TIFFGetStrileOffset(tiff.get(), pieces - 1);
  return start <= size && TIFFGetStrileByteCount(tiff.get(), pieces - 1) <= size - start;
}

Buffer decode_through_rgba(const TiffFile& tiff, const Page& page) {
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
  PieceReader(const TiffFile& tiff, const Page& page)
      : tiff_(tiff),
        page_(page),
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

  Buffer read_all() {
    for (int plane = 0; plane < (page_.planar && page_.is_rgb ? 3 : 1); ++plane) {
      for (int y = 0; y < page_.stored.height; y += piece_.height) {
        for (int x = 0; x < page_.stored.width; x += piece_.width) read_piece(x, y, plane);
      }
    }
    return writer_.picture();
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
      for (int channel = 0; channel < page_.info.channels; ++channel) {
        if (page_.is_rgb && page_.planar && channel != plane) continue;
        const int first = page_.is_rgb && !page_.planar ? channel : 0;
        writer_.write(std::span(samples_).subspan(first), step_, x, y + row, channel);
      }
    }
  }

  const TiffFile& tiff_;
  const Page& page_;
  bool tiled_;
  int step_;
  SampleWriter writer_;
  Size piece_;
  std::int64_t pitch_ = 0;
  std::unique_ptr<std::uint8_t[]> bytes_;
  std::vector<float> samples_;
};

bool is_thumbnail(const TiffFile& tiff) {
  return (tiff.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE, 0) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
}

// Appends the places of the pages after the current one, as far as they make one clip.
void add_pages(const TiffFile& tiff, SourceInfo& clip, std::vector<toff_t>& places,
               const std::stop_token& stop) {
  while (TIFFLastDirectory(tiff.get()) == 0) {
    throw_if_stopped(stop);
    const std::string name = fmt::format("page {}", clip.frames + 1);
    try {
      if (TIFFReadDirectory(tiff.get()) == 0 || !is_all_there(tiff))
        throw Error("it is damaged or cut short");
      if (is_thumbnail(tiff)) continue;
      if (!extend_clip(clip, describe_page(tiff).info, name)) return;
      places.push_back(TIFFCurrentDirOffset(tiff.get()));
    } catch (const Error& error) {
      clip.warnings.push_back(fmt::format("the clip ends before {}: {}", name, error.what()));
      return;
    }
  }
}

}  // namespace

Pictures read_tiff(const std::shared_ptr<const InputFile>& file, const std::stop_token& stop) {
  const auto tiff = std::make_shared<const TiffFile>(file);
  while (is_thumbnail(*tiff) && TIFFLastDirectory(tiff->get()) == 0) {
    if (TIFFReadDirectory(tiff->get()) == 0) tiff->refuse_broken();
  }
  SourceInfo info = describe_page(*tiff).info;
  std::vector<toff_t> places{TIFFCurrentDirOffset(tiff->get())};
  add_pages(*tiff, info, places, stop);
  return {info, [tiff, info, places = std::move(places)](int frame, const std::stop_token& /*stop*/) {
            if (TIFFSetSubDirectory(tiff->get(), places[frame]) == 0) tiff->refuse_broken();
            const Page page = describe_page(*tiff);
            if (!still_fits(page.info, info)) throw Error("it has changed; open it again");
            return upright(
                page.through_rgba ? decode_through_rgba(*tiff, page) : PieceReader(*tiff, page).read_all(),
                page.orientation);
          }};
}

}  // namespace ks::io
