#include "io/pictures/samples.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace ks::io {
namespace {

template <class Stored>
void convert(const std::uint8_t* bytes, std::span<float> samples) {
  for (float& sample : samples) {
    Stored value{};
    std::memcpy(&value, bytes, sizeof(value));
    sample = static_cast<float>(value);
    bytes += sizeof(value);
  }
}

template <class Unsigned>
void convert_whole(const std::uint8_t* bytes, NumberKind kind, std::span<float> samples) {
  (kind == NumberKind::whole ? convert<Unsigned> : convert<std::make_signed_t<Unsigned>>)(bytes, samples);
}

float from_half(unsigned bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const unsigned fraction = bits & 1023;
  float size = std::ldexp(static_cast<float>(exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
  if (exponent == 31)
    size = fraction == 0 ? std::numeric_limits<float>::infinity() : std::numeric_limits<float>::quiet_NaN();
  return bits >> 15 != 0 ? -size : size;
}

void unpack_bits(const std::uint8_t* bytes, int bits, std::span<float> samples) {
  std::uint32_t waiting = 0;
  int count = 0;
  for (float& sample : samples) {
    for (; count < bits; count += 8) waiting = waiting << 8 | *bytes++;
    count -= bits;
    sample = static_cast<float>(waiting >> count & ((1U << bits) - 1));
  }
}

}  // namespace

bool SampleType::is_known() const {
  if (bits == 16 || bits == 32 || bits == 64) return true;
  return kind == NumberKind::whole ? bits >= 1 && bits < 16 : kind == NumberKind::signed_whole && bits == 8;
}

void unpack_samples(const std::uint8_t* bytes, SampleType type, std::span<float> samples) {
  const bool real = type.kind == NumberKind::real;
  if (type.bits == 8) {
    convert_whole<std::uint8_t>(bytes, type.kind, samples);
  } else if (type.bits == 16 && real) {
    convert<std::uint16_t>(bytes, samples);
    for (float& sample : samples) sample = from_half(static_cast<unsigned>(sample));
  } else if (type.bits == 16) {
    convert_whole<std::uint16_t>(bytes, type.kind, samples);
  } else if (real) {
    (type.bits == 32 ? convert<float> : convert<double>)(bytes, samples);
  } else if (type.bits >= 32) {
    (type.bits == 32 ? convert_whole<std::uint32_t> : convert_whole<std::uint64_t>)(bytes, type.kind,
                                                                                    samples);
  } else {
    unpack_bits(bytes, type.bits, samples);
  }
}

SampleWriter::SampleWriter(const SourceInfo& info, Size stored, const Palette& palette)
    : palette_(palette),
      picture_({stored.width, stored.height, info.channels, info.deep ? ValueType::f32 : ValueType::u8}) {}

void SampleWriter::write(std::span<const float> samples, int step, int x, int y, int channel) {
  const Shape& shape = picture_.shape();
  const int count = std::min(divide_up(static_cast<int>(samples.size()), step), shape.width - x);
  const View<float> values = picture_.view<float>();
  const MutablePixels pixels = picture_.mutable_pixels();
  const int last_entry = static_cast<int>(palette_.size()) - 1;
  for (int i = 0; i < count; ++i) {
    const float sample = samples[i * std::size_t{1} * step];
    if (shape.type == ValueType::f32) {
      values(x + i, y, channel) = sample;
    } else if (palette_.empty()) {
      pixels(x + i, y, channel) = static_cast<std::uint8_t>(sample);
    } else {
      pixels(x + i, y, channel) = palette_[std::clamp(static_cast<int>(sample), 0, last_entry)][channel];
    }
  }
}

Palette grey_ramp(int bits, bool from_white) {
  const int last = (1 << bits) - 1;
  Palette palette(last + 1);
  for (int value = 0; value <= last; ++value)
    palette[from_white ? last - value : value].fill(
        static_cast<std::uint8_t>((value * 255 + last / 2) / last));
  return palette;
}

}  // namespace ks::io
