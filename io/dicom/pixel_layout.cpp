#include "io/dicom/pixel_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"

namespace ks::io {
namespace {

[[noreturn]] void refuse_palette() {
  throw Error("its palette is damaged or of an unusual kind; export it as RGB");
}

// A segment is its kind and its length, and then that many entries (kind 0) or the end of a ramp (kind 1).
std::vector<std::uint16_t> expand_segments(std::span<const std::uint16_t> words) {
  std::vector<std::uint16_t> table;
  while (words.size() >= 3 && table.size() < 65536) {
    const std::size_t length = words[1];
    if (words[0] == 0 && words.size() >= 2 + length) {
      std::ranges::copy(words.subspan(2, length), std::back_inserter(table));
      words = words.subspan(2 + length);
    } else if (words[0] == 1 && !table.empty()) {
      const double start = table.back();
      for (int i = 1; i <= words[1]; ++i)
        table.push_back(static_cast<std::uint16_t>(std::lround(start + (words[2] - start) * i / words[1])));
      words = words.subspan(3);
    } else {
      refuse_palette();
    }
  }
  return table;
}

Palette palette_of(const DicomElements& elements) {
  const std::vector<std::uint16_t> layout = elements.words(DicomTag::palette_layout);
  if (layout.size() != 3) refuse_palette();
  const std::size_t entries = layout[0] == 0 ? 65536 : layout[0];
  const std::size_t first = layout[1];
  constexpr std::array plain{DicomTag::red, DicomTag::green, DicomTag::blue};
  constexpr std::array segmented{DicomTag::red_segments, DicomTag::green_segments, DicomTag::blue_segments};
  std::array<std::vector<std::uint16_t>, 3> tables;
  bool wide = false;
  for (int channel = 0; channel < 3; ++channel) {
    std::vector<std::uint16_t>& table = tables[channel];
    const std::string_view bytes = elements.bytes(plain[channel]);
    table =
        bytes.empty() ? expand_segments(elements.words(segmented[channel])) : elements.words(plain[channel]);
    if (layout[2] == 8 && table.size() < entries) {
      table.clear();
      for (const char byte : bytes) table.push_back(static_cast<std::uint8_t>(byte));
    }
    if (table.size() < entries) refuse_palette();
    wide |= std::ranges::max(table) > 255;
  }
  Palette palette(first + entries);
  for (std::size_t value = 0; value < palette.size(); ++value) {
    for (int channel = 0; channel < 3; ++channel)
      palette[value][channel] =
          static_cast<std::uint8_t>(tables[channel][std::max(value, first) - first] >> (wide ? 8 : 0));
  }
  return palette;
}

// Full-range BT.601, as in JPEG.
void convert_to_rgb(std::span<float> row, int bits) {
  const auto middle = static_cast<float>(std::int64_t{1} << (bits - 1));
  const auto level = [&](float value) { return std::clamp(std::floor(value + 0.5F), 0.0F, 2 * middle - 1); };
  for (std::size_t i = 0; i < row.size(); i += 3) {
    const float luma = row[i];
    const float blue = row[i + 1] - middle;
    const float red = row[i + 2] - middle;
    row[i] = level(luma + 1.402F * red);
    row[i + 1] = level(luma - 0.344136F * blue - 0.714136F * red);
    row[i + 2] = level(luma + 1.772F * blue);
  }
}

}  // namespace

PixelLayout::PixelLayout(const DicomElements& elements, bool compressed, GreyTransform greys)
    : info_{.size = {elements.as_int(DicomTag::columns), elements.as_int(DicomTag::rows)}, .format = "DICOM"},
      type_{.bits = elements.as_int(DicomTag::bits_allocated)},
      samples_(elements.as_int(DicomTag::samples, 1)),
      bits_stored_(elements.as_int(DicomTag::bits_stored, type_.bits)),
      high_bit_(elements.as_int(DicomTag::high_bit, std::max(bits_stored_, 1) - 1)),
      is_signed_(elements.as_int(DicomTag::is_signed) == 1),
      greys_(std::move(greys)) {
  check_size(info_.size);
  if ((type_.bits != 8 && type_.bits != 16 && type_.bits != 32) || bits_stored_ < 1 ||
      bits_stored_ > type_.bits || (samples_ != 1 && samples_ != 3)) {
    throw Error(
        fmt::format("pixels of {} samples with {} of {} bits cannot be read; export it with 8 or 16 bits",
                    samples_, bits_stored_, type_.bits));
  }
  if (compressed || high_bit_ < bits_stored_ - 1 || high_bit_ >= type_.bits) high_bit_ = bits_stored_ - 1;
  if (is_signed_) type_.kind = NumberKind::signed_whole;
  describe_colours(elements, compressed);
}

void PixelLayout::describe_colours(const DicomElements& elements, bool compressed) {
  const std::string_view colours = elements.text(DicomTag::colours);
  // A MONOCHROME1 picture that also says INVERSE says the same thing twice.
  const bool inverted = colours == "MONOCHROME1" || elements.text(DicomTag::presentation_shape) == "INVERSE";
  if (samples_ == 3) {
    is_ybr_ = colours.starts_with("YBR_FULL");
    shares_chroma_ = !compressed && colours == "YBR_FULL_422";
    planar_ = !compressed && !shares_chroma_ && elements.as_int(DicomTag::planar) == 1;
    // JPEG 2000 undoes its own two kinds of YBR.
    const bool known =
        is_ybr_ || colours == "RGB" || (compressed && (colours == "YBR_RCT" || colours == "YBR_ICT"));
    if (!known || (shares_chroma_ && info_.size.width % 2 != 0))
      throw Error("its kind of colour cannot be read; export it as RGB");
    info_.channels = 3;
    info_.deep = bits_stored_ > 8 || is_signed_;
    if (!info_.deep) palette_ = grey_ramp(bits_stored_, false);
  } else if (colours == "PALETTE COLOR") {
    if (bits_stored_ > 16) refuse_palette();
    palette_ = palette_of(elements);
    info_.channels = channels_of(palette_);
  } else if (bits_stored_ > 8 || is_signed_ || greys_.changes_values()) {
    info_.deep = true;
    info_.inverted = inverted;
    greys_.set_look(info_);
  } else {
    palette_ = grey_ramp(bits_stored_, inverted);
  }
}

std::size_t PixelLayout::frame_bytes() const {
  return sample_bytes() * info_.size.width * info_.size.height * (shares_chroma_ ? 2 : samples_);
}

void PixelLayout::unpack_row(std::string_view bytes, int y, std::vector<float>& row) const {
  const auto* start = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const std::size_t width = info_.size.width;
  const std::size_t pitch = frame_bytes() / info_.size.height;
  if (!planar_ && !shares_chroma_) {
    unpack_samples(start + y * pitch, type_, row);
    return;
  }
  std::vector<float> stored(planar_ ? width : 2 * width);
  if (shares_chroma_) unpack_samples(start + y * pitch, type_, stored);
  for (std::size_t channel = 0; channel < 3; ++channel) {
    if (planar_) unpack_samples(start + (channel * frame_bytes() + y * pitch) / 3, type_, stored);
    for (std::size_t x = 0; x < width; ++x) {
      const std::size_t in_pair = channel == 0 ? x % 2 : channel + 1;
      row[3 * x + channel] = stored[planar_ ? x : x / 2 * 4 + in_pair];
    }
  }
}

// Keeps only each sample's stored bits. The other bits may hold an overlay, or anything.
void PixelLayout::keep_stored_bits(std::span<float> row) const {
  const std::int64_t count = std::int64_t{1} << bits_stored_;
  for (float& sample : row) {
    const std::int64_t value =
        static_cast<std::int64_t>(sample) >> (high_bit_ + 1 - bits_stored_) & (count - 1);
    sample = static_cast<float>(is_signed_ && value >= count / 2 ? value - count : value);
  }
}

Buffer PixelLayout::picture(std::string_view bytes, int frame) const {
  SampleWriter writer(info_, info_.size, palette_);
  std::vector<float> row(std::size_t{1} * info_.size.width * samples_);
  for (int y = 0; y < info_.size.height; ++y) {
    unpack_row(bytes, y, row);
    if (bits_stored_ < type_.bits) keep_stored_bits(row);
    if (is_ybr_) convert_to_rgb(row, bits_stored_);
    if (info_.deep && samples_ == 1) greys_.measure(row, frame);
    for (int channel = 0; channel < info_.channels; ++channel)
      writer.write(std::span(row).subspan(samples_ == 3 ? channel : 0), samples_, 0, y, channel);
  }
  return writer.picture();
}

}  // namespace ks::io
